"""Squares and sets of them, as a file being edited has them."""

from collections.abc import Collection
from typing import Any

from components.grid import Size, Square
from game.scenario.zobo.models import MAX_SIDE
from systems.zobo.geometry import Rows, body, routes, tile


def pair(value: Any, least: int = 0) -> Square | None:
    if isinstance(value, list) and len(value) == 2 and all(type(n) is int for n in value):
        x, y = (max(least, min(MAX_SIDE, n)) for n in value)
        return x, y
    return None


def shifted(at: Square, by: Square) -> Square:
    return at[0] + by[0], at[1] + by[1]


def offset(start: Square, end: Square) -> Square:
    return end[0] - start[0], end[1] - start[1]


def within(rows: Rows, at: Square, size: Size = (1, 1)) -> Square:
    return max(0, min(at[0], len(rows[0]) - size[0])), max(0, min(at[1], len(rows) - size[1]))


def bounds(squares: Collection[Square]) -> tuple[Square, Size]:
    """The top left and the size of the least rectangle that holds some squares."""
    across, down = [x for x, _ in squares], [y for _, y in squares]
    return (min(across), min(down)), (max(across) - min(across) + 1, max(down) - min(down) + 1)


def box(corner: Square, other: Square) -> tuple[Square, ...]:
    return body(*bounds((corner, other)))


def patch(signs: Rows, start: Square) -> list[Square]:
    """A square, and all that join it through the same tile."""
    return [at for at, _ in routes(start, lambda at: tile(signs, at) == tile(signs, start))]


def rectangle(at: Square, size: Size) -> dict[str, Any]:
    """As a file writes one."""
    return {"at": list(at)} | ({"size": list(size)} if size != (1, 1) else {})
