"""Whom an attack may take, and whom it surely does. The counterpart of `targeting`."""

from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from components.grid import Attack, Direction, Reach, Size, Square
from systems.core.pauses import may_pause
from systems.zobo.bounds.state import Field, UnitBounds
from systems.zobo.geometry import DIRECTIONS, LINES, SOLID, Rows, body, covered, steps_apart, tile
from systems.zobo.targeting import target_limit

_FAR = 10**6
# An attack from more squares than this is not sure of anything.
_MOST_ORIGINS = 4


class Aim(NamedTuple):
    """Each with its doubt. A unit's leaves out that it may be dead."""

    units: dict[UnitBounds, str]
    walls: dict[Square, str]


class _Candidate(NamedTuple):
    unit: UnitBounds
    doubt: str
    # Its best and its worst place in the order in which a limited attack takes its targets.
    first: tuple[int, int, int]
    last: tuple[int, int, int]


def _may_take(attacker: UnitBounds, attack: Attack, unit: UnitBounds) -> set[bool]:
    """Whether the attack takes such a unit, in each state of mind that the two may be in."""
    if unit is attacker or unit.dead:
        return {False}
    if unit.side != attacker.side or unit.side == "neutral" or attack.reach.friendly_fire:
        return {True}
    frenzied = [mind == "insane" and attacker.sheet.madness == "frenzy" for mind in attacker.minds]
    may_cure = unit.side == "player" and attack.color == "white"
    return {wild or (may_cure and mind == "insane") for wild in frenzied for mind in unit.minds}


def _walls(field: Field, squares: Collection[Square]) -> list[Square]:
    return [at for at in squares if tile(field.most_walls, at) in SOLID]


@lru_cache(maxsize=2048)
def _zone(
    rows: Rows, walls: Rows, places: frozenset[Square], size: Size, reach: Reach, ways: tuple[Direction, ...]
) -> tuple[frozenset[Square], list[Square]]:
    may_pause()
    zone = frozenset[Square]().union(*(covered(rows, at, size, way, reach) for at in places for way in ways))
    return zone, [at for at in zone if tile(walls, at) in SOLID]


def zone_of(
    field: Field, attacker: UnitBounds, attack: Attack, places: frozenset[Square],
    ways: tuple[Direction, ...] = DIRECTIONS,
) -> frozenset[Square]:  # fmt: skip
    """Every square that an attack from one of some places may cover."""
    return _zone(field.fewest_walls, field.most_walls, places, attacker.sheet.size, attack.reach, ways)[0]


def aim_anywhere(
    field: Field, attacker: UnitBounds, attack: Attack, places: frozenset[Square],
    doubt: str, ways: tuple[Direction, ...] = DIRECTIONS,
) -> Aim:  # fmt: skip
    """Quicker than `aim`, for an attack that is sure of nothing."""
    field.work += len(places)
    zone, walls = _zone(field.fewest_walls, field.most_walls, places, attacker.sheet.size, attack.reach, ways)
    near = (unit for unit in field.units if not zone.isdisjoint(unit.cover))
    return Aim(
        {unit: doubt for unit in near if True in _may_take(attacker, attack, unit)},
        dict.fromkeys(walls, doubt),
    )


def aim(field: Field, attacker: UnitBounds, attack: Attack, directions: Sequence[Direction]) -> Aim:
    elsewhere = attacker.place_doubt(field.step)
    if len(directions) > 1:
        elsewhere = f"{attacker.name} may aim it another way"
    if len(attacker.places) > _MOST_ORIGINS:
        return aim_anywhere(field, attacker, attack, attacker.places, elsewhere, tuple(directions))
    aims = [_aim(field, attacker, attack, at, way) for at in sorted(attacker.places) for way in directions]
    units, walls = {}, {}
    for unit in field.units:
        if any(unit in one.units for one in aims):
            doubts = [one.units.get(unit, elsewhere) for one in aims]
            units[unit] = elsewhere if elsewhere in doubts else max(doubts)
    for at in {at for one in aims for at in one.walls}:
        walls[at] = max(one.walls.get(at, elsewhere) for one in aims)
    return Aim(units, walls)


def _aim(field: Field, attacker: UnitBounds, attack: Attack, at: Square, direction: Direction) -> Aim:
    reach, is_player = attack.reach, attacker.side == "player"
    wide, narrow = (
        frozenset(covered(rows, at, attacker.sheet.size, direction, reach))
        for rows in (field.fewest_walls, field.most_walls)
    )

    def distance(squares: Iterable[Square]) -> int:
        return min((steps_apart(at, square) if is_player else 0 for square in squares), default=_FAR)

    candidates = []
    for unit in field.units:
        if not wide.isdisjoint(unit.cover) and True in (takes := _may_take(attacker, attack, unit)):
            bodies, farthest, doubt = [body(place, unit.sheet.size) for place in unit.places], _FAR, ""
            if not any(map(narrow.isdisjoint, bodies)):
                farthest = max(distance(narrow.intersection(squares)) for squares in bodies)
            if any(map(wide.isdisjoint, bodies)):
                doubt = unit.place_doubt(field.step)
            elif farthest == _FAR:
                doubt = "the terrain may be in the way"
            elif False in takes:
                doubt = f"it depends on whether {unit.name} is insane"
            entity = unit.grid_unit.entity
            first = distance(wide & unit.cover), unit.since.least, entity
            candidates.append(_Candidate(unit, doubt, first, (farthest, unit.since.most, entity)))
    limit = target_limit(attacker.grid_unit, reach) or _FAR
    sure = [one for one in candidates if not (one.doubt or one.unit.may_be_dead)]
    units = {}
    for one in candidates:
        if sum(other.last < one.first for other in sure) < limit:
            rivals = [other for other in candidates if other is not one and other.first < one.last]
            units[one.unit] = one.doubt or (_instead(rivals) if len(rivals) >= limit else "")
    walls = {}
    for wall in _walls(field, wide):
        stops = limit if is_player and reach.shape in LINES else _FAR
        far = steps_apart(at, wall)
        if sum(one.last[0] < far for one in sure) < stops:
            rivals = [one for one in candidates if one.first[0] < far]
            stands = wall in narrow and tile(field.fewest_walls, wall) in SOLID
            doubt = "" if stands else "the terrain may have changed"
            walls[wall] = _instead(rivals) if len(rivals) >= stops else doubt
    return Aim(units, walls)


def _instead(rivals: Sequence[_Candidate]) -> str:
    rival = max(rivals, key=lambda one: bool(one.doubt or one.unit.may_be_dead))
    return f"{rival.unit.name} may be in the way"
