"""Loads a fight's files again when they change on disk, and plays the same orders in the new fight."""

from collections.abc import Callable, Sequence
from datetime import datetime
from functools import partial
from pathlib import Path

from pygame import FRect

from game.ai.bots import make_bot
from game.battle import Battle
from game.errors import Mistake, ScenarioError, refuse
from game.history.branch import Branch
from game.load.scenario import load_document, load_scenario
from game.platform.executor import retire_workers
from game.scenario.read.access import folder_wanted
from game.scenario.scenario import Scenario
from game.scenario.validate.validation import plain
from game.ui.battle.scene.fight_scene import FightScene
from game.ui.battle.scene.replay_controller import ReplayController
from game.ui.kit.allow_folder import offer_folder
from game.ui.kit.canvas import Canvas
from game.ui.kit.disk import legible, stamp
from game.ui.kit.palette import ALARM, DIM, INK, TEXT
from game.ui.kit.widgets import Command, icon_button
from systems.core.text import count

EVERY, MOST_SHOWN = 0.25, 4


def by_the_ai(battle: Battle) -> str:
    assert battle.pending and battle.pending.side
    return make_bot(battle.scenario.rules, seed=battle.seed)(battle.view(battle.pending.side))


def _played_on(branch: Branch, since: int, scene: FightScene) -> bool:
    return any(answer.side in scene.fight.humans for answer in branch.answers[since:])


class Reloader:
    def __init__(self, scenario: Scenario) -> None:
        # A shipped fight or a recording has no file to read again, but its mods have.
        self._file = next(iter(scenario.files), None)
        files = *scenario.files, *(mod.file for mod in scenario.mods if mod.file)
        self._stamps = {path: stamp(path) for path in files}
        self._waited = 0.0
        # A branch whose orders did not all fit, the one that came of it, and how many did.
        self._last: tuple[Branch, Branch, int] | None = None
        # The folder that the user was last asked to allow, so that each save does not ask again.
        self._offered: Path | None = None
        self.mistakes: list[Mistake] = []

    def update(self, replay: ReplayController, seconds: float) -> None:
        self._waited += seconds
        if self._waited >= EVERY:
            self._waited, stamps = 0, {path: stamp(path) for path in self._stamps}
            if stamps != self._stamps:
                self._stamps = stamps
                self._reload(replay)

    def load(self, old: Scenario) -> Scenario:
        if self._file is None:
            return load_document(plain(old.portable()), old.name, old.name, old.spare)
        if self._stamps[self._file] is None:
            raise refuse(str(self._file), "the file is no longer there")
        return load_scenario(self._file)

    def _reload(self, replay: ReplayController) -> None:
        scene, old = replay.scene, replay.branch
        try:
            scenario = self.load(old.scenario)
        except ScenarioError as error:
            self.mistakes = error.mistakes
            # The mistake may be in a catalog that the last good fight did not name.
            self._stamps |= {Path(each.file): stamp(Path(each.file)) for each in error.mistakes}
            if (folder := folder_wanted(error.mistakes)) != self._offered:
                self._offered = folder
                offer_folder(scene.app, error.mistakes, partial(self._reload, replay))
            return
        self.mistakes, self._offered = [], None
        self._stamps |= {path: stamp(path) for path in scenario.files if path not in self._stamps}
        if scenario.mods != old.scenario.mods:
            retire_workers()
        elif scenario.portable() == old.scenario.portable():
            return
        # A save that cut the fight short must not cost the next one its orders.
        source = (
            self._last[0]
            if self._last and self._last[1] is old and not _played_on(old, self._last[2], scene)
            else old
        )
        branch, problem = source.adapted(scenario, by_the_ai, f"Reloaded at {datetime.now():%H:%M:%S}")
        was_cut = len(branch.answers) < len(source.answers)
        self._last = (source, branch, len(branch.answers)) if was_cut else None
        is_at_the_end = scene.position >= old.marks[-1].events or not replay.is_replaying
        scene.tree.add(branch)
        replay.switch_to(branch, len(branch.events) if is_at_the_end else scene.position, scene.is_paused)
        where = branch.words_at(len(branch.events))
        scene.app.scenes[0].toast(
            f"Reloaded, and replayed up to {where}: {problem}" if problem else "Reloaded", good=not problem
        )

    def paint(self, canvas: Canvas, mod_mistakes: Sequence[Mistake]) -> None:
        """`mod_mistakes` are those that have stopped the fight."""
        if mod_mistakes:
            note = "The fight is kept, and goes on when you save the mended file."
            paint_mistakes(canvas, self.mistakes or mod_mistakes, note, "A MOD HAS FAILED")
        elif self.mistakes:
            hide = partial(setattr, self, "mistakes", [])
            paint_mistakes(
                canvas, self.mistakes, "The last good fight goes on until it is mended.", hide=hide
            )


def paint_mistakes(
    canvas: Canvas, mistakes: Sequence[Mistake], note: str, title: str = "",
    hide: Callable[[], object] | None = None,
) -> None:  # fmt: skip
    rows = tuple(legible(each._replace(file=Path(each.file).name)) for each in mistakes[:MOST_SHOWN])
    rect = FRect(canvas.rect.centerx - 440, 124, 880, 42 + 21 * len(rows))
    title = title or f"THE FILE HAS {count(len(mistakes), 'mistake')}".upper()
    canvas.stamp(_paint_mistakes, rect, rows, title, note)
    if hide:
        close = Command("mistakes", "Hide this", hide, icon="close")
        icon_button(canvas, FRect(rect.right - 32, rect.y + 8, 22, 22), close)


def _paint_mistakes(canvas: Canvas, rect: FRect, rows: tuple[str, ...], title: str, note: str) -> None:
    canvas.box(rect, INK, ALARM, 6, 1.5, 0.96)
    canvas.icon("warning", 22, 19, 17, ALARM)
    used = canvas.text(title, 38, 19, 16, ALARM, "display")
    canvas.text(note, 50 + used, 20, 14, DIM)
    for number, row in enumerate(rows):
        canvas.text(row, 14, 45 + 21 * number, 15, TEXT, room=rect.width - 28)
