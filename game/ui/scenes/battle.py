"""A fight on screen, for any rule set: who answers next, the playback, and the log."""

from collections.abc import Mapping, Sequence

from pygame import FRect

from game.battle import Battle
from game.scenario.mistakes import ScenarioError
from game.ui.app import App
from game.ui.battle_view import view_module
from game.ui.fight import Fight
from game.ui.kit.canvas import Canvas, Point
from game.ui.kit.page import Page, Passage
from game.ui.kit.palette import DIM, INK
from game.ui.kit.scene import ARROWS, Scene
from game.ui.kit.widgets import Command, icon_button, keycap, pill
from game.ui.reel import Reel
from game.ui.scenes.dice_table import DiceTable
from game.ui.scenes.guide import Guide
from game.ui.scenes.hint import HintScene
from game.ui.scenes.log import log_passages
from game.ui.scenes.opponents import Opponents
from game.ui.scenes.pause import PauseScene, open_controls
from game.ui.scenes.result import ResultScene
from systems.core.narration import Line
from systems.core.ruleset import rule_set

SPEEDS = (1.0, 2.0, 4.0, 0.5)


class BattleScene(Scene):
    def __init__(self, app: App, fight: Fight) -> None:
        super().__init__(app)
        self.fight = fight
        self.battle = Battle(fight.scenario, fight.pick_seed(), typed_dice=fight.typed_dice, advance=False)
        self.view = view_module(fight.scenario.rules).make_view(self)
        self.guide = Guide(fight.scenario.header.guide if fight.humans == ["player"] else (), self.view)
        self.reel: Reel | None = None
        self.speed = SPEEDS[0]
        # The log of what has been shown, which lags behind what has happened.
        self.lines: list[Line] = []
        self.asking = False
        # The view's overlays that the lab has switched on, and what its last run counted on each square.
        self.overlays: frozenset[str] = frozenset()
        self.heat: Mapping[tuple[str, str, tuple[int, int]], int] = {}
        self.opponents = Opponents(self, fight, self.battle)
        self._names = fight.scenario.names
        self._shown = self._logged = 0
        self._stuck = self._skipping = self._paused = False
        self.open_log = Command("log", "Log", self._open_log, ("l",), "log")
        self._controls = Command(
            "controls", "Controls", lambda: open_controls(app, fight.scenario.rules), ("h", "f1"), "keyboard"
        )
        self._hint = Command("hint", "Hint", self._open_hint, ("/", "?", "f2"), "question", hint="?")
        self._menu = Command("menu", "Menu", self._pause, ("escape",))

    def commit(self, orders: Mapping[str, str]) -> None:
        """Answer the pending decisions of the side that was asked, by unit."""
        # A button may stay on screen for a few frames after its decision has been answered.
        if not self.asking:
            return
        self.asking, self.focus = False, None
        side = self.battle.pending and self.battle.pending.side
        while (decision := self.battle.pending) and decision.side == side:
            self.battle.submit(orders.get(decision.unit, ""), advance=False)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        working = self._work()
        if self.reel:
            if self._skipping:
                self.reel.skip()
            self.reel.update(seconds * self.speed)
            self._log(self.reel)
            if self.reel.finished:
                self._paused, self.reel = self.reel.paused and not self._skipping, None
        elif not (working or self.asking):
            self._hand_over()
        self.view.update(seconds)
        self.guide.update()

    def _work(self) -> bool:
        """Do one piece of what needs no player, so that no frame does too much. False if there is none."""
        battle, decision, recorded = self.battle, self.battle.pending, self.fight.recorded
        if battle.winner or self._stuck:
            return False
        try:
            if decision is None:
                if self.reel is None:
                    self._play_on()
            elif recorded is not None:
                if len(battle.answers) == len(recorded):
                    return False
                battle.submit(recorded[len(battle.answers)].order, advance=False)
            elif decision.side in self.fight.humans or decision.kind == "roll":
                return False
            else:
                self.opponents.answer(decision)
        except ScenarioError as error:
            self._stuck = True
            self.app.open(Page(self.app, "This fight cannot go on", [Passage(str(error))]))
        return True

    def _play_on(self) -> None:
        before = self.battle.picture("player")
        self.battle.advance()
        self.reel, self._logged = self.view.play(before, self.battle.events[self._shown :]), 0
        self._shown, self.reel.paused = len(self.battle.events), self._paused

    def _hand_over(self) -> None:
        if self.app.scene is not self:
            return
        decision = self.battle.pending if self.fight.recorded is None and not self._stuck else None
        if decision and decision.kind == "roll":
            self._skipping = False
            self.app.open(DiceTable(self.app, self.battle, self.view.read_die(decision), self._pause))
        elif decision and decision.side:
            self.asking = True
            self.view.ask(self.battle.view(decision.side))
            # A question that the view answered by itself does not end a skip or a pause.
            if self.asking:
                self._skipping = self._paused = False
                self.ignore_a_late_skip()
        else:
            self.app.open(ResultScene(self.app, self.fight, self.battle, self.view, self.open_log))

    def _log(self, reel: Reel) -> None:
        if reel.played > self._logged:
            narrate = rule_set(self.fight.scenario.rules).narrate
            self.lines += filter(
                None, (narrate(event, self._names) for event in reel.events_so_far[self._logged :])
            )
            self._logged = reel.played

    def playback_commands(self) -> list[Command]:
        """They stay the same between one reel and the next, so that the buttons do not flicker."""
        if self.asking:
            return []
        paused = self.reel.paused if self.reel else self._paused
        return [
            Command(
                "pause",
                "Play" if paused else "Pause",
                self._toggle,
                ("space",),
                "play" if paused else "pause",
            ),
            Command("step", "One step", self._step, ("right", "d", "."), "step"),
            Command("speed", f"Speed ×{self.speed:g}", self._next_speed, ("f",), "rush"),
            Command("skip", "SKIP", self.skip, ("return",), "skip"),
        ]

    def _step(self) -> None:
        if self.reel:
            self.reel.step()

    def _toggle(self) -> None:
        self._paused = not self._paused
        if self.reel:
            self.reel.toggle()

    def skip(self) -> None:
        """Go straight to the player's next decision, or to the end of one turn if nobody is playing."""
        self._skipping, self._paused = bool(self.fight.humans) and not self.asking, False
        if self.reel:
            self.reel.skip()
            self.reel.paused = False

    def _next_speed(self) -> None:
        self.speed = SPEEDS[(SPEEDS.index(self.speed) + 1) % len(SPEEDS)]

    def _open_log(self) -> None:
        self.app.open(Page(self.app, "Log", log_passages(self.lines), at_end=True))

    def _open_hint(self) -> None:
        if unit := self.asking and self.view.advisee:
            self.app.open(HintScene(self, unit))
        else:
            self.toast("There is a hint whenever it is your turn to choose")

    def _pause(self) -> None:
        self.app.open(PauseScene(self.app, self.fight, self.battle.seed, (self.open_log, self._controls)))

    def paint(self, canvas: Canvas) -> None:
        self.view.paint(canvas)
        if self.asking:
            self.guide.paint(canvas, self.age)
        elif self.reel is None and (since := self.opponents.thinking_since) and self.age - since > 0.2:
            dots = "." * (1 + int(self.age * 3) % 3)
            pill(canvas, f"Thinking{dots:<3}", canvas.rect.centerx, 232, INK, DIM, 16, "robot")

    def paint_corner(self, canvas: Canvas, x: float, y: float) -> None:
        """The buttons for a hint, the log, the controls and the menu."""
        icon_button(canvas, FRect(x, y, 28, 26), self._hint)
        x += 34
        icon_button(canvas, FRect(x, y, 28, 26), self.open_log)
        icon_button(canvas, FRect(x + 34, y, 28, 26), self._controls)
        keycap(canvas, "Esc", x + 108, y + 13)
        canvas.text("Menu", x + 116, y + 13, 14, DIM)
        canvas.targets.append(self._menu.target(FRect(x + 72, y - 1, 86, 28)))

    def _commands(self) -> Sequence[Command]:
        guide = self.guide.commands() if self.asking else ()
        return (
            *guide,
            *self.playback_commands(),
            *self.view.commands(),
            self._hint,
            self.open_log,
            self._controls,
            self._menu,
        )

    def on_shortcut(self, key: str) -> bool:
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
