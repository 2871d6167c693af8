"""A Processor that creates entities. A nest lays an egg every few turns, and each egg hatches into a unit."""

from game.api import Identity, Mod, Presence, Processor, World, acting, key, say, spawn

mod = Mod()


@mod.component(only_if_set=True)
class Nest:
    hatches: str | None = key(None, "The catalog entry that its eggs hatch into", names="template")
    lays_every: int = key(2, "The turns from one egg to the next", least=1, most=20)
    turns: int = 0
    eggs: int = 0


@mod.component
class Egg:
    """An entity that is not a unit."""

    nest: int


mod.badge(Nest, "eggs", color="#f2dfa7", icon="bubble")


@mod.processor(after="turn-end")
class HatchEggs(Processor):
    def process(self, world: World) -> None:
        for entity, egg in world.get_component(Egg):
            nest = world.component_for_entity(egg.nest, Nest)
            has_fallen = world.component_for_entity(egg.nest, Presence).state != "ok"
            if has_fallen or egg.nest in acting(world):
                world.delete_entity(entity)
                nest.eggs -= 1
                if nest.hatches and not has_fallen:
                    side = world.component_for_entity(egg.nest, Identity).side
                    spawn(world, nest.hatches, near=egg.nest, side=side)


@mod.processor(after="turn-end")
class LayEggs(Processor):
    def process(self, world: World) -> None:
        for entity, (nest, presence) in world.get_components(Nest, Presence):
            if presence.state == "ok" and entity in acting(world):
                if nest.turns % nest.lays_every == 0:
                    say(world, entity, "Lays an egg")
                    world.create_entity(Egg(nest=entity))
                    nest.eggs += 1
                nest.turns += 1
