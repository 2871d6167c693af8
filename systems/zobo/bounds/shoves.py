"""Where a push or a pull may leave a unit."""

from components.grid import GAPS, Attack, Direction, Square
from systems.effects.resolver import is_for_group
from systems.zobo.bounds.movers import Crash, add_route
from systems.zobo.bounds.obstacles import Obstacles
from systems.zobo.bounds.sizes import EffectTask
from systems.zobo.bounds.state import Field, Routes, Span, UnitBounds
from systems.zobo.geometry import DIRECTIONS, OPPOSITE, ahead, body, facing, gaps, tile
from systems.zobo.moving_effects import Shove

# With more pairs of squares than this, a shove is taken to go any way.
_MOST_PAIRS = 64


def shoved(field: Field, target: UnitBounds) -> UnitBounds:
    """A part moves only with its owner."""
    return next((unit for unit in field.units if unit.id == target.sheet.part_of), target)


def _courses(task: EffectTask, unit: UnitBounds, at: Square, amount: Span) -> set[tuple[Direction, Span]]:
    """Which ways a unit on a square may be sent, and how far."""
    source, effect = task.source, task.effect
    assert isinstance(effect, Shove)
    origins, size = (task.tile, (1, 1)) if task.tile else (source.places, source.sheet.size)
    if task.tile and not is_for_group(effect):
        origins = task.tile.intersection(body(at, unit.sheet.size))
    if effect.direction:
        return {(effect.direction, amount)} if origins else set()
    if len(origins) > 1 and len(origins) * len(unit.places) > _MOST_PAIRS:
        return {(way, Span(0, amount.most)) for way in DIRECTIONS}
    courses = set()
    for origin in origins:
        offset = gaps(origin, size, at, unit.sheet.size)
        if task.tile and offset == (0, 0):
            courses |= {(way if effect.away else OPPOSITE[way], amount) for way in unit.headings}
            continue
        # A tile can pull a unit all the way onto itself.
        apart = max(0, max(map(abs, offset)) - (0 if task.tile else 1))
        far = amount.most if effect.away and offset != (0, 0) else apart
        way = facing(*offset) if effect.away else OPPOSITE[facing(*offset)]
        courses.add((way, Span(min(far, amount.least), min(far, amount.most))))
    return courses


def shove(
    field: Field, task: EffectTask, target: UnitBounds, amount: Span, doubt: str
) -> tuple[set[Square], Crash | None]:
    """Returns where it may have been moved to, and how it may be stopped short if that has an impact."""
    source, effect, board = task.source, task.effect, field.board
    assert isinstance(effect, Shove)
    if not target.sheet.pushable or (target is source and not (task.has_no_user or effect.direction)):
        return set(), None
    unit = shoved(field, target)
    is_whole = target.sheet.size == (1, 1) and unit is target and unit.id not in board.parts
    if task.tile or not is_whole or (field.is_moving and board.has_live_tiles):
        field.lose_track(task.label if task.tile else f"a {effect.do} on {target.name}")
    doubt, footing, parts = doubt or field.lost, unit.sheet.footing, field.parts_of(unit)
    room = Obstacles(field, unit, [other for other in field.units if other not in parts], footing + GAPS)
    routes, ends = dict(unit.routes) if doubt else Routes(), set()
    stops: set[tuple[Square, Direction]] = set()
    may_pass = False
    dx, dy = parts.get(target, (0, 0))
    for (at, on_course), moves in unit.routes.items():
        for way, length in _courses(task, target, (at[0] + dx, at[1] + dy), amount):
            field.work += 1
            for gone in range(length.most + 1):
                here = ahead(at, way, gone)
                is_open, why = room.at(ahead(here, way))
                # Any square of a large body may be stopped, or sink.
                why = why if is_whole else field.lost
                may_sink = gone > 0 and tile(field.most_walls, here) not in footing
                may_sink = may_sink and (field.has_gaps or here in field.laid)
                if why or may_sink or gone >= length.least:
                    add_route(routes, here, moves, on_course and not gone)
                    ends |= {here} if gone else set()
                if may_sink and is_whole and tile(field.fewest_walls, here) not in footing:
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
        return set(), crash
    unit.go(routes, field.stamp)
    unit.unmoved |= unit.places
    if len(unit.places) > 1 or unit.tells:
        unit.displaced = unit.displaced or f"{source.name} may {effect.do} {unit.name} first"
    field.carry_parts(unit, field.stamp)
    return ends, crash
