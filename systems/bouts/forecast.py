"""What a strike would do, in the same shape for every bout. For the window and the AI."""

from collections.abc import Iterator, Mapping
from copy import copy
from math import fsum
from typing import NamedTuple

from components.bouts import BoutAbility, Order
from components.effects import Effect
from components.turn_order import Markers
from systems.bouts.effects import ShiftTurn
from systems.bouts.rounds import speed_with
from systems.bouts.state import BoutState, BoutUnit, F
from systems.bouts.targets import targets_of
from systems.core.arithmetic import Term
from systems.effects.passives import active
from systems.effects.resolver import group_among, is_for_group
from systems.effects.shared import GiveStatus, LiftStatuses
from systems.turn_order import clock, markers


class Forecast(NamedTuple):
    # The percentage that one strike hits, and the terms of its accuracy.
    chance: int
    accuracy: tuple[Term, ...] = ()
    # The share of hits that do each amount of damage. Negative damage heals.
    spread: Mapping[int, float] = {0: 1.0}
    # The least and the most of a hit that is neither a critical nor a fumble, each with its terms.
    low: tuple[int, tuple[Term, ...]] = (0, ())
    high: tuple[int, tuple[Term, ...]] = (0, ())
    strikes: int = 1

    def totals(self) -> dict[int, float]:
        """The chance of each sum over all its strikes, misses included."""
        one = {amount: share * self.chance / 100 for amount, share in self.spread.items()}
        one[0] = one.get(0, 0) + 1 - self.chance / 100
        sums = one
        for _ in range(self.strikes - 1):
            before, sums = sums, {}
            for so_far, chance in before.items():
                for amount, share in one.items():
                    sums[so_far + amount] = sums.get(so_far + amount, 0) + chance * share
        return sums

    def fells(self, hp: int) -> float:
        return fsum(chance for amount, chance in self.totals().items() if amount >= hp)


def recipients(state: BoutState[F], effect: Effect, targets: tuple[str, ...]) -> list[F]:
    if is_for_group(effect):
        return group_among(state.units.values(), effect, state.actor)
    return [state.units[name] for name in targets] if effect.on == "target" else [state.actor]


def _certain(state: BoutState[F], ability: BoutAbility, order: Order) -> Iterator[tuple[Effect, F]]:
    targets = targets_of(state, ability, order)
    for effect in sorted(ability.effects, key=lambda effect: effect.on != "target"):
        if effect.chance == 100 and not effect.amount.dice:
            yield from ((effect, unit) for unit in recipients(state, effect, targets))


def markers_after(state: BoutState[BoutUnit], ability: BoutAbility, order: Order, style: int = 0) -> Markers:
    """If it hits and fells nobody. `style` is the percentage by which its user re-enters later."""
    after, gained = copy(state.markers), {name: active(unit) for name, unit in state.units.items()}
    markers.follow(after, markers.shifting(after, state.actor.id, style, "style"))
    for effect, unit in _certain(state, ability, order):
        if isinstance(effect, ShiftTurn):
            markers.follow(after, markers.shifting(after, unit.id, effect.direction * effect.amount.flat))
        elif isinstance(effect, GiveStatus):
            if (passive := state.status(effect.status).passive) not in gained[unit.id]:
                gained[unit.id].append(passive)
        elif isinstance(effect, LiftStatuses):
            lifted = [applied.status.passive for applied in effect.lifted(unit)]
            gained[unit.id] = [passive for passive in gained[unit.id] if passive not in lifted]
    for wait in after.waits:
        unit = state.units[wait.unit]
        if (speed := speed_with(unit, gained[unit.id])) != wait.speed:
            pace = clock.pace([each.identity.level for each in state.units.values()])
            markers.follow(
                after, clock.repacing(after, wait, speed, clock.base_av(unit.initiative, speed, pace))
            )
    return after
