"""The kinds of effect that an ability settles itself, with no roll, instead of scheduling them."""

from typing import ClassVar

from components.effects import Amount
from components.rows import RowName
from systems.core.keys import REQUIRED, key
from systems.core.world import World
from systems.effects.base import AmountEffect, Effect
from systems.effects.resolver import Cast
from systems.rows.state import rows_state
from systems.turn_order import markers


class Modifier(AmountEffect, frozen=True):
    """An effect that changes the use of its ability. It adds to the passives' bonus of the same name."""

    worth_per_point, needs_user = 0, True

    amount: Amount = key(REQUIRED, "What it adds", least=-1000, dice=False)

    @property
    def bonus(self) -> str:
        return self.do.replace("-", "_")

    def describe(self) -> str:
        return self.phrase.format(self.amount.flat)


class MarkerMove(AmountEffect, frozen=True):
    """An effect that moves a marker in the turn order. Only a passive's is scheduled."""

    # 1 for later, and -1 for sooner.
    direction: ClassVar[int]

    amount: Amount = key(REQUIRED, "By how many places", dice=False)

    def apply(self, world: World, cast: Cast) -> None:
        order, places = world.index(rows_state).markers, self.direction * cast.amount
        markers.happen(world, order, markers.moving(order, cast.target.identity.id, places))


class Quicken(MarkerMove, frozen=True):
    """Moves a unit's marker earlier in the turn order."""

    sentence = "move {whom} {amount} earlier in the order"
    phrase, worth_per_point, direction = "Quicken {}", 0.6, -1


class Slow(MarkerMove, frozen=True):
    """Moves a unit's marker later in the turn order."""

    sentence = "move {whom} {amount} later in the order"
    phrase, worth_per_point, direction = "Slow {}", -0.6, 1


class RowMove(Effect, frozen=True):
    """An effect that takes its user to a row. Only a passive's is scheduled."""

    on = "self"
    changes_hp = False
    row: ClassVar[RowName]


SETTLED = (Modifier, MarkerMove, RowMove)
# As an order names them.
MARKER_MOVES = (Quicken.do, Slow.do)
