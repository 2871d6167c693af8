"""Ways to say where a picture's squares are, and the map that then fits on it."""

import re
from math import floor
from typing import NamedTuple

from components.grid import Size
from game.scenario.zobo.models import MAX_SIDE

Pixels = tuple[float, float]
# A square at the picture's edge counts if no more than this share of it is cut off.
_CUT = 0.4
# How far off a hand may be, as shares of a square: in its size, and in its corner.
_SIZE_SLIP, _CORNER_SLIP = 0.015, 0.06
_USUAL_COUNT, _LEAST_SQUARE, _MOST_SQUARE = 20, 1, 16_000


class Lining(NamedTuple):
    """In the picture's pixels."""

    square: Pixels
    offset: Pixels
    size: Size
    # The corner of any square, which stays where it is when the squares grow.
    pin: Pixels


def fitted(picture: Size, square: Pixels, pin: Pixels) -> Lining:
    """As many squares as the picture holds."""
    across, down = (max(_LEAST_SQUARE, min(_MOST_SQUARE, side)) for side in square)
    x, y = ((at + _CUT * side) % side - _CUT * side for at, side in zip(pin, (across, down), strict=True))
    columns, rows = (
        max(1, min(MAX_SIDE, floor(room + _CUT)))
        for room in ((picture[0] - x) / across, (picture[1] - y) / down)
    )
    return Lining((across, down), (x, y), (columns, rows), pin)


def counted(picture: Size, size: Size) -> Lining:
    return Lining((picture[0] / size[0], picture[1] / size[1]), (0, 0), size, (0, 0))


def guessed(picture: Size, name: str) -> Lining:
    """Maps are often named with their squares, as in crypt-22x30.jpg."""
    for found in re.finditer(r"(?<!\d)([1-9]\d{0,2}) ?[x×X] ?([1-9]\d{0,2})(?!\d)", name):
        for columns, rows in ((int(found[1]), int(found[2])), (int(found[2]), int(found[1]))):
            is_square = abs(picture[0] / columns / (picture[1] / rows) - 1) < 0.03
            if is_square and max(columns, rows) <= MAX_SIDE:
                return counted(picture, (columns, rows))
    side = max(picture) / _USUAL_COUNT
    return fitted(picture, (side, side), (0, 0))


def dragged(picture: Size, start: Pixels, end: Pixels, count: int) -> Lining:
    """From one corner to another, `count` squares along. Nearly an exact fit is taken for one."""
    side = max(abs(end[0] - start[0]), abs(end[1] - start[1])) / count
    lining = fitted(picture, (side, side), start)
    exact = counted(picture, lining.size)
    is_near = all(
        abs(whole / side - 1) < _SIZE_SLIP and abs(at / whole - round(at / whole)) < _CORNER_SLIP
        for whole, at in zip(exact.square, start, strict=True)
    )
    return exact if is_near and abs(exact.square[0] - exact.square[1]) < 0.5 else lining


def nudged(picture: Size, lining: Lining, shift: Pixels = (0, 0), growth: float = 0) -> Lining:
    (across, down), (x, y) = lining.square, lining.pin
    return fitted(picture, (across + growth, down + growth * down / across), (x + shift[0], y + shift[1]))
