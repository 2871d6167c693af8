"""Finds room on a map as it fills. A set of squares is an integer, so a body is tried everywhere at once."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from components.grid import DEBRIS, GAPS, STRUCTURE, WALKABLE, Size, Square
from components.units import Side
from systems.zobo.geometry import routes, squares_of, standing_room

# The bits of a row: more than a zone that starts at the map's far edge can reach.
STRIDE = 200


def _block(at: Square, size: Size) -> int:
    row = (1 << size[0]) - 1 << at[0]
    return sum(row << STRIDE * y for y in range(at[1], at[1] + size[1]))


def _set_of(squares: Iterable[Square]) -> int:
    return sum(1 << x + STRIDE * y for x, y in squares)


def _fitting(squares: int, size: Size) -> int:
    """Where a body's top left can be, with all of it on these squares."""
    for step, length in zip((1, STRIDE), size, strict=True):
        for _ in range(length - 1):
            squares &= squares >> step
    return squares


def _bits(squares: int) -> str:
    return f"{squares:b}"[::-1]


def listed(squares: int) -> list[Square]:
    """In reading order."""
    return [(found.start() % STRIDE, found.start() // STRIDE) for found in re.finditer("1", _bits(squares))]


class FreeSpace:
    def __init__(self, rows: tuple[str, ...], hazards: Iterable[Square]) -> None:
        self._rows = rows
        self._floor, self._hazards = _set_of(squares_of(rows, WALKABLE)), _set_of(hazards)
        self._closed = {"player": 0, "enemy": 0}
        # From each start: the bits that have been walked to, and the rest of the walk.
        self._walks: dict[Square, tuple[list[int], Iterator[int]]] = {}

    def floor_in(self, at: Square, size: Size) -> int:
        """Without the hazards, unless it is all hazards."""
        floor = self._floor & _block(at, size)
        return floor & ~self._hazards or floor

    def add_player(self, at: Square, fills: bool) -> None:
        for side in ("enemy", "player") if fills else ("enemy",):
            self._closed[side] |= _block(at, (1, 1))

    def add_monster(self, at: Square, size: Size) -> None:
        for side in self._closed:
            self._closed[side] |= _block(at, size)

    def nearest(self, start: Square, side: Side, size: Size, comes_later: bool) -> Square | None:
        """The closest square where a body fits: by walking if possible, else through walls."""
        free = self._floor if comes_later else self._floor & ~self._closed[side]
        fits = _fitting(free & ~self._hazards, size) or _fitting(free, size)
        if not fits:
            return None
        if start not in self._walks:
            walked: list[int] = []
            self._walks[start] = walked, self._outward(start, walked)
        bits = _bits(fits).ljust(STRIDE * len(self._rows), "0")
        bit = next(bit for bit in chain(*self._walks[start]) if bits[bit] == "1")
        return bit % STRIDE, bit // STRIDE

    def _outward(self, start: Square, walked: list[int]) -> Iterator[int]:
        for passable in (WALKABLE, WALKABLE + GAPS + DEBRIS + STRUCTURE):
            for (x, y), _ in routes(start, standing_room(self._rows, (1, 1), passable)):
                walked.append(x + STRIDE * y)
                yield walked[-1]
