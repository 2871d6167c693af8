"""Where a push or a pull may leave a unit."""

from components.grid import GAPS, Attack, Direction, Square
from systems.zobo.bounds.limits import Unmodelled
from systems.zobo.bounds.movers import Crash, add_route
from systems.zobo.bounds.sizes import Task
from systems.zobo.bounds.state import Field, Room, Routes, Span, UnitBounds
from systems.zobo.geometry import DIRECTIONS, OPPOSITE, ahead, facing, gaps, tile
from systems.zobo.moving_effects import Shove

# With more pairs of squares than this, a shove is taken to go any way.
_MOST_PAIRS = 64


def shove(field: Field, task: Task, unit: UnitBounds, amount: Span, doubt: str) -> tuple[bool, Crash | None]:
    """Returns whether it may have moved, and how it may be stopped short if that has an impact."""
    source, effect, board = task.source, task.effect, field.board
    assert isinstance(effect, Shove)
    if not unit.sheet.pushable or (unit is source and not (task.tile or effect.direction)):
        return False, None
    is_whole = unit.sheet.size == (1, 1) and not unit.sheet.part_of and unit.id not in board.parts
    if task.tile or not is_whole or (field.is_moving and board.has_live_tiles):
        raise Unmodelled(task.label if task.tile else f"a {effect.do} on {unit.name}")
    room, routes = (
        Room(field, unit, field.units, unit.sheet.footing + GAPS),
        dict(unit.routes) if doubt else Routes(),
    )
    is_vague, footing = len(source.places) * len(unit.places) > _MOST_PAIRS, unit.sheet.footing
    stops: set[tuple[Square, Direction]] = set()
    may_pass = False
    for (at, on_course), moves in unit.routes.items():
        shoves = {(way, Span(0, amount.most)) for way in DIRECTIONS if is_vague}
        for origin in () if is_vague else source.places:
            offset = gaps(origin, source.sheet.size, at, (1, 1))
            far = amount.most if effect.away and offset != (0, 0) else max(0, max(map(abs, offset)) - 1)
            way = facing(*offset) if effect.away else OPPOSITE[facing(*offset)]
            shoves.add((way, Span(min(far, amount.least), min(far, amount.most))))
        for way, length in {(effect.direction, amount)} if effect.direction else shoves:
            field.work += 1
            for gone in range(length.most + 1):
                here = ahead(at, way, gone)
                is_open, why = room.at(ahead(here, way))
                may_sink = gone > 0 and tile(field.most_walls, here) not in footing and field.has_gaps
                if why or may_sink or gone >= length.least:
                    add_route(routes, here, moves, on_course and not gone)
                if may_sink and tile(field.fewest_walls, here) not in footing:
                    may_pass = True
                    break
                may_pass |= may_sink or gone >= length.least
                if why and gone < length.most:
                    stops.add((here, way))
                if not is_open:
                    break
    crash = None
    if stops and effect.impact:
        unsure = (
            f"{unit.name} may not be stopped there" if may_pass or len(stops) > 1 or len(routes) > 1 else ""
        )
        crash = Crash(
            unit, stops, Attack("Impact", effect.color, effect.impact), source, True, doubt or unsure
        )
    if routes == unit.routes and len(routes) == 1:
        return False, crash
    unit.go(routes, field.stamp)
    unit.unmoved |= unit.places
    if len(unit.places) > 1 or unit.tells:
        unit.displaced = unit.displaced or f"{source.name} may {effect.do} {unit.name} first"
    return True, crash
