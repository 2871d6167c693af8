"""The effects that every bout has."""

from typing import ClassVar

from components.units import Side
from systems.bouts.harm import wound
from systems.bouts.state import bout_state
from systems.core.arithmetic import Term
from systems.core.keys import key
from systems.core.world import World
from systems.effects.base import AmountEffect
from systems.effects.resolver import Cast, Resolver
from systems.effects.shared import Cleanse, Damage, Dispel, GiveStatus, Heal
from systems.objectives import effects as objectives
from systems.turn_order import markers
from systems.turn_order.initiative import spawn_for_next_round


class BoutStatus(GiveStatus, frozen=True):
    """Gives a status for some of its holder's turns."""

    do = "status"

    duration: int = key(2, "How long the status lasts, in turns", least=1, most=100)


class ShiftTurn(AmountEffect, frozen=True):
    """An effect that moves a unit's next turn by a percentage of its wait."""

    # 1 for later, and -1 for sooner.
    direction: ClassVar[int]

    def apply(self, world: World, cast: Cast) -> None:
        order, percent = world.index(bout_state).markers, self.direction * cast.amount
        markers.happen(world, order, markers.shifting(order, cast.target.identity.id, percent))


class Advance(ShiftTurn, frozen=True):
    """Brings a unit's next turn sooner, by a percentage of its wait."""

    sentence = "make {whom} act {amount}% sooner"
    phrase, worth_per_point, direction = "{}% sooner", 0.1, -1


class Delay(ShiftTurn, frozen=True):
    """Puts a unit's next turn off, by a percentage of its wait."""

    sentence = "make {whom} act {amount}% later"
    phrase, worth_per_point, direction = "{}% later", -0.1, 1


class BoutResolver(Resolver):
    def damage(self, world: World, cast: Cast) -> None:
        blow = cast.amount, [Term(cast.label, "=", cast.amount)]
        wound(world, cast.source, cast.target, cast.label, "status", blow)

    def spawn(self, world: World, cast: Cast, template: str, side: Side) -> bool:
        return spawn_for_next_round(world, template, side)


RESOLVER = BoutResolver()
EFFECTS = (Damage, Heal, BoutStatus, Cleanse, Dispel, Advance, Delay, *objectives.EFFECTS)
