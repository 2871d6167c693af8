"""The strips along the top of the board that say what its extra marks mean."""

from collections.abc import Sequence
from typing import NamedTuple

from pygame import FRect

from game.ui.kit import raster
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import INK, TEXT

HEIGHT, SIZE = 22, 13


class Key(NamedTuple):
    """A strip: its title, then each sign as (icon or shape, colour, meaning)."""

    title: str
    color: str
    signs: tuple[tuple[str, str, str], ...]
    # Its title is on a plate of its colour.
    is_loud: bool = False


def paint_sign(canvas: Canvas, sign: str, x: float, y: float, size: float, color: str) -> None:
    """An icon, one of the two shapes that tell the sides apart, or a sample of a mark on the floor."""
    square = FRect(x - size / 2, y - size / 2, size, size)
    if sign == "hatch":
        lines = "".join(f"M{n * size / 2} {size}l{size} {-size}" for n in (-1, 0, 1))
        canvas.shape(raster.stroke(lines, color, 2), square)
        canvas.box(square, "none", color, 0, 1.5)
    elif sign == "frame":
        canvas.box(square, "none", color, 2)
    elif sign == "wash":
        canvas.fill(square, color, 0.45)
    elif sign == "ring":
        canvas.disc(x, y, size * 0.42, INK, color, 2)
    elif sign == "disc":
        canvas.disc(x, y, size / 2, color, INK, 1)
    elif sign == "diamond":
        far = size * 0.62
        path = f"M{far} 0.5L{2 * far - 0.5} {far}L{far} {2 * far - 0.5}L0.5 {far}Z"
        canvas.shape(
            f'<path d="{path}" fill="{color}" stroke="{INK}"/>', FRect(x - far, y - far, 2 * far, 2 * far)
        )
    else:
        canvas.icon(sign, x, y, size, color)


def _width(canvas: Canvas, key: Key) -> float:
    signs = sum(
        canvas.measure(text, SIZE, "medium") + 12 + (17 if sign else 0) for sign, _, text in key.signs
    )
    return round(canvas.measure(key.title, SIZE, "display") + (24 if key.is_loud else 18) + signs)


def _paint_key(canvas: Canvas, rect: FRect, key: Key) -> None:
    canvas.box(rect, INK, key.color, 5, 1.5, 0.92)
    x = 9 + canvas.measure(key.title, SIZE, "display")
    if key.is_loud:
        x += 6
        canvas.box(FRect(0, 0, x + 3, rect.height), key.color, radius=5)
    canvas.text(key.title, 9, rect.centery, SIZE, INK if key.is_loud else key.color, "display")
    for sign, color, text in key.signs:
        x += 12
        if sign:
            paint_sign(canvas, sign, x + 6, rect.centery, 12, color)
            x += 17
        x += canvas.text(text, x, rect.centery, SIZE, TEXT, "medium", room=max(20, rect.right - x - 4))


def paint_legend(canvas: Canvas, board: FRect, keys: Sequence[Key]) -> None:
    """Side by side while they fit."""
    x, y = board.x + 4, board.y + 3
    for key in keys:
        width = min(_width(canvas, key), board.width - 8)
        if x + width > board.right - 4:
            x, y = board.x + 4, y + HEIGHT + 2
        canvas.stamp(_paint_key, FRect(x, y, width, HEIGHT), key)
        x += width + 4
