"""The battle screen: a fight with its view, guide, menus and input."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from pygame import FRect

from components.flow import Decision
from game.history.branch_tree import BranchTree
from game.load.shelf import fights
from game.mods.errors import ModError
from game.progress.keys import fight_key
from game.ui.battle.scene.attempt import Attempt
from game.ui.battle.scene.auto_save import AutoSave
from game.ui.battle.scene.briefing import Briefing
from game.ui.battle.scene.dice_table import DiceTable
from game.ui.battle.scene.fight_scene import FightScene
from game.ui.battle.scene.guide import Guide
from game.ui.battle.scene.menus import Menus
from game.ui.battle.scene.reloading import Reloader
from game.ui.battle.scene.replay_controller import ReplayController
from game.ui.battle.scene.result import ResultScene
from game.ui.battle.scene.tunes import tune_for
from game.ui.battle.views import view_module
from game.ui.fight import HUMAN, Fight
from game.ui.host import AppHost
from game.ui.kit import tasks
from game.ui.kit.canvas import Canvas, Point
from game.ui.kit.palette import DIM, INK
from game.ui.kit.scene import ARROWS
from game.ui.kit.widgets import Command, pill


class BattleScene(FightScene):
    # A run's fight is remembered with its run.
    stands_alone = True

    def __init__(self, app: AppHost, fight: Fight, tree: BranchTree | None = None) -> None:
        super().__init__(app, fight, tree)
        self.view = view_module(fight.scenario.rules).make_view(self)
        self.tune = tune_for(fight.scenario)
        self.attempt = Attempt(app.progress, fight, self.tree, self.stands_alone)
        self.guide = Guide(fight, self.view, app.progress, tree is not None or bool(fight.recorded))
        self.briefing = Briefing(fight.scenario, tree is None and bool(fight.humans))
        self.replay = ReplayController(self)
        self.reloader = Reloader(fight.scenario)
        self.auto_save = AutoSave(self)
        self.menus = Menus(self, self.replay)
        if fight.in_lab:
            self.toggle_lab()
        elif fight.at_desk:
            self.put_in_frame()

    def update(self, seconds: float) -> None:
        if not self.age and self.is_live and tasks.are_spread():
            # The result screen needs both, and its first frame is long enough.
            tasks.Task(fights, "idle")
            tasks.Task(partial(fight_key, self.fight.scenario), "idle")
        self.attempt.watch(self.fight)
        if self.menus.puzzle and not self.asking:
            self.menus.puzzle.offer_kept_plans()
        super().update(seconds)
        self.guide.update()
        if self._is_briefing:
            self.briefing.update(seconds)

    def commit(self, orders: Mapping[str, str]) -> None:
        if self.asking:
            self.attempt.note_order(self.fight)
            self.guide.note_orders_given()
        if self.menus.puzzle:
            self.menus.puzzle.keep(orders)
        super().commit(orders)

    def save(self, path: Path | None = None) -> Path:
        saved = super().save(path)
        self.attempt.note_saved(self.fight)
        return saved

    def before_leaving(self, go_on: Callable[[], object]) -> None:
        self.auto_save.before_leaving(go_on)

    def leave(self) -> None:
        if self.fight.at_desk:
            self.auto_save.update(is_last=True)
        else:
            super().leave()
            self.attempt.note_left(self.fight)

    def toggle_desk(self) -> None:
        """It opens where the branch ends, with the heroes' orders in the Mastermind's hands."""
        if self.tree.branch.has_recorded_tail:
            self.toast("Today's rules do not play this recording to its end. Use Play from here in the lab.")
            return
        if self.is_in_lab:
            self._toggle_desk()
        else:
            self.before_leaving(self._toggle_desk)

    def _toggle_desk(self) -> None:
        fight = self.fight
        at_desk, self.is_in_lab = self.is_in_lab or not fight.at_desk, False
        self.fight = replace(fight, at_desk=at_desk, player=HUMAN, recorded=None)
        self.mark_helped("edit")
        self.put_in_frame()
        self.replay.hand_over("player", HUMAN, from_the_end=True)

    def lesson_commands(self) -> list[Command]:
        def teach_again() -> None:
            del self.app.scenes[1:]
            self.guide.start_over()
            if not self.is_guiding:
                self.toast("The lessons will be taught again, each in its turn", good=True)

        again = Command("teach", "Teach me again", teach_again, icon="question")
        return [again] if self.guide.has_lessons else []

    def offered(self, commands: Sequence[Command]) -> Sequence[Command]:
        other = self.menus.puzzle or self.frame_scene
        return other.in_place_of(commands) if other else commands

    def ask_for_die(self, decision: Decision) -> None:
        reading = self.view.read_die(decision)
        self.app.open(DiceTable(self.app, self.battle, reading, self.menus.open, self.open_log))

    @property
    def is_guiding(self) -> bool:
        return self.guide.lesson is not None

    @property
    def _is_briefing(self) -> bool:
        """It waits for the first real choice, so that it covers no opening moment and no hand-over."""
        is_choosing = self.briefing.rows and self.asking and self.view.hint_unit
        if not is_choosing or self.frame_scene:
            return False
        lesson = self.guide.lesson
        return lesson is None or ("briefing" in self.view.spots() and lesson.point != "timeline")

    def _end_briefing(self) -> None:
        if self.asking and self.view.hint_unit:
            self.briefing.close()

    def successor(self, fight: Fight) -> "BattleScene":
        scene = BattleScene(self.app, replace(fight, in_lab=False), self.tree)
        scene.frame_scene, scene.is_in_lab = self.frame_scene, self.is_in_lab
        scene.overlays = self.overlays
        scene.speed, scene.tune = self.speed, self.tune and scene.tune
        scene.reloader = self.reloader
        scene.attempt = self.attempt
        if fight.scenario.rules == self.fight.scenario.rules:
            scene.view.inherit(self.view)
        self.app.show(scene)
        return scene

    def takes_file(self, file: Path) -> bool:
        return self.frame_scene is not None and self.frame_scene.takes_file(file)

    def global_commands(self) -> Sequence[Command]:
        return self.menus.global_commands

    def update_always(self, seconds: float) -> None:
        self.auto_save.update()
        # With unsaved work in the editor, the file is not what is being played.
        # Nor may a changed file rewrite turns that have been posted.
        if self.app.guard is None and not self.fight.at_desk:
            self.reloader.update(self.replay, seconds)

    def conclude(self) -> None:
        if self.menus.open_failure():
            return
        self.app.open(
            ResultScene(
                self.app,
                self.fight,
                self.battle,
                self.tree.branch,
                self.view,
                self.menus.after_the_end(),
                self.attempt.outcome,
            )
        )

    def paint(self, canvas: Canvas) -> None:
        try:
            self.view.paint(canvas)
        except ModError as error:
            self._halt(error)
        if self._is_briefing:
            self.briefing.paint(canvas, self.view.spots())
        if self.asking:
            if not self.fight.at_desk:
                self.guide.paint(canvas, self.age)
        elif self.playback is None and (since := self.opponents.thinking_since) and self.age - since > 0.2:
            dots = "." * (1 + int(self.age * 3) % 3)
            pill(canvas, f"Thinking{dots:<3}", canvas.rect.centerx, 232, INK, DIM, 16, "robot")
        self.reloader.paint(canvas, self.mod_mistakes)

    def paint_corner(self, canvas: Canvas, x: float, y: float) -> None:
        self.menus.paint_corner(canvas, x, y)

    def _commands(self) -> Sequence[Command]:
        guide = self.guide.commands() if self.asking and not self.fight.at_desk else ()
        return *guide, *self.playback_commands(), *self.offered(self.view.commands()), *self.menus.commands

    def key_commands(self) -> Sequence[Command]:
        return self._commands()

    def on_shortcut(self, key: str) -> bool:
        closes_card = key == "escape" and self._is_briefing
        self._end_briefing()
        if closes_card:
            return True
        if self.focused and key in ARROWS:
            return False
        if self.focused and key == "escape":
            self.focus = None
        elif command := next((command for command in self._commands() if key in command.keys), None):
            self.focus = None
            self.press(command.target(FRect()))
        return True

    def on_press(self, point: Point, button: int) -> None:
        # The pointer counts from here on, even if it has not moved since the last key.
        super().on_motion(point, (0, 0, 0))
        self.focus = None
        self._end_briefing()
        if self.hovered is None or button != 1:
            self.view.on_press(point, button)
        super().on_press(point, button)

    def on_release(self, point: Point, button: int) -> None:
        super().on_release(point, button)
        self.view.on_release(point, button)

    def on_motion(self, point: Point, buttons: tuple[int, ...]) -> None:
        super().on_motion(point, buttons)
        self.view.on_motion(point, buttons)

    def on_wheel(self, across: int, down: int) -> None:
        self.view.on_wheel(across, down)
