"""The Drive gauge."""

from pygame import FRect

from components.drive import Drive
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import DIM, GOLD, TEXT


def paint_gauge(canvas: Canvas, rect: FRect, value: int, maximum: int) -> None:
    """Drive, a pip a point; a very long gauge is drawn to scale."""
    pips = min(maximum, 20)
    pitch = (rect.width + 2) / pips
    for number in range(pips):
        lit = number < value * pips // maximum
        color = "#ffe9a8" if value >= maximum else "#e0a030" if lit else "#39425c"
        canvas.fill(FRect(rect.x + number * pitch, rect.y, pitch - 2, rect.height), color)


def paint_drive(canvas: Canvas, cell: FRect, drive: Drive, can_act: bool) -> None:
    """The gauge under its name and numbers, in a line of the party."""
    top = cell.y + 13
    if can_act and drive.value >= drive.maximum:
        words = "OVERDRIVE" + " READY" * (cell.width > 100) if cell.width > 70 else "FULL"
        canvas.text(words, cell.x, top, 12, GOLD, "display", room=cell.width + 2)
    else:
        canvas.text("DRIVE", cell.x, top, 12, DIM, "display")
        numbers = f"{drive.value}" + f" / {drive.maximum}" * (cell.width > 70)
        canvas.text(numbers, cell.right, top, 14, TEXT, "medium", 1, room=64)
    paint_gauge(canvas, FRect(cell.x, top + 10, cell.width, 9), drive.value, drive.maximum)
