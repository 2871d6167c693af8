"""The large chips and arrows that the field and the panels share."""

from typing import NamedTuple

from pygame import FRect, Vector2

from game.ui.kit import raster
from game.ui.kit.canvas import Canvas, Point
from game.ui.kit.palette import ALARM, DIM, GOLD, INK, TEXT


class Chip(NamedTuple):
    text: str
    color: str = TEXT
    icon: str = ""


def paint_chip(canvas: Canvas, chip: Chip, x: float, y: float, size: float, room: float) -> FRect:
    """Centred on a point. What harms is dark on light, as on a plate."""
    lead = size * 1.15 if chip.icon else 0
    width = min(room, canvas.measure(chip.text, size, "medium") + lead + size * 0.8)
    rect = FRect(0, 0, round(width), round(size * 1.4)).move_to(center=(x, y))
    fill, ink = (ALARM, INK) if chip.color == ALARM else (INK, chip.color)
    canvas.box(rect, fill, ink, size * 0.3, 2)
    if chip.icon:
        canvas.icon(chip.icon, rect.x + size * 0.85, y, size * 0.9, ink)
    words = max(1, width - lead - size * 0.5)
    canvas.text(chip.text, x + lead / 2, y, size, ink, "medium", 0.5, words)
    return rect


def paint_block_arrow(canvas: Canvas, start: Point, end: Point, color: str = GOLD, width: float = 8) -> None:
    a, b = Vector2(start), Vector2(end)
    if (length := a.distance_to(b)) < 4:
        return
    along, head = (b - a) / length, min(length, width * 3)
    across, neck = along.rotate(90) * width / 2, b - along * head
    corners = a + across, neck + across, neck + across * 3, b, neck - across * 3, neck - across, a - across
    area = FRect(a, b - a)
    area.normalize()
    area.inflate_ip(width * 4, width * 4)
    path = "L".join(f"{x - area.x:.1f} {y - area.y:.1f}" for x, y in corners)
    canvas.shape(raster.filled(f"M{path}Z", color, INK, 1.5), area)


def strike_out(canvas: Canvas, rect: FRect) -> None:
    path = f"M6 {rect.height - 6:.1f}L{rect.width - 6:.1f} 6"
    canvas.shape(raster.stroke(path, INK, 8) + raster.stroke(path, TEXT, 4), rect)


def paint_frame(canvas: Canvas, title: str, note: str = "") -> None:
    """Of a whole panel."""
    rect = canvas.rect
    canvas.panel(rect)
    used = canvas.text(title.upper(), 16, 22, 22, DIM, "display", room=rect.width - 32)
    if note:
        canvas.text(note, rect.right - 16, 22, 24, GOLD, "medium", 1, max(1, rect.width - used - 48))
