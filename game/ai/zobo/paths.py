"""Distances over the terrain, and the ways that units are likely to take."""

import heapq
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache

from components.grid import DEBRIS, ESCAPE, STRUCTURE, WALKABLE, Direction, Reach, Size, Square
from systems.zobo.board import GridUnit
from systems.zobo.geometry import (
    DIRECTIONS,
    Rows,
    ahead,
    body,
    covered,
    fits,
    open_ground,
    routes,
    squares_of,
    steps_apart,
    tile,
)

FAR = 999
# Breaking through debris counts as this many moves.
DIGGING = 4


@lru_cache(maxsize=32)
def _footing(rows: Rows, size: Size) -> dict[Square, int]:
    if size == (1, 1):
        return dict.fromkeys(squares_of(rows, WALKABLE), 1) | dict.fromkeys(squares_of(rows, DEBRIS), DIGGING)
    places = (at for at in squares_of(rows, WALKABLE + DEBRIS) if fits(rows, at, size, WALKABLE + DEBRIS))
    return {at: 1 if fits(rows, at, size) else DIGGING for at in places}


class _Field(Mapping[Square, int]):
    """Distances from some squares, worked out only as far as they are asked for."""

    def __init__(self, footing: Mapping[Square, int], starts: Iterable[Square]) -> None:
        self._footing = footing
        self._found = dict.fromkeys(sorted(starts), 0)
        # Ordered by the distance that each square passes on to its neighbours.
        self._frontier = sorted((footing.get(at, 1), at) for at in self._found)

    def _spread(self, until: Square | None) -> None:
        footing, found, frontier = self._footing, self._found, self._frontier
        while frontier and until not in found:
            distance, (x, y) = heapq.heappop(frontier)
            for square in (x, y - 1), (x, y + 1), (x - 1, y), (x + 1, y):
                if square in footing and square not in found:
                    found[square] = distance
                    heapq.heappush(frontier, (distance + footing[square], square))

    def __getitem__(self, square: Square) -> int:
        if square not in self._found and square in self._footing:
            self._spread(square)
        return self._found[square]

    def __iter__(self) -> Iterator[Square]:
        self._spread(None)
        return iter(self._found)

    def __len__(self) -> int:
        self._spread(None)
        return len(self._found)


def distances(rows: Rows, size: Size, goals: frozenset[Square]) -> Mapping[Square, int]:
    """How many moves it takes a body of this size to stand on one of the goals."""
    return (_on_a_large_map if len(rows) * len(rows[0]) > _LARGE_MAP else _on_a_small_map)(rows, size, goals)


def _distances(rows: Rows, size: Size, goals: frozenset[Square]) -> Mapping[Square, int]:
    footing = _footing(rows, size)
    anchors = {(x - dx, y - dy) for x, y in goals for dx, dy in body((0, 0), size)}
    return _Field(footing, (at for at in anchors if at in footing or at in goals))


# A field takes 100 bytes a square, which is a megabyte on the largest map, so fewer of those are kept.
_LARGE_MAP = 2500
_on_a_small_map, _on_a_large_map = lru_cache(maxsize=128)(_distances), lru_cache(maxsize=32)(_distances)


@lru_cache(maxsize=512)
def walks(rows: Rows, start: Square, most: int) -> Mapping[Square, int]:
    """The squares that one person can walk to, and in how many moves."""
    return {at: len(route) for at, route in routes(start, open_ground(rows, (1, 1)).__contains__, most)}


@lru_cache(maxsize=4096)
def firing_squares(rows: Rows, at: Square, size: Size, reach: Reach) -> tuple[Square, ...]:
    """The squares from which one person's attack reaches a body."""
    ground, own = open_ground(rows, (1, 1)), body(at, size)
    # Any shape can be turned about, so the squares that hit a target are those it could hit.
    found = (s for target in own for way in DIRECTIONS for s in covered(rows, target, (1, 1), way, reach))
    return tuple(square for square in dict.fromkeys(found) if square in ground and square not in own)


@lru_cache(maxsize=8)
def exits(rows: Rows) -> frozenset[Square]:
    return frozenset(squares_of(rows, ESCAPE))


def diggable(rows: Rows, unit: GridUnit, goals: frozenset[Square]) -> Rows:
    """The terrain to find a way over: walls count as debris to one who is shut in and can break them."""
    if unit.sheet.weapon.attack.reach.extreme and unit.at not in distances(rows, unit.sheet.size, goals):
        return tuple(row.replace(STRUCTURE, DEBRIS) for row in rows)
    return rows


def downhill(field: Mapping[Square, int], at: Square) -> Direction | None:
    direction = min(DIRECTIONS, key=lambda d: field.get(ahead(at, d), FAR))
    return direction if field.get(ahead(at, direction), FAR) < field.get(at, FAR) else None


def debris_in_the_way(rows: Rows, unit: GridUnit, at: Square, field: Mapping[Square, int]) -> list[Square]:
    """The first debris on the best way to a goal, if the unit gets that far soon."""
    for _ in range(unit.sheet.max_moves + unit.sheet.weapon.attack.reach.range):
        if (direction := downhill(field, at)) is None:
            break
        at = ahead(at, direction)
        if debris := [square for square in body(at, unit.sheet.size) if tile(rows, square) == DEBRIS]:
            return debris
    return []


def approach(rows: Rows, unit: GridUnit, targets: frozenset[Square], moves: int) -> list[Square]:
    """The likely track of a unit that walks until its weapon reaches one of the squares."""
    size, reach = unit.sheet.size, unit.sheet.weapon.attack.reach
    field, squares = distances(rows, size, targets), [unit.at]
    while len(squares) <= moves and not unit.held:
        at = squares[-1]
        direction = downhill(field, at)
        in_reach = any(not targets.isdisjoint(covered(rows, at, size, d, reach)) for d in DIRECTIONS)
        if in_reach or direction is None or ahead(at, direction) not in open_ground(rows, size):
            break
        squares.append(ahead(at, direction))
    return squares


def nearby(units: Iterable[GridUnit], at: Square, most: int) -> list[GridUnit]:
    """The `most` nearest, in setup order. A crowd's far side is not worth the time it takes to weigh."""
    everyone = list(units)
    kept = {unit.id for unit in sorted(everyone, key=lambda unit: steps_apart(unit.at, at))[:most]}
    return [unit for unit in everyone if unit.id in kept]
