"""The ways that units are likely to take, and the squares that they can attack from."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from components.grid import DEBRIS, ESCAPE, STRUCTURE, WALKABLE, Plan, Size, Square
from game.ai.zobo.ground import FAR, NOWHERE, DistanceField, Ground, Squares, ground_for
from game.ai.zobo.sights import sights
from systems.zobo.board import GridUnit
from systems.zobo.geometry import Rows, body, squares_of, steps_apart, tile
from systems.zobo.observation import GridObservation
from systems.zobo.walking import track


def distances(rows: Rows, size: Size, goals: Squares) -> DistanceField:
    """How many moves it takes a body of this size to stand on one of the goals, by the terrain alone."""
    return ground_for(rows, body((0, 0), size), WALKABLE, NOWHERE, NOWHERE).distances(goals)


@lru_cache(maxsize=8)
def exits(rows: Rows) -> Squares:
    return frozenset(squares_of(rows, ESCAPE))


def way_to(ground: Ground, unit: GridUnit, goals: Squares) -> DistanceField:
    """The distances to some goals. Walls count as debris to one who is shut in and can break them."""
    field = ground.distances(goals)
    if unit.sheet.weapon.attack.reach.extreme and unit.at not in field:
        rows = tuple(row.replace(STRUCTURE, DEBRIS) for row in ground.rows)
        return ground_for(rows, ground.shape, ground.footing, ground.harmful, ground.things).distances(goals)
    return field


def downhill(field: DistanceField, at: Square) -> Square | None:
    """The next place on the best way to a goal."""
    ground, distance, best, least = field.ground, field[at], None, FAR
    for to in ground.beside[at] if distance else ():
        if (onward := field[to]) < distance and (cost := onward + ground.costs.get(to, 1)) < least:
            best, least = to, cost
    return best


def obstacles(unit: GridUnit, at: Square, field: DistanceField) -> list[Square]:
    """The squares of the first debris or thing on the best way to a goal, if the unit gets that far soon."""
    ground = field.ground
    if not field.is_dear(at):
        return []
    for _ in range(unit.sheet.max_moves + unit.sheet.weapon.attack.reach.range):
        if (to := downhill(field, at)) is None:
            break
        if to not in ground.open:
            squares = ground.covering(to)
            return [s for s in squares if s in ground.things or tile(ground.rows, s) not in ground.footing]
        at = to
    return []


def approach(ground: Ground, unit: GridUnit, targets: Squares, moves: int) -> list[Square]:
    """The likely track of a unit that walks until its weapon reaches one of the squares."""
    in_reach = sights(ground.rows, unit.sheet.size, unit.sheet.weapon.attack.reach)
    field, squares = ground.distances(targets), [unit.at]
    for _ in range(0 if unit.held else moves):
        at = squares[-1]
        if not targets.isdisjoint(in_reach[at]):
            break
        if (to := downhill(field, at)) is None or to not in ground.open:
            break
        squares.append(to)
    return squares


def carried(part: GridUnit, owners_track: list[Square]) -> list[Square]:
    dx, dy = part.at[0] - owners_track[0][0], part.at[1] - owners_track[0][1]
    return [(x + dx, y + dy) for x, y in owners_track]


def planned_track(seen: GridObservation, unit: GridUnit, plans: Mapping[str, Plan] = {}) -> list[Square]:
    """Where its plan takes a unit: the one in `plans`, or else its own. A part goes where its owner does."""
    if owner := unit.sheet.part_of:
        return carried(unit, planned_track(seen, seen.units[owner], plans))
    plan = plans.get(unit.id, unit.queue.plan)
    return track(seen.terrain.rows, unit, plan.steps) if plan else [unit.pos.at]


def nearby(units: Iterable[GridUnit], at: Square, most: int) -> list[GridUnit]:
    """The `most` nearest, in setup order. A crowd's far side is not worth the time it takes to weigh."""
    everyone = list(units)
    if len(everyone) <= most:
        return everyone
    kept = set(sorted(everyone, key=lambda unit: steps_apart(unit.pos.at, at))[:most])
    return [unit for unit in everyone if unit in kept]
