"""Where an object is: its outline in the board's pixels, and the squares that it covers."""

import math

from pytiled_parser.tiled_object import Ellipse, Polygon

from components.grid import Square
from game.edit.tiled.model import Level, Map, Thing

Point = tuple[float, float]
_ELLIPSE_SIDES = 48


def size_of(thing: Thing) -> Point:
    width, height = thing.shape.size
    if thing.stamp and not (width and height):
        tile, tileset = thing.stamp.tile, thing.stamp.sheet.tileset
        return (tile.width, tile.height) if tile and tile.image else (tileset.tile_width, tileset.tile_height)
    return width, height


def outline(board: Map, level: Level, thing: Thing) -> list[Point]:
    shape, (width, height) = thing.shape, size_of(thing)
    points: list[Point] = [(0, 0), (width, 0), (width, height), (0, height)]
    if isinstance(shape, Polygon):
        points = [(x, y) for x, y in shape.points]
    elif isinstance(shape, Ellipse):
        angles = (math.tau * side / _ELLIPSE_SIDES for side in range(_ELLIPSE_SIDES))
        points = [(width * (1 + math.cos(angle)) / 2, height * (1 + math.sin(angle)) / 2) for angle in angles]
    elif thing.stamp:
        across, down = _anchor(thing.stamp.sheet.tileset.alignment)
        points = [(x - across * width, y - down * height) for x, y in points]
    cos, sin = math.cos(turn := math.radians(shape.rotation)), math.sin(turn)
    left, top = (at + shift for at, shift in zip(shape.coordinates, board.shift(level), strict=True))
    return [(left + x * cos - y * sin, top + x * sin + y * cos) for x, y in points]


def _anchor(alignment: str | None) -> Point:
    """How far across and down a tile object its own position is."""
    word = "bottomleft" if alignment in (None, "unspecified") else str(alignment)
    across = 0 if "left" in word else 1 if "right" in word else 0.5
    return across, 0 if "top" in word else 1 if "bottom" in word else 0.5


def in_squares(board: Map, points: list[Point]) -> list[Point]:
    # Rounded, so that a quarter turn leaves an edge exactly where it was.
    return [(round(x / board.cell[0], 6), round(y / board.cell[1], 6)) for x, y in points]


def bounds(points: list[Point]) -> tuple[float, float, float, float]:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def middle(points: list[Point]) -> Square:
    left, top, right, bottom = bounds(points)
    return math.floor((left + right) / 2), math.floor((top + bottom) / 2)


def covered(board: Map, points: list[Point]) -> list[Square]:
    """The map's squares whose centres are inside an outline, or else the one under its middle."""
    squares: list[Square] = []
    (_, top, _, bottom), edges = bounds(points), list(zip(points, points[1:] + points[:1], strict=True))
    for row in range(max(0, math.floor(top)), min(board.size[1], math.ceil(bottom))):
        y = row + 0.5
        cuts = sorted(a + (y - b) * (c - a) / (d - b) for (a, b), (c, d) in edges if (b <= y) != (d <= y))
        for start, end in zip(cuts[::2], cuts[1::2], strict=True):
            columns = range(max(0, math.ceil(start - 0.5)), min(board.size[0], math.ceil(end - 0.5)))
            squares += [(column, row) for column in columns]
    return squares or [square for square in [middle(points)] if board.holds(square)]
