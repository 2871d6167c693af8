"""Distances over the terrain, and where a plan takes a unit."""

import heapq
from collections.abc import Container, Iterable, Mapping
from functools import lru_cache

from components.grid import DEBRIS, STRUCTURE, Action, Direction, Size, Square
from systems.zobo.geometry import (
    DIRECTIONS,
    OUTSIDE,
    VECTORS,
    WALKABLE,
    Rows,
    ahead,
    body,
    covered,
    fits,
    squares_of,
    tile,
)
from systems.zobo.legality import ability_of, is_move
from systems.zobo.picture import Piece

FAR = 999
# Breaking through debris counts as this many moves.
DIGGING = 4


@lru_cache(maxsize=32)
def _footing(rows: Rows, size: Size) -> dict[Square, int]:
    places = (at for at in squares_of(rows, WALKABLE + DEBRIS) if fits(rows, at, size, WALKABLE + DEBRIS))
    return {at: 1 if fits(rows, at, size) else DIGGING for at in places}


@lru_cache(maxsize=32)
def open_ground(rows: Rows, size: Size) -> frozenset[Square]:
    return frozenset(at for at, cost in _footing(rows, size).items() if cost == 1)


@lru_cache(maxsize=64)
def distances(rows: Rows, size: Size, goals: frozenset[Square]) -> Mapping[Square, int]:
    """How many moves it takes a body of this size to stand on one of the goals."""
    footing = _footing(rows, size)
    found: dict[Square, int] = {}
    anchors = {(x - dx, y - dy) for x, y in goals for dx, dy in body((0, 0), size)}
    frontier = sorted((0, at) for at in anchors if at in footing or at in goals)
    while frontier:
        distance, at = heapq.heappop(frontier)
        if at not in found:
            found[at] = distance
            for dx, dy in VECTORS.values():
                square = at[0] + dx, at[1] + dy
                if square in footing and square not in found:
                    heapq.heappush(frontier, (distance + footing.get(at, 1), square))
    return found


def downhill(field: Mapping[Square, int], at: Square) -> Direction | None:
    direction = min(DIRECTIONS, key=lambda d: field.get(ahead(at, d), FAR))
    return direction if field.get(ahead(at, direction), FAR) < field.get(at, FAR) else None


def debris_in_the_way(rows: Rows, piece: Piece, field: Mapping[Square, int]) -> list[Square]:
    """The first debris on the best way to a goal, if the unit gets that far soon."""
    at = piece.at
    for _ in range(piece.sheet.max_moves + piece.sheet.weapon.attack.reach.range):
        if (direction := downhill(field, at)) is None:
            break
        at = ahead(at, direction)
        if debris := [square for square in body(at, piece.sheet.size) if tile(rows, square) == DEBRIS]:
            return debris
    return []


def after_move(rows: Rows, piece: Piece, at: Square, action: Action, taken: Container[Square] = ()) -> Square:
    """Where a move ends if only the terrain and the `taken` squares are in the way."""
    assert action.direction
    move = ability_of(piece.sheet, action) if action.kind == "use" else None
    ground, landing = open_ground(rows, piece.sheet.size), at
    for distance in range(1, (move.distance if move else 1) + 1):
        square = ahead(at, action.direction, distance)
        if square in ground and square not in taken:
            landing = square
        elif not (move and move.leap) or tile(rows, square) in STRUCTURE + OUTSIDE:
            break
    return landing


def track(rows: Rows, piece: Piece, steps: Iterable[Action]) -> list[Square]:
    """Where a unit stands at the start and after each step."""
    squares = [piece.at]
    for action in steps:
        squares.append(
            after_move(rows, piece, squares[-1], action) if is_move(piece.sheet, action) else squares[-1]
        )
    return squares


def at_step(squares: list[Square], step: int) -> Square:
    return squares[min(step, len(squares) - 1)]


def approach(rows: Rows, piece: Piece, quarry: frozenset[Square], moves: int) -> list[Square]:
    """The likely track of a unit that walks until its weapon reaches one of the squares."""
    size, reach = piece.sheet.size, piece.sheet.weapon.attack.reach
    field, squares = distances(rows, size, quarry), [piece.at]
    while len(squares) <= moves and not piece.held:
        at = squares[-1]
        direction = downhill(field, at)
        in_reach = any(not quarry.isdisjoint(covered(rows, at, size, d, reach)) for d in DIRECTIONS)
        if in_reach or direction is None or ahead(at, direction) not in open_ground(rows, size):
            break
        squares.append(ahead(at, direction))
    return squares
