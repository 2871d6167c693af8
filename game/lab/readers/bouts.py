"""Reads any fight in which a turn is one order."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from components.bouts import BoutAbility
from game.battle import Battle
from game.lab.readers import Reader, Reading, events_of
from systems.bouts.events import Used
from systems.core.snapshots import fields_of
from systems.core.units import units_by_id
from systems.core.world import World
from systems.effects.passives import active
from systems.turn_order.events import RoundBegan


def giving(world: World, unit: str, bonus: str) -> list[tuple[str, str]]:
    """The unit with the name of each of its passives that gives it a bonus now."""
    passives = active(world.index(units_by_id)[unit])
    return [(unit, each.name) for each in passives if bonus in dict(each.bonuses)]


class BoutReader(Reader):
    def known(self, parts: Sequence[Struct]) -> Iterator[tuple[str, str]]:
        lists = (value for part in parts for value in fields_of(part).values() if isinstance(value, tuple))
        return (
            (ability.id, ability.name)
            for held in lists
            for ability in held
            if isinstance(ability, BoutAbility)
        )

    def read(self, battle: Battle) -> Reading:
        reading = Reading()
        for event in events_of(battle, Used, RoundBegan):
            if type(event) is Used:
                reading.uses[event.unit, event.id, event.name] += 1
            elif type(event) is RoundBegan:
                reading.rounds = event.round
        return reading
