"""The effects of a Finisher fight."""

from systems.bouts import effects as bouts
from systems.core.world import World
from systems.effects.base import AmountEffect
from systems.effects.resolver import Cast
from systems.finisher.state import finisher_state
from systems.finisher.steps import change_mana
from systems.mechanics import morale


class AddMana(AmountEffect, frozen=True):
    """Restores Mana."""

    sentence = "give {whom} {amount} Mana"
    do = "mana"
    phrase, worth_per_point = "+{} Mana", 0.5

    def apply(self, world: World, cast: Cast) -> None:
        unit = world.index(finisher_state).units[cast.target.identity.id]
        change_mana(world, unit, cast.amount, cast.label)


EFFECTS = (*bouts.EFFECTS, AddMana, *morale.EFFECTS)
