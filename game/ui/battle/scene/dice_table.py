"""Table mode: asks for the die that was really rolled."""

from collections.abc import Callable

from pygame import FRect

from game.battle import Battle
from game.ui.battle.shared.dice import Reading, paint_bands, paint_die
from game.ui.host import AppHost, AppScene
from game.ui.kit.canvas import Canvas
from game.ui.kit.keys import reworded
from game.ui.kit.page import Passage
from game.ui.kit.palette import ALARM, BUTTON, DIM, EDGE, GOLD, TEXT, side_color
from game.ui.kit.units import brief
from game.ui.kit.widgets import Command, button, icon_button
from systems.core.dice import die_name
from systems.core.events import Rolled
from systems.core.text import capitalized

MOST_DIGITS = 4
_COMMON_DICE = (4, 6, 8, 10, 12, 20, 100)


class DiceTable(AppScene):
    backdrop = "live"

    def __init__(
        self,
        app: AppHost,
        battle: Battle,
        reading: Reading,
        open_menu: Callable[[], object],
        open_log: Command,
    ) -> None:
        super().__init__(app)
        assert battle.pending
        self.ignore_a_late_skip()
        self._battle, self._decision, self._reading = battle, battle.pending, reading
        self._open_menu, self._open_log = open_menu, open_log
        self._typed = ""

    def paint(self, canvas: Canvas) -> None:
        rect = FRect(canvas.rect.centerx - 146, canvas.rect.bottom - 192, 774, 184)
        canvas.baked(self.regions, "table", rect, self._typed, lambda inner: self._paint(inner, rect), True)

    def _paint(self, canvas: Canvas, rect: FRect) -> None:
        decision, problem = self._decision, self._battle.why_not(self._typed)
        face = int(self._typed) if self._typed and not problem else None
        band = self._reading.band(face) if face else None
        canvas.panel(rect, GOLD, line=1.5)
        color = band.color if band else side_color(decision.side or "player")
        paint_die(canvas, (rect.x + 74, rect.y + 74), 124, decision.sides, self._typed or "?", color)
        canvas.text("TABLE MODE", rect.x + 74, rect.bottom - 20, 13, DIM, "display", 0.5)
        x, width = rect.x + 150, rect.width - 164
        name = self._reading.roller or self._battle.names[decision.unit]
        die = die_name(decision.sides, decision.least)
        title = (
            f"{brief(name)}: a {die} {'to break a tie' if self._is_tie() else f'for {self._reading.purpose}'}"
        )
        canvas.text(title, x, rect.y + 20, 19, GOLD, "medium", room=width - 60)
        menu = Command("menu", "Menu", self._open_menu, ("escape",), "pause")
        icon_button(canvas, FRect(rect.right - 38, rect.y + 8, 26, 24), menu)
        icon_button(canvas, FRect(rect.right - 68, rect.y + 8, 26, 24), self._open_log)
        paint_bands(canvas, FRect(x - 1, rect.y + 38, width + 2, 40), self._reading.bands, face)
        for place, digit in enumerate("1234567890"):
            key = FRect(x + place * width / 11, rect.y + 86, width / 11 - 4, 32)
            canvas.box(key, BUTTON, EDGE, 4)
            canvas.text(digit, *key.center, 18, TEXT, "display", 0.5)
            canvas.targets.append(self._digit(digit).target(key))
        erase = Command("erase", "Erase", self._erase, ("backspace", "delete"), "back")
        icon_button(canvas, FRect(x + 10 * width / 11, rect.y + 86, width / 11, 32), erase)
        hint = capitalized(problem) if problem else reworded(self._advice())
        canvas.text(hint, x, rect.bottom - 28, 15, ALARM if problem else DIM, room=width - 310)
        roll = Command("roll", "Roll for me", lambda: self._answer(""), ("space",), "dice")
        button(canvas, FRect(rect.right - 318, rect.bottom - 46, 174, 36), roll)
        refusal = problem or ("" if self._typed else "type the number first")
        use = Command("ok", "Use", lambda: self._answer(self._typed), ("return",), refusal=refusal)
        button(canvas, FRect(rect.right - 138, rect.bottom - 46, 124, 36), use, True, 16)

    def controls(self) -> list[Passage]:
        return [Passage("Type what the die shows", lead="0–9")]

    def _is_tie(self) -> bool:
        decision = self._decision
        return decision.purpose == "initiative" and any(
            isinstance(event, Rolled) and (event.unit, event.purpose) == (decision.unit, decision.purpose)
            for event in self._battle.events
        )

    def _advice(self) -> str:
        decision, bands = self._decision, self._reading.bands
        if decision.purpose == "hit" and len(bands) == 1:
            return "Every face means the same: press Space."
        is_common = decision.least == 1 and decision.sides in _COMMON_DICE
        return "Roll it, and type what it shows." if is_common else "If you have no such die, press Space."

    def _digit(self, digit: str) -> Command:
        def add() -> None:
            self._typed = (self._typed + digit).lstrip("0")[:MOST_DIGITS]

        return Command(f"digit:{digit}", digit, add, (digit,))

    def _erase(self) -> None:
        self._typed = self._typed[:-1]

    def on_shortcut(self, key: str) -> bool:
        # The panel may be a frame behind a fast typist.
        if key == "return" and self._typed and not self._battle.why_not(self._typed):
            self._answer(self._typed)
            return True
        return super().on_shortcut(key)

    def _answer(self, face: str) -> None:
        if not self._battle.why_not(face):
            self.app.close(self)
            self._battle.submit(face, advance=False)
