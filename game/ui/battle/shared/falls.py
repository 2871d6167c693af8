"""The lines that say why heroes fell, for the board, the log and the result screen."""

from collections.abc import Sequence
from typing import NamedTuple

from pygame import FRect

from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import ALARM, ALLY, DIM, MADNESS, TEXT

_ROW, _MORE = 38, 18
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


def _shown(count: int, room: float) -> int:
    return count if count * _ROW <= room else max(0, int((room - _MORE) // _ROW))


def falls_height(falls: Sequence[Fall], room: float) -> int:
    shown = _shown(len(falls), room)
    return shown * _ROW + (_MORE if shown < len(falls) else 0)


def falls_width(canvas: Canvas, falls: Sequence[Fall]) -> float:
    lines = (line for fall in falls for line in (fall.why, fall.advice or LOOKING))
    return 32 + max((canvas.measure(line, 14, "medium") for line in lines), default=0)


def paint_falls(canvas: Canvas, rect: FRect, falls: Sequence[Fall]) -> None:
    """Centred, and as many as there is room for."""
    shown = _shown(len(falls), rect.height)
    width = min(rect.width, falls_width(canvas, falls[:shown]))
    x, y, room = rect.centerx - width / 2 + 30, rect.y, width - 30
    for fall in falls[:shown]:
        canvas.icon(fall.icon, x - 19, y + _ROW / 2, 20, fall.color)
        canvas.text(fall.why, x, y + 10, 14, TEXT, "medium", room=room)
        canvas.text(fall.advice or LOOKING, x, y + 27, 14, DIM if fall.order is None else ALLY, room=room)
        y += _ROW
    if shown < len(falls):
        canvas.text(f"And {len(falls) - shown} more, in the log.", x, y + _MORE / 2, 13, DIM)
