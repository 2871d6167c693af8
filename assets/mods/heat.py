"""A new resource bar. Each hit heats its striker, who cools as turns end, and burns on reaching the top."""

from game.api import (
    Amount,
    Cast,
    Damage,
    Effect,
    Event,
    Mod,
    Processor,
    World,
    acting,
    apply,
    entity_of,
    key,
    say,
)

mod = Mod()


@mod.options
class HeatRules:
    cooling: int = key(1, "The Heat that a unit loses as its turn ends", least=0, most=99)
    overheat_damage: int = key(10, "The damage that a unit takes when its Heat is full", least=0, most=9999)


@mod.component
class Heat:
    heat_max: int = key(4, "The Heat at which it burns", least=1, most=99)
    heat: int = 0


mod.bar(Heat, "heat", most="heat_max", color="#f0803c")


@mod.on("damaged")
def heat_the_striker(world: World, event: Event) -> None:
    if event.source == event.unit:
        return
    entity = entity_of(world, event.source)
    striker = world.component_for_entity(entity, Heat)
    striker.heat += 1
    if striker.heat >= striker.heat_max:
        striker.heat = 0
        say(world, entity, "Overheats")
        apply(world, Damage(world.only(HeatRules).overheat_damage), entity, label="Heat")


@mod.processor(after="turn-end")
class Cool(Processor):
    def process(self, world: World) -> None:
        for entity, unit in world.get_component(Heat):
            if entity in acting(world):
                unit.heat = max(0, unit.heat - world.only(HeatRules).cooling)


@mod.effect
class Vent(Effect):
    """Lowers Heat."""

    amount: Amount = key(2, "How much Heat it takes away")

    def apply(self, world: World, cast: Cast) -> None:
        unit = world.component_for_entity(cast.target.entity, Heat)
        unit.heat = max(0, unit.heat - cast.amount)

    def worth(self) -> float:
        return 2 * self.average
