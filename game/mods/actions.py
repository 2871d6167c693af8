"""What a mod can do to a fight, beside changing components. Each leaves events, so the screen follows."""

from components.flow import Dice
from components.grid import GridPos, Square
from components.units import Identity
from systems.core.dice import draw
from systems.core.events import Rolled, Triggered
from systems.core.orders import shorten
from systems.core.units import Unit, units_by_entity
from systems.core.world import World
from systems.effects.base import Effect
from systems.effects.passives import schedule
from systems.effects.shared import StatusEffect
from systems.zobo.board import Board
from systems.zobo.movement import relocate
from systems.zobo.tiles import enter


def acting(world: World) -> list[int]:
    """The entities whose turn it is: on the grid, everyone's."""
    return list(world.rules.acting(world))


def entity_of(world: World, unit: str) -> int:
    """The entity of a unit's id, by which events name it."""
    return {who.id: entity for entity, who in world.get_component(Identity)}[unit]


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
    value = draw(world.only(Dice), "mod", sides)
    world.emit(Rolled(_unit(world, entity).identity.id, "mod", sides, value))
    return value


def move(world: World, entity: int, to: Square) -> bool:
    """On the grid, slide a unit to a square. False, with nothing changed, if it has no room there."""
    if not world.has_component(_unit(world, entity).entity, GridPos):
        raise ValueError('move works only on the grid; limit the mod with Mod(rules="zobo")')
    board, (x, y) = world.index(Board), to
    unit = board.by_entity[entity]
    if unit.sheet.part_of or not (unit.present and board.has_room(unit, (x, y))):
        return False
    relocate(world, board, unit, (x, y), "slide")
    enter(world, board, unit)
    return True


def _unit(world: World, entity: int) -> Unit:
    if entity not in (units := world.index(units_by_entity)):
        raise ValueError(f"{entity!r} is not the entity of a unit")
    return units[entity]
