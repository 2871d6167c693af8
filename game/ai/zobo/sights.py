"""Tables of what an attack reaches from each square, and of where a body can be attacked from."""

from collections.abc import Mapping
from functools import lru_cache

from components.grid import BREAKABLE, FLOOR, Direction, Reach, Size, Square
from systems.zobo.geometry import DIRECTIONS, LINES, OPPOSITE, Rows, body, covered

# Squares, each with the ways to face for it.
Aims = Mapping[Square, tuple[Direction, ...]]
MOST_KEPT = 200
_CLEARED = str.maketrans(dict.fromkeys(BREAKABLE, FLOOR))


class Sights(dict[Square, Aims]):
    """By a body's place, filled in as it is asked: what it reaches, or `backwards`, what reaches it."""

    def __init__(self, rows: Rows, size: Size, reach: Reach, backwards: bool) -> None:
        self._rows, self._size, self._reach, self._backwards = rows, size, reach, backwards
        self._sets: dict[Square, frozenset[Square]] = {}

    def squares(self, at: Square) -> frozenset[Square]:
        """Without the ways to face. Two sets meet without hashing a square again."""
        if (found := self._sets.get(at)) is None:
            found = self._sets[at] = frozenset(self[at])
        return found

    def __missing__(self, at: Square) -> Aims:
        if len(self) > MOST_KEPT:
            self.clear()
            self._sets.clear()
        rows, reach, own = self._rows, self._reach, body(at, self._size)
        found: dict[Square, tuple[Direction, ...]] = {}
        for way in DIRECTIONS:
            if self._backwards:
                # Any shape can be turned about, so the squares that hit a target are those it could hit.
                squares = tuple(
                    [s for part in own for s in covered(rows, part, (1, 1), OPPOSITE[way], reach)]
                )
            else:
                squares = covered(rows, at, self._size, way, reach)
            for square in squares:
                if square not in own and way not in (ways := found.get(square, ())):
                    found[square] = (*ways, way)
        self[at] = found
        return found


_sights = lru_cache(maxsize=128)(Sights)


@lru_cache(maxsize=256)
def sights(rows: Rows, size: Size, reach: Reach, backwards: bool = False) -> Sights:
    if reach.shape not in LINES:
        # What can break stops no area, so one table serves however much of it has broken.
        rows = tuple(row.translate(_CLEARED) for row in rows)
    return _sights(rows, size, reach, backwards)


@lru_cache(maxsize=256)
def firing_squares(rows: Rows, size: Size, reach: Reach) -> Sights:
    """By the place of a target of this size: the squares from which one person's attack reaches it."""
    return sights(rows, size, reach, True)
