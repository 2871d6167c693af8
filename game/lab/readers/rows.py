"""Reads a row battle."""

from collections.abc import Callable, Iterator, Sequence

from msgspec import Struct

from components.effects import Passive
from components.rows import Kit, Order
from game.battle import Battle
from game.lab.readers import Reader, Reading, events_of, part_of
from systems.core.world import World
from systems.rows.events import Declared
from systems.rows.state import rows_state
from systems.rows.usage import BASIC_ATTACK, Usage, find_ability, usage_of
from systems.turn_order.events import RoundBegan

# The bonuses that no term names, and whether each makes a difference to one use of an ability.
_APPLIES: dict[str, Callable[[Usage], bool]] = {
    "dice": lambda usage: usage.potency() is not None,
    "die_size": lambda usage: usage.potency() is not None,
    "cos": lambda usage: usage.ability.kind != "other",
    "momentum": lambda usage: usage.makes() is not None,
    "mp_cost": lambda usage: usage.ability.mp > 0,
}


def _key(ability: str, slot: str) -> str:
    """An item may have the id of an ability."""
    return f"item:{ability}" if slot == "item" else ability


class RowsReader(Reader):
    unseen_bonuses = frozenset(_APPLIES)
    unseen_at = (Declared,)

    def known(self, parts: Sequence[Struct]) -> Iterator[tuple[str, str]]:
        kit = part_of(parts, Kit)
        return ((_key(one.id, one.slot), one.name) for one in (BASIC_ATTACK, *kit.abilities, *kit.items))

    def held(self, parts: Sequence[Struct]) -> Iterator[Passive]:
        kit = part_of(parts, Kit)
        yield from super().held(parts)
        yield from (each for tool in (*kit.weapons, *kit.implements) for each in tool.properties)

    def unseen(self, world: World, event: Declared) -> Iterator[tuple[str, str]]:
        user = world.index(rows_state).units[event.unit]
        order = Order("item" if event.slot == "item" else "use", event.ability, tool=event.tool)
        usage = usage_of(user, order if find_ability(user, order) else Order("attack", tool=event.tool))
        for passive in usage.passives:
            for name, _ in passive.bonuses:
                if name in _APPLIES and _APPLIES[name](usage):
                    yield event.unit, passive.name
                    break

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
