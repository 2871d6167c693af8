"""What any fight can open: the hint, the log, the controls, the codex, the lab and the pause menu."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from pygame import FRect

from game.ui.battle.scene import leave
from game.ui.battle.scene.fight_scene import FightScene
from game.ui.battle.scene.hint import HintScene
from game.ui.battle.scene.pause import PauseScene
from game.ui.battle.scene.puzzle import PuzzleControls
from game.ui.battle.scene.replay_controller import ReplayController
from game.ui.fight import has_desk, who_plays
from game.ui.kit.canvas import Canvas, Target
from game.ui.kit.palette import DIM
from game.ui.kit.widgets import Command, icon_button, keycap


class Menus:
    def __init__(self, scene: FightScene, replay: ReplayController) -> None:
        self._replay = replay
        self._scene, app, rules = scene, scene.app, scene.fight.scenario.rules
        hint = Command("hint", "Hint", self._open_hint, ("/", "?", "f2"), "question", hint="?")
        is_puzzle = scene.fight.scenario.is_puzzle and scene.fight.humans == ["player"]
        self.puzzle = PuzzleControls(scene, replay) if is_puzzle else None
        self._controls = Command(
            "controls",
            "Controls",
            lambda: app.router.fight_controls(rules, tools=bool(self.global_commands)),
            ("h", "f1"),
            "keyboard",
        )
        self._lab = Command(
            "lab",
            "The lab",
            self._toggle_lab,
            ("f3",),
            "sliders",
            "The lab (F3): rewind, branch, inspect, measure and share",
        )
        self._save = Command(
            "save", "Save the fight", lambda: app.report("Saved", scene.save), ("ctrl+s",), "save"
        )
        self._edit = Command("editor", "Edit the fight", scene.edit_fight, ("f5",), "pencil")
        about = "The Mastermind's desk (Ctrl+M): run a game by post"
        self._desk = Command("desk", "The Mastermind's desk", scene.toggle_desk, ("ctrl+m",), "scroll", about)
        self.codex = Command("codex", "Codex", self._open_codex, ("k",), "log")
        scene.link_for = self._link_for
        self._menu = Command("menu", "Menu", self.open, ("escape",), "more")
        self.global_commands = self.tools()
        coordinates = Command("coordinates", "Coordinates", app.toggle_coordinates, ("ctrl+g",), "grid")
        helps = (self.puzzle.retry, self.puzzle.hint) if self.puzzle else (hint,)
        runs_monsters = self._desk in self.global_commands and "enemy" in scene.fight.humans
        first = (self._desk,) if runs_monsters else helps
        self._corner = (*first, scene.open_log, self._controls, *self.global_commands)[:4]
        self.pages = (
            *self.global_commands,
            scene.open_log,
            self._controls,
            self.codex,
            *([coordinates] if rules == "zobo" else []),
            *scene.lesson_commands(),
        )
        self.commands = *helps, *self.pages, self._menu

    def tools(self) -> Sequence[Command]:
        desk = [self._desk] if has_desk(self._scene.fight.scenario) else []
        return self._lab, *desk, self._save, self._edit

    def paint_corner(self, canvas: Canvas, x: float, y: float) -> None:
        for command in self._corner:
            icon_button(canvas, FRect(x, y, 28, 26), command)
            x += 32
        keycap(canvas, "Esc", x + 34, y + 13)
        canvas.text("Menu", x + 40, y + 13, 14, DIM)
        canvas.targets.append(self._menu.target(FRect(x, y - 1, 78, 28)))

    def _open_hint(self) -> None:
        scene = self._scene
        if unit := scene.asking and scene.view.hint_unit:
            scene.app.open(HintScene(scene, unit))
        else:
            scene.toast("There is a hint whenever it is your turn to choose")

    def _link_for(self, target: Target) -> Command | None:
        if entry := self._scene.app.router.codex_entry(
            self._scene.fight.scenario.rules, target.tip, target.id
        ):
            label = "K or middle-click: see the codex"
            return replace(self.codex, label=label, run=partial(self._open_codex, entry))
        return None

    def _open_codex(self, entry: str = "") -> None:
        self._scene.app.router.codex(entry, self._scene.fight.scenario.rules)

    def _toggle_lab(self) -> None:
        del self._scene.app.scenes[1:]
        self._scene.toggle_lab()

    def _retry(self) -> list[Command]:
        go_back = self._scene.fight.back_to_demo
        demo = (
            [Command("demo", "The demo", go_back, ("b",), "back", "Go back to the demo")] if go_back else []
        )
        if not self._replay.last_own_turn():
            return demo
        tip = "Go back to the last turn for which you gave orders. The dice will fall the same."
        return [*demo, Command("retry-turn", "Retry this turn", self._replay.retry_turn, ("t",), "undo", tip)]

    def open_failure(self) -> bool:
        """The card of a puzzle that has ended unsolved. False if this is no such thing."""
        if self.puzzle is None or self._scene.battle.winner in (None, "player"):
            return False
        ways_back = [each for each in self.after_the_end() if each.id in ("review", "editor")]
        self.puzzle.open_failure((*ways_back, self._menu))
        return True

    def after_the_end(self) -> list[Command]:
        edit = [replace(self._edit, label="Editor")] if self._scene.fight.back_to_editor else []
        return [*self._retry(), *self._scene.review_commands(), self._scene.open_log, self._lab, *edit]

    def open(self) -> None:
        app, fight = self._scene.app, self._scene.fight
        facts = (
            who_plays(fight),
            ("Table mode · " if fight.typed_dice else "") + f"Seed {self._scene.battle.seed}",
        )
        ways_out = leave.ways_out(app, fight)
        if self.puzzle:
            facts = "A puzzle", fight.scenario.header.objective
            ways_out = [way for way in ways_out if way.id != "setup"]
        app.open(PauseScene(app, facts, (*self._retry(), *self.pages), ways_out))
