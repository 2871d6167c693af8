"""A changed rule of movement. The floor is ice: whoever takes a step slides on, unless they have crampons."""

from game.api import Event, Mod, World, entity_of, key, move

mod = Mod(rules="zobo")


@mod.options
class Ice:
    slide: int = key(1, "The squares that a unit slides after each step", least=0, most=20)


@mod.component
class Footing:
    crampons: bool = key(False, "It does not slide on ice")


@mod.on("moved")
def slide_on(world: World, event: Event) -> None:
    entity = entity_of(world, event.unit)
    if event.manner != "walk" or world.component_for_entity(entity, Footing).crampons:
        return
    (x, y), (from_x, from_y) = event.to, event.start
    for distance in range(1, world.only(Ice).slide + 1):
        if not move(world, entity, (x + (x - from_x) * distance, y + (y - from_y) * distance)):
            break
