"""The `casual` level of a bout: a person in their first hour, who reads the screen and plans nothing."""

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from components.bouts import BoutAbility, Order
from game.ai.stakes import Stakes
from systems.bouts.forecast import recipients
from systems.bouts.notation import SKIP
from systems.bouts.state import BoutState, BoutUnit, F
from systems.bouts.targets import targets_of
from systems.core.units import rival
from systems.effects.shared import Damage, Heal, Kill
from systems.objectives.effects import Count

# It heals an ally who has no more than this share of its HP.
NEARLY_DEAD = 0.3
# How often it goes for the foe that looks softest, and not for whichever catches its eye.
_FOCUS = 0.75
# How far it misjudges one blow against another, as a share.
_BLUR = 0.25
# From this round on it has tired of healing, so that two healers come to an end.
_PATIENCE = 16


class OrderChoice(NamedTuple):
    order: Order
    ability: BoutAbility
    # What its strikes do to each of its targets, on average.
    damage: float


def obvious_foe(state: BoutState[F], stakes: Stakes, rng: Random, harm: Callable[[F], float]) -> F | None:
    """One that the goals name, or else mostly the one that its best blow takes most of the way down.

    It spares one that they say must stand.
    """
    foes = state.standing(rival(state.actor.side))
    if not foes:
        return None
    if state.objectives and state.objectives.goals:
        named = [foe for foe in foes if foe.id in stakes.named]
        wanted = [foe for foe in named if stakes.fall(foe) > 0]
        foes = wanted or [foe for foe in foes if foe not in named or stakes.fall(foe) >= 0] or foes
    return max(foes, key=lambda foe: harm(foe) / foe.health.hp) if rng.random() < _FOCUS else rng.choice(foes)


def _change(state: BoutState[BoutUnit], choice: OrderChoice, unit: BoutUnit) -> float:
    """In a unit's HP, as the menu tells it."""
    targets = targets_of(state, choice.ability, choice.order)
    change = -choice.damage if unit.id in targets else 0.0
    for effect in choice.ability.effects:
        if isinstance(effect, Damage | Heal | Kill) and unit in recipients(state, effect, targets):
            change += effect.worth_to(unit, effect.average) * effect.chance / 100
    return change


def _serves_a_goal(state: BoutState[BoutUnit], stakes: Stakes, ability: BoutAbility) -> bool:
    effects = [effect for effect in ability.effects if isinstance(effect, Count)]
    return any(stakes.effect(effect, state.actor) > 0 for effect in effects)


def casual_order(
    state: BoutState[BoutUnit], choices: Sequence[OrderChoice], stakes: Stakes, rng: Random
) -> Order:
    if not choices:
        return SKIP
    frail = min(state.standing(state.actor.side), key=lambda unit: unit.health.hp / unit.health.maximum)
    if frail.health.hp <= NEARLY_DEAD * frail.health.maximum and state.markers.round < _PATIENCE:
        cure = max(choices, key=lambda choice: _change(state, choice, frail))
        if _change(state, cure, frail) > 0:
            return cure.order
    for choice in choices:
        if _serves_a_goal(state, stakes, choice.ability):
            return choice.order

    def most_harm(foe: BoutUnit) -> float:
        aimed = [choice for choice in choices if choice.order.targets in ((), (foe.id,))]
        return max([-_change(state, choice, foe) for choice in aimed], default=0)

    if foe := obvious_foe(state, stakes, rng, most_harm):
        harms = [(-_change(state, choice, foe), choice) for choice in choices]
        harm, strongest = max(harms, key=lambda pair: pair[0] * rng.uniform(1 - _BLUR, 1 + _BLUR))
        if harm > 0:
            return strongest.order
    # Nothing hurts that one, so it tries whatever else is there.
    hurting = [choice for choice in choices if choice.damage > 0]
    harmless = [choice for choice in choices if choice.damage == 0]
    return rng.choice(hurting or harmless).order if hurting or harmless else SKIP
