"""The lines that say why heroes fell, for the board, the log and the result screen."""

from collections.abc import Sequence
from typing import NamedTuple

from pygame import FRect

from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import ALARM, ALLY, DIM, MADNESS, TEXT

_LINE, _INDENT, _GAP = 19, 30, 6
LOOKING = "Looking for what would have avoided it…"


class Fall(NamedTuple):
    """A hero who fell or went insane."""

    unit: str
    # Just after its event, on the branch.
    position: int
    is_dead: bool
    why: str
    # Empty until it has been worked out.
    advice: str = ""
    # The order that the advice describes, if any would have helped.
    order: str | None = None

    @property
    def icon(self) -> str:
        return "skull" if self.is_dead else "madness"

    @property
    def color(self) -> str:
        return ALARM if self.is_dead else MADNESS

    @property
    def text(self) -> str:
        return f"{self.why} {self.advice}".strip()


def _rows(count: int, room: float, is_wide: bool) -> tuple[int, int]:
    """How many are shown, and how tall each is. A wide space takes one line each before it leaves any out."""
    tall = _LINE if is_wide and count * 2 * _LINE > room else 2 * _LINE
    return count if count * tall <= room else max(0, int((room - _LINE) // tall)), tall


def falls_height(falls: Sequence[Fall], room: float, is_wide: bool = False) -> int:
    shown, tall = _rows(len(falls), room, is_wide)
    return shown * tall + (_LINE if shown < len(falls) else 0)


def falls_width(canvas: Canvas, falls: Sequence[Fall], on_one_line: bool = False) -> float:
    def width(fall: Fall) -> float:
        why, advice = canvas.measure(fall.why, 14, "medium"), canvas.measure(fall.advice or LOOKING, 14)
        return why + _GAP + advice if on_one_line else max(why, advice)

    return _INDENT + 2 + max(map(width, falls), default=0)


def paint_falls(canvas: Canvas, rect: FRect, falls: Sequence[Fall], is_wide: bool = False) -> None:
    """Centred, and as many as there is room for."""
    shown, tall = _rows(len(falls), rect.height, is_wide)
    width = min(rect.width, falls_width(canvas, falls[:shown], tall == _LINE))
    x, y, room = rect.centerx - width / 2 + _INDENT, rect.y + _LINE / 2, width - _INDENT
    for fall in falls[:shown]:
        canvas.icon(fall.icon, x - 17, y + (tall - _LINE) / 2, min(20, tall - 4), fall.color)
        used = canvas.text(fall.why, x, y, 14, TEXT, "medium", room=room)
        left, color = used + _GAP if tall == _LINE else 0, DIM if fall.order is None else ALLY
        canvas.text(fall.advice or LOOKING, x + left, y + tall - _LINE, 14, color, room=max(20, room - left))
        y += tall
    if shown < len(falls):
        canvas.text(f"And {len(falls) - shown} more, in the log.", x, y, 13, DIM)
