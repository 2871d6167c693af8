"""Whether anything that a condition reads may have changed since the turn's orders were given."""

from components.effects import Condition
from components.grid import ESCAPE
from systems.objectives.conditions import Above, AfterTurn, Below, ByTurn, Cleared, Counters, Fallen, Standing
from systems.objectives.deadline import OutOfTime
from systems.zobo.bounds.state import Field, UnitBounds
from systems.zobo.conditions import Escaped, Inside

# Exactly these classes: any other may change at any time.
KNOWN_CONDITIONS = frozenset(
    {Above, AfterTurn, Below, ByTurn, Cleared, Counters, Escaped, Fallen, Inside, OutOfTime, Standing}
)


def _may_be_out(unit: UnitBounds) -> bool:
    return unit.may_be_dead or unit.dead or unit.has_wavered or min(unit.lowest, unit.hp.least) <= 0


def may_change(field: Field, condition: Condition) -> bool:
    if type(condition) not in KNOWN_CONDITIONS:
        return True
    match condition:
        case ByTurn():
            return False
        case AfterTurn():
            return field.is_closing and condition.value == field.board.clock.turn
        case Counters():
            return any(name in field.counted for name, _ in condition.value)
    if field.has_spawned or (field.is_closing and any(ESCAPE in row for row in field.most_walls)):
        return True
    units = {unit.id: unit for unit in field.units}
    match condition:
        case Cleared():
            return all(_may_be_out(unit) or unit.minds != {"ok"} for unit in field.monsters)
        case Fallen() | Standing():
            return any(_may_be_out(units[name]) for name in condition.value if name in units)
        case Below():
            return any(_may_cross(units[name], percent) for name, percent in condition.value if name in units)
        case Inside() if condition.turns:
            return field.is_closing
        case Inside():
            zone = frozenset(field.board.rules.zone(condition.zone))
            near = (
                u for u in field.units if condition.who in (u.side, u.id) and not zone.isdisjoint(u.trail)
            )
            return any(_may_be_out(unit) or not unit.trail <= zone for unit in near)
    return False


def _may_cross(unit: UnitBounds, percent: int) -> bool:
    least, most = min(unit.lowest, unit.hp.least), max(unit.highest, unit.hp.most)
    return least * 100 <= percent * unit.grid_unit.health.maximum < most * 100
