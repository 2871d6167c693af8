"""What a mod can do to a fight, beside changing components. Each leaves events, so the screen follows."""

from components.flow import Dice
from components.grid import Square
from components.units import Identity
from systems.core.dice import draw
from systems.core.events import Rolled, Triggered
from systems.core.orders import shorten
from systems.core.units import units_by_entity
from systems.core.world import World
from systems.effects.base import Effect
from systems.effects.passives import schedule
from systems.zobo.board import Board
from systems.zobo.movement import relocate


def acting(world: World) -> list[int]:
    """The entities whose turn it is: on the grid, everyone's."""
    return list(world.rules.acting(world))


def entity_of(world: World, unit: str) -> int:
    """The entity of a unit's id, by which events name it."""
    return {who.id: entity for entity, who in world.get_component(Identity)}[unit]


def apply(world: World, effect: Effect, source: int, target: int | None = None, label: str = "") -> None:
    """The effect happens once the running Processor has finished. With no target, it is for the source."""
    units = world.index(units_by_entity)
    schedule(world, [effect], label or effect.do.title(), units[source], units[target or source])


def say(world: World, entity: int, text: str) -> None:
    """A few words in the log and over a unit's head."""
    world.emit(Triggered(world.component_for_entity(entity, Identity).id, shorten(str(text), 80)))


def roll(world: World, entity: int, sides: int) -> int:
    """A die from the fight's seed, so that rewinds and recordings repeat it."""
    value = draw(world.only(Dice), "mod", sides)
    world.emit(Rolled(world.component_for_entity(entity, Identity).id, "mod", sides, value))
    return value


def move(world: World, entity: int, to: Square) -> bool:
    """On the grid, slide a unit to a square. False, with nothing changed, if it has no room there."""
    board, (x, y) = world.index(Board), to
    unit = board.by_entity[entity]
    if not (unit.present and board.has_room(unit, (x, y))):
        return False
    relocate(world, board, unit, (x, y), "slide")
    return True
