"""Hits leave venom, which hurts as each turn ends and then wears down."""

from game.api import Damage, Event, Mod, Processor, World, acting, apply, entity_of, key

mod = Mod()


@mod.component
class Venom:
    # A key on units: write `fangs = 3` in a [[unit]], or sweep it with --vary enemy.fangs=0:3
    fangs: int = key(1, "The venom that each of its hits leaves", least=0, most=9)
    venom: int = 0


mod.badge(Venom, "venom")


@mod.on("damaged")
def bite(world: World, event: Event) -> None:
    if event.source != event.unit:
        biter = world.component_for_entity(entity_of(world, event.source), Venom)
        world.component_for_entity(entity_of(world, event.unit), Venom).venom += biter.fangs


@mod.processor(after="turn-end")
class VenomHurts(Processor):
    def process(self, world: World) -> None:
        for entity, poisoned in world.get_component(Venom):
            if poisoned.venom and entity in acting(world):
                apply(world, Damage(poisoned.venom), entity, label="Venom")
                poisoned.venom -= 1
