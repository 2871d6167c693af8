"""Reads a row battle."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from components.rows import Kit
from game.battle import Battle
from game.lab.readers import Reader, Reading, events_of, part_of
from systems.rows.events import Declared
from systems.rows.usage import BASIC_ATTACK
from systems.turn_order.events import RoundBegan


def _key(ability: str, slot: str) -> str:
    """An item may have the id of an ability."""
    return f"item:{ability}" if slot == "item" else ability


class RowsReader(Reader):
    def known(self, parts: Sequence[Struct]) -> Iterator[tuple[str, str]]:
        kit = part_of(parts, Kit)
        return ((_key(one.id, one.slot), one.name) for one in (BASIC_ATTACK, *kit.abilities, *kit.items))

    def read(self, battle: Battle) -> Reading:
        reading = Reading()
        for event in events_of(battle, Declared, RoundBegan):
            if type(event) is Declared:
                # The event names a plain attack after its weapon.
                key = _key(event.ability, event.slot)
                name = self.abilities.get(event.unit, {}).get(key, event.name)
                reading.uses[event.unit, key, name] += 1
            elif type(event) is RoundBegan:
                reading.rounds = event.round
        return reading
