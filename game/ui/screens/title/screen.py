"""The title screen. It must open quickly, so it imports none of the rules."""

from collections.abc import Sequence
from functools import partial

from pygame import FRect

from game.progress.model import Unfinished
from game.progress.onward import NextFight, what_to_continue
from game.ui.battle.shared.motion import is_calm
from game.ui.host import AppHost, AppScene
from game.ui.kit import raster, tasks
from game.ui.kit.backdrop import paint_backdrop
from game.ui.kit.canvas import Canvas, Point
from game.ui.kit.disk import legible
from game.ui.kit.palette import BUTTON, DIM, EDGE, GOLD, INK, RAISED, TEXT, mix
from game.ui.kit.widgets import Command
from game.ui.screens.title.attract_mode import AttractMode

# Seconds before the first fight starts to load, and for which any input puts loading off.
LOAD_DELAY, INPUT_PAUSE = 1.0, 0.5
# Seconds with no input after which no new fight starts.
IDLE_LIMIT = 300.0
FIGHT_RATE = 30
_LEFT, _WIDTH, _MENU_EDGE, _TERRACE_HEIGHT, _VEIL = 68, 330, 420, 330, 0.2
_ABOUT = {
    "first": "A short first fight, with a guide at your side.",
    "campaign": "The campaign: take a party down, floor by floor.",
    "skirmish": "A new fight every time, and a fight of the day.",
    "choose": "Fights in five rule sets, and your own.",
    "puzzles": "One idea each, with every order shown.",
    "setup": "Pick the teams, the rules and who plays each side.",
    "demos": "Watch a rule at work, one caption at a time.",
    "editor": "Build a fight of your own, and try it at once.",
    "recordings": "Watch a fight again, or take it up where you left it.",
    "codex": "Look up a rule, a status or a monster.",
    "settings": "Sound, display, motion and keys.",
    "controls": "What the keys and the mouse do.",
    "quit": "Close the game.",
}


def _in_words(onward: Unfinished | NextFight) -> tuple[str, str]:
    """What Continue says under its name, and at the foot of the menu."""
    if isinstance(onward, NextFight):
        return f"Next fight: {onward.title}", "The next fight that you have not won."
    about = "Go on with your run." if onward.kind == "run" else f"Go back to the {onward.kind} that you left."
    return legible(" ".join(f"{onward.title[:80]} · {onward.detail[:80]}".split())), about


def _paint_dimmed(canvas: Canvas) -> None:
    paint_backdrop(canvas)
    canvas.fill(canvas.rect, INK, _VEIL)


def _paint_head(canvas: Canvas, top: float) -> None:
    _paint_dimmed(canvas)
    canvas.put(raster.artwork("backdrops/emblem", canvas.px(92), canvas.px(92)), _LEFT - 4, top)
    canvas.text("FIVEFOLD", _LEFT + 100, top + 46, 84, TEXT, "display", outlined=True)
    canvas.text("Tabletop battles, with every number in plain sight.", _LEFT, top + 116, 20, GOLD)


def _paint_entry(
    canvas: Canvas, rect: FRect, command: Command, is_lit: bool, size: int, note: str = ""
) -> None:
    """Only the large ones are buttons until they are pointed at."""
    if is_lit:
        canvas.panel(rect, "#ffe9a8", "#ffd970", "#d9901f", 7)
    elif size > 20:
        canvas.panel(rect, mix(GOLD, EDGE, 0.55), BUTTON, RAISED, 7)
    color = INK if is_lit else TEXT if size > 16 else DIM
    canvas.icon(command.icon, rect.x + 26, rect.centery, size, INK if is_lit else GOLD if size > 16 else DIM)
    x, room = rect.x + 50, rect.width - 60
    canvas.text(command.label, x, rect.centery - (10 if note else 0), size, color, "display", room=room)
    if note:
        canvas.text(note, x, rect.centery + 14, 15, INK if is_lit else GOLD, "medium", room=room)
    canvas.targets.append(command.target(rect))


class TitleScene(AppScene):
    is_menu = True

    def __init__(self, app: AppHost) -> None:
        super().__init__(app)
        app.progress.refresh()
        self._onward = what_to_continue(app.progress.now)
        self.focus = "continue" if self._onward else "first"
        self.attract = AttractMode(self.app.router)
        self._touched = 0.0

    @property
    def frame_rate(self) -> int:
        is_wanted = self.attract.has_audience or self.attract.is_moving
        return FIGHT_RATE if is_wanted and not is_calm() else 0

    @property
    def is_turn_playing(self) -> bool:
        return self.attract.exhibit is not None and self.is_on_top

    def update(self, seconds: float) -> None:
        super().update(seconds)
        is_in_use = self.age < LOAD_DELAY or self.age - self._touched < INPUT_PAUSE or tasks.are_pending()
        self.attract.has_audience = self.age - self._touched < IDLE_LIMIT
        if not is_calm():
            self.attract.breathe(seconds)
        if not (is_calm() or (is_in_use and self.attract.is_loading)):
            self.attract.update(seconds)

    def on_key(self, key: str) -> None:
        self._touched = self.age
        super().on_key(key)

    def on_motion(self, point: Point, buttons: tuple[int, ...]) -> None:
        super().on_motion(point, buttons)
        self._touched = self.age
        self.focus = hovered.id if (hovered := self.hovered) else self.focus

    def update_always(self, seconds: float) -> None:
        if is_calm() and self.attract.is_moving:
            self.attract.close()
            self.attract = AttractMode(self.app.router)

    def leave(self) -> None:
        self.attract.close()

    def paint(self, canvas: Canvas) -> None:
        screen, attract = canvas.rect, self.attract
        top = max(screen.centery - 336, 8)
        head = FRect(0, 0, screen.width, top + 138)
        menu = FRect(0, head.bottom, _MENU_EDGE, screen.height - head.bottom)
        terrace = FRect(
            menu.right, screen.bottom - _TERRACE_HEIGHT, screen.width - menu.right, _TERRACE_HEIGHT
        )
        sky = FRect(menu.right, head.bottom, terrace.width, terrace.y - head.bottom)
        canvas.baked(self.regions, "head", head, None, partial(_paint_head, top=top))
        canvas.baked(
            self.regions, "menu", menu, (self.focus, attract.caption), partial(self._paint_menu, top=menu.y)
        )
        canvas.baked(self.regions, "sky", sky, None, _paint_dimmed)
        if attract.is_moving:
            canvas.baked(self.regions, "terrace", terrace, "bare", paint_backdrop)
            self._paint_terrace(canvas, terrace)
        else:
            canvas.baked(self.regions, "terrace", terrace, None, partial(self._paint_still, rect=terrace))

    def _paint_still(self, canvas: Canvas, rect: FRect) -> None:
        paint_backdrop(canvas)
        self._paint_terrace(canvas, rect)

    def _paint_terrace(self, canvas: Canvas, rect: FRect) -> None:
        attract = self.attract
        with canvas.clipped(rect):
            attract.paint(canvas, rect)
            if attract.opacity < 1:
                paint_backdrop(canvas, 1 - attract.opacity)
            canvas.fill(rect, INK, _VEIL)

    def _continue(self) -> None:
        """Another window may have played since, and what was offered may turn out to be damaged."""
        self.app.progress.refresh()
        if self._onward and self._onward == what_to_continue(self.app.progress.now):
            self.app.router.go_on(self._onward)
        if self.app.scenes[0] is self:
            self._onward = what_to_continue(self.app.progress.now)
            self.focus = "continue" if self._onward else "first"
            self.regions.clear()

    def _groups(self) -> Sequence[tuple[Sequence[Command], int, int]]:
        """The ways in, the rest of the game, and the housekeeping, each with its pitch and size of type."""
        router = self.app.router
        ways_in = (
            *([Command("continue", "CONTINUE", self._continue, icon="play")] if self._onward else []),
            Command(
                "first", "LEARN TO FIGHT", router.first_fight, icon="question" if self._onward else "play"
            ),
            Command("campaign", "THE DESCENT", router.campaign, icon="finisher"),
        )
        rest = (
            Command("skirmish", "SKIRMISH", router.skirmish, icon="dice"),
            Command("choose", "CHOOSE A FIGHT", router.picker, icon="attack"),
            Command("puzzles", "PUZZLES", router.puzzles, icon="target"),
            Command("setup", "SET UP A FIGHT", router.setup, icon="team"),
            Command("demos", "DEMOS", router.demos, icon="eye"),
            Command("editor", "EDITOR", router.editor, icon="pencil"),
            Command("recordings", "RECORDINGS", router.recordings, icon="clock-back"),
        )
        housekeeping = (
            Command("codex", "CODEX", router.codex, ("k",), "log"),
            Command("settings", "SETTINGS", router.settings, icon="sliders"),
            Command("controls", "CONTROLS", router.fight_controls, icon="keyboard"),
            Command("quit", "QUIT", self.app.quit, icon="escape"),
        )
        pitches = (46, 29, 25) if self._onward else (56, 34, 28)
        return list(zip((ways_in, rest, housekeeping), pitches, (22, 18, 15), strict=True))

    def _paint_menu(self, canvas: Canvas, top: float) -> None:
        _paint_dimmed(canvas)
        y, (note, about) = top + 6, _in_words(self._onward) if self._onward else ("", "")
        for commands, pitch, size in self._groups():
            for command in commands:
                under = note if command.id == "continue" else ""
                room = pitch + (18 if under else 0)
                rect = FRect(_LEFT, y, _WIDTH, room - (6 if size > 20 else 1))
                _paint_entry(canvas, rect, command, command.id == self.focus, size, under)
                y += room
            y += 6
        about = about if self.focus == "continue" else _ABOUT.get(self.focus or "", "")
        canvas.text(about, _LEFT, y + 10, 15, TEXT, room=_MENU_EDGE - _LEFT - 4)
        if rules := self.attract.caption:
            canvas.icon("robot", _LEFT + 7, canvas.rect.bottom - 28, 14, DIM)
            canvas.text(f"On the terrace: the AI plays {rules}", _LEFT + 21, canvas.rect.bottom - 28, 13, DIM)
