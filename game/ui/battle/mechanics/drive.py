"""The Drive gauge."""

from functools import lru_cache

from pygame import FRect

from components.drive import Drive
from game.ui.kit import raster
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import DIM, GOLD, TEXT


def paint_gauge(canvas: Canvas, rect: FRect, value: int, maximum: int) -> None:
    """Drive, a pip a point; a very long gauge is drawn to scale. They slant, unlike any other bar."""
    pips = min(maximum, 20)
    lit, color = value * pips // maximum, "#ffe9a8" if value >= maximum else "#e0a030"
    canvas.shape(_pips(round(rect.width, 1), round(rect.height, 1), pips, lit, color), rect)


@lru_cache(maxsize=200)
def _pips(width: float, height: float, pips: int, lit: int, color: str) -> str:
    slant = height / 3
    pitch = (width - slant + 2) / pips
    paths = [
        f"M{n * pitch + slant:.1f} 0h{pitch - 2:.1f}l{-slant:.1f} {height}h{2 - pitch:.1f}Z"
        for n in range(pips)
    ]
    return raster.filled("".join(paths[:lit]), color) + raster.filled("".join(paths[lit:]), "#39425c")


def paint_drive(canvas: Canvas, cell: FRect, drive: Drive, can_act: bool) -> None:
    """The gauge under its name and numbers, in a line of the party."""
    top = cell.y + 13
    if can_act and drive.value >= drive.maximum:
        words = "OVERDRIVE" + (" READY" if cell.width > 100 else "") if cell.width > 70 else "FULL"
        canvas.text(words, cell.x, top, 12, GOLD, "display", room=cell.width + 2)
    else:
        canvas.text("DRIVE", cell.x, top, 12, DIM, "display")
        numbers = f"{drive.value}" + (f" / {drive.maximum}" if cell.width > 70 else "")
        canvas.text(numbers, cell.right, top, 14, TEXT, "medium", 1, room=64)
    paint_gauge(canvas, FRect(cell.x, top + 10, cell.width, 9), drive.value, drive.maximum)
