"""The effects that belong to no rule set."""

from collections.abc import Container
from typing import Literal

from components.effects import Amount
from components.objectives import Progress
from systems.core.amounts import amount_text
from systems.core.keys import REQUIRED, key
from systems.core.text import titled
from systems.core.world import World
from systems.effects.base import Effect
from systems.effects.resolver import Cast
from systems.effects.shared import Kill
from systems.objectives.events import Counted


class FieldEffect(Effect, frozen=True):
    """An effect on the fight itself, which happens even if its user has fallen or it has none."""

    changes_hp, reaches_fallen = False, True

    def is_hostile(self, harmful_statuses: Container[str]) -> bool:
        return False


class Spawn(FieldEffect, frozen=True):
    """Creates new units from a catalog entry. They act from the next round, or once they have waited."""

    sentence = "spawn {amount} × {monster}[ on the {side} side][ in {zone}]"
    on = "self"

    monster: str = key(REQUIRED, "The catalog entry that they are made from", names="template")
    amount: Amount = key(1, "How many", most=200)
    side: Literal["enemy", "player"] = key("enemy", "Whose side they are on")

    def apply(self, world: World, cast: Cast) -> None:
        for _ in range(cast.amount):
            if not cast.rules.spawn(world, cast, self.monster, self.side):
                break

    def describe(self) -> str:
        return f"spawns {amount_text(self.amount)} {titled(None, self.monster)}"

    def worth(self) -> float:
        return 10 * self.average


class Count(FieldEffect, frozen=True):
    """Adds to a counter, which conditions can read."""

    sentence = "add {amount} to {name}"
    on = "self"

    name: str = key(REQUIRED, "The counter. Any new name makes one", names="counter")
    amount: Amount = key(1, "What it adds, which may be negative", least=-1000)

    @property
    def spends(self) -> bool:
        return self.amount.flat < 0 and not self.amount.pools

    def apply(self, world: World, cast: Cast) -> None:
        if not world.get_component(Progress):
            # Only a mod's own code counts in this fight.
            world.create_entity(Progress())
        progress = world.only(Progress)
        counters = dict(progress.counters)
        # A rolled amount is never under 0.
        change = cast.amount if self.amount.pools else self.amount.flat
        counters[self.name] = counters.get(self.name, 0) + change
        progress.counters = tuple(counters.items())
        world.emit(Counted(self.name, counters[self.name], change))

    def describe(self) -> str:
        text = amount_text(self.amount)
        return f"{titled(None, self.name)} {text if text.startswith('-') else '+' + text}"

    def worth(self) -> float:
        return 0


EFFECTS = (Kill, Spawn, Count)
