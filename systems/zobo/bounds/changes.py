"""Effects that the bounds follow only loosely, once nothing more is certain: they add to what may be."""

from collections.abc import Iterable

from components.grid import WALKABLE, GridSheet, Square
from systems.core.spawning import spawn, template_of
from systems.core.world import World
from systems.zobo.board import Board
from systems.zobo.bounds.sizes import EffectTask
from systems.zobo.bounds.state import Field, UnitBounds
from systems.zobo.effects import LayTile, SpawnOnGrid
from systems.zobo.geometry import around, distances_from, open_ground, squares_of, standing_room
from systems.zobo.moving_effects import Teleport
from systems.zobo.terrain import tile_named

# So many newcomers of a kind stand for any number.
_MOST_NEWCOMERS = 6


def squares_that_may_be(field: Field, name: str) -> set[Square]:
    tile = tile_named(field.board.terrain, name)
    laid = (at for at, tiles in field.laid.items() if tile in tiles)
    return {*squares_of(field.board.terrain.signs, tile.mark), *laid}


def _own_squares(task: EffectTask, unit: UnitBounds) -> frozenset[Square]:
    return task.tile if task.tile and task.effect.on == "self" and not task.effect.units else unit.cover


def lay(field: Field, task: EffectTask, units: Iterable[UnitBounds]) -> None:
    effect, board = task.effect, field.board
    assert isinstance(effect, LayTile)
    own = {at for unit in units for at in _own_squares(task, unit)}
    squares = {near for at in own for near in around(board.terrain.rows, (at,), effect.radius)}
    if effect.zone:
        squares = set(board.rules.zone(effect.zone))
    if effect.replaces:
        replaced = squares_that_may_be(field, effect.replaces)
        squares = squares & replaced if effect.zone or effect.radius else replaced
    field.may_lay(squares, tile_named(board.terrain, effect.tile))


def teleport(field: Field, task: EffectTask, unit: UnitBounds) -> set[Square]:
    """Returns the squares whose tiles it may set off."""
    effect = task.effect
    assert isinstance(effect, Teleport)
    ends = (
        set(field.board.rules.zone(effect.zone)) if effect.zone else squares_that_may_be(field, effect.tile)
    )
    ends &= open_ground(field.fewest_walls, unit.sheet.size, unit.sheet.footing) | unit.cover
    if unit.sheet.part_of:
        return set()
    field.may_put(unit, ends, task.label)
    return ends


def swap(field: Field, task: EffectTask, unit: UnitBounds) -> bool:
    """Returns whether the two may have changed places."""
    user = task.source
    if user is unit or user.sheet.size != unit.sheet.size or user.sheet.part_of or unit.sheet.part_of:
        return False
    here, there = user.places, unit.places
    field.may_put(user, there, task.label)
    field.may_put(unit, here, task.label)
    return True


def _room_near(field: Field, starts: Iterable[Square], sheet: GridSheet, needed: int) -> set[Square]:
    """The squares that could be among the nearest free ones."""
    everywhere = open_ground(field.fewest_walls, sheet.size, sheet.footing)
    if sheet.size != (1, 1) or field.laid:
        return set(everywhere)
    taken = {at for unit in field.living() for at in unit.cover}
    found: set[Square] = set()
    for start in starts:
        walk = distances_from([start], standing_room(field.most_walls, (1, 1), WALKABLE))
        free = (far for at, far in walk if at not in taken)
        far = next((far for number, far in enumerate(free, start=1) if number >= needed), None)
        if far is None:
            return set(everywhere)
        found.update(around(field.most_walls, (start,), far))
    return found & everywhere


def bring(
    world: World, field: Field, task: EffectTask, units: Iterable[UnitBounds], most: int
) -> list[UnitBounds]:
    """Adds units that may not be there at all, and returns them. They give no orders in this turn."""
    effect = task.effect
    assert isinstance(effect, SpawnOnGrid)
    parts = template_of(world, effect.monster)
    alike = field.newcomers.setdefault((effect.monster, effect.side), [])
    starts = [at for unit in units for at in _own_squares(task, unit)]
    if effect.zone:
        places = set(field.board.rules.zone(effect.zone))
    else:
        places = _room_near(field, starts, parts[GridSheet], most)
    for unit in alike:
        field.may_put(unit, places, task.label)
    before = len(alike)
    for _ in range(min(most, _MOST_NEWCOMERS - before) if places else 0):
        if alike and not (alike[0].own or alike[0].sheet.abilities):
            # All that it can do is be in the way, and one in many places is as good as many.
            break
        if (entity := spawn(world, effect.monster, min(places), effect.side)) is not None:
            alike.append(field.add(world.index(Board).by_entity[entity]))
            field.may_put(alike[-1], places, task.label)
    return alike[before:]
