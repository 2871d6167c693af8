"""What a mod can do to a fight, beside changing components. Each leaves events, so the screen follows."""

from components.flow import Dice
from components.grid import GridRules, Square
from components.units import Identity
from systems.core.dice import draw
from systems.core.events import Rolled, Triggered
from systems.core.text import shorten, suggest
from systems.core.units import Unit, units_by_entity
from systems.core.world import World
from systems.effects.base import Effect
from systems.effects.passives import schedule
from systems.effects.shared import StatusEffect
from systems.objectives.judging import progress_of
from systems.zobo import terrain
from systems.zobo.board import Board
from systems.zobo.movement import relocate
from systems.zobo.tiles import enter, lay


def acting(world: World) -> list[int]:
    """The entities whose turn it is: on the grid, everyone's."""
    return list(world.rules.acting(world))


def entity_of(world: World, unit: str) -> int:
    """The entity of a unit's id, by which events name it."""
    entities = {who.id: entity for entity, who in world.get_component(Identity)}
    if unit not in entities:
        raise ValueError(f"{unit!r} is not the id of a unit{suggest(str(unit), entities)}")
    return entities[unit]


def apply(world: World, effect: Effect, source: int, target: int | None = None, label: str = "") -> None:
    """The effect happens once the running Processor has finished. With no target, it is for the source."""
    if not isinstance(effect, Effect):
        raise TypeError(f"apply takes an effect, as in Damage(5), not {effect!r}")
    if isinstance(effect, StatusEffect):
        effect.check_status(world)
    user, recipient = _unit(world, source), _unit(world, target or source)
    schedule(world, [effect], label or effect.do.title(), user, recipient)


def say(world: World, entity: int, text: str) -> None:
    """A few words in the log and over a unit's head."""
    world.emit(Triggered(_unit(world, entity).identity.id, shorten(str(text), 80)))


def roll(world: World, entity: int, sides: int) -> int:
    """A die from the fight's seed, so that rewinds and recordings repeat it."""
    if not (isinstance(sides, int) and sides > 0):
        raise ValueError(f"roll takes a die's number of sides, such as 6, not {sides!r}")
    value = draw(world.only(Dice), "mod", sides)
    world.emit(Rolled(_unit(world, entity).identity.id, "mod", sides, value))
    return value


def move(world: World, entity: int, to: Square) -> bool:
    """On the grid, slide a unit to a square. False, with nothing changed, if it has no room there."""
    board, (x, y) = _board(world, "move"), to
    unit = board.by_entity[_unit(world, entity).entity]
    if unit.sheet.part_of or not (unit.present and board.has_room(unit, (x, y))):
        return False
    relocate(world, board, unit, (x, y), "slide")
    enter(world, board, unit)
    return True


def tile_at(world: World, at: Square) -> str | None:
    """The id of a square's tile. None off the map."""
    found = terrain.tile_at(_board(world, "tile_at").terrain, (at[0], at[1]))
    return found.id if found else None


def lay_tile(world: World, tile: str, *squares: Square) -> None:
    """Squares off the map are left out, and a tile that blocks everything is not laid under a unit."""
    board = _board(world, "lay_tile")
    if all(each.id != tile for each in board.terrain.tiles):
        raise ValueError(f"{tile!r} is not a tile of this fight; add it with mod.tile({tile!r})")
    lay(world, board, [(x, y) for x, y in squares], terrain.tile_named(board.terrain, tile))


def zone_squares(world: World, zone: str) -> list[Square]:
    zones = {each.id: each.squares for each in _board(world, "zone_squares").rules.zones}
    if zone not in zones:
        raise ValueError(f"{zone!r} is not a zone of this fight{suggest(zone, zones)}")
    return list(zones[zone])


def counter(world: World, name: str) -> int:
    """0 until something has added to it."""
    progress = world.index(progress_of)
    return dict(progress.counters).get(name, 0) if progress else 0


def _board(world: World, action: str) -> Board:
    if not world.get_component(GridRules):
        raise ValueError(f'{action} works only on the grid; limit the mod with Mod(rules="zobo")')
    return world.index(Board)


def _unit(world: World, entity: int) -> Unit:
    if entity not in (units := world.index(units_by_entity)):
        raise ValueError(f"{entity!r} is not the entity of a unit")
    return units[entity]
