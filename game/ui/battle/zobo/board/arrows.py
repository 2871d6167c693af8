"""Arrows from a cause to its effect."""

from pygame import FRect, Vector2

from game.ui.kit import raster
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import INK

HEAD = 13


def paint_arrow(
    canvas: Canvas, start: Vector2, end: Vector2, color: str, size: float = HEAD, dotted: bool = False
) -> None:
    """`size` is the length of its head."""
    if (end - start).length() < 1:
        return
    way = (end - start).normalize()
    frame = FRect(min(start.x, end.x), min(start.y, end.y), abs(end.x - start.x), abs(end.y - start.y))
    frame.inflate_ip(3 * size, 3 * size)
    a, tip = start - frame.topleft, end - frame.topleft
    b, side = tip - way * size, way.rotate(90) * size * 0.6
    shaft = f"M{a.x:.1f} {a.y:.1f}L{b.x:.1f} {b.y:.1f}"
    if dotted:
        many = max(1, round((b - a).length() / (size * 0.7)))
        shaft = "".join(f"M{dot.x:.1f} {dot.y:.1f}h0.1" for dot in (a.lerp(b, n / many) for n in range(many)))
    head = "M" + "L".join(f"{at.x:.1f} {at.y:.1f}" for at in (tip, b + side, b - side)) + "Z"
    body = raster.stroke(shaft, INK, size * 0.3 + 3) + raster.filled(head, color, INK, 1.8)
    canvas.shape(body + raster.stroke(shaft, color, size * 0.3), frame)
