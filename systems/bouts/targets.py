"""Whom an ability may be used on, and whether its user still has it."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from components.bouts import BoutAbility, Order
from systems.bouts.state import BoutState, BoutUnit, F
from systems.core.orders import OrderRefused
from systems.core.text import count, shorten, suggest
from systems.core.units import rival
from systems.objectives.base import why_unmet

D = TypeVar("D", bound=BoutAbility)


def find(unit: BoutUnit, abilities: Sequence[D], name: str, noun: str) -> D:
    for ability in abilities:
        if ability.id == name:
            if ability.uses and unit.uses_left(ability) == 0:
                raise OrderRefused(
                    f"{ability.name} has {count(ability.uses, 'use')} a fight, and none is left"
                )
            if ability.conditions and (reason := why_unmet(unit, ability.conditions)):
                raise OrderRefused(f"{ability.name} {reason}")
            return ability
    raise OrderRefused(
        f"{unit.id} has no {noun} '{shorten(name)}'{suggest(name, (ability.id for ability in abilities))}"
    )


def is_aimed(ability: BoutAbility) -> bool:
    """Whether an order names its target."""
    return ability.aim in ("foe", "ally")


def candidates(state: BoutState[F], ability: BoutAbility) -> list[F]:
    actor = state.actor
    if ability.aim == "self":
        return [actor]
    return state.standing(rival(actor.side) if ability.aim in ("foe", "foes") else actor.side)


def why_not(state: BoutState[BoutUnit], ability: BoutAbility) -> str:
    """Why the acting unit cannot use an ability whatever its targets, in a few words for a menu."""
    if state.actor.uses_left(ability) == 0:
        return "no uses are left"
    reason = why_unmet(state.actor, ability.conditions).removeprefix("can be used ")
    return reason or ("" if candidates(state, ability) else "no foe is standing")


def aimed_orders(state: BoutState[BoutUnit], ability: BoutAbility, order: Order) -> Iterator[Order]:
    """An order for each single target that an ability is meant for."""
    if not is_aimed(ability):
        if ability.aim != "foes" or candidates(state, ability):
            yield order
        return
    for unit in candidates(state, ability):
        yield Order(order.verb, order.name, (unit.id,), order.manner)


def targets_of(state: BoutState[BoutUnit], ability: BoutAbility, order: Order) -> tuple[str, ...]:
    if is_aimed(ability):
        return order.targets or (state.actor.id,)
    return tuple([unit.id for unit in candidates(state, ability)])


def check(
    state: BoutState[BoutUnit], ability: BoutAbility, order: Order, most: int = 1, anyone: bool = False
) -> None:
    """With `anyone`, an ability that is meant for foes may be turned on an ally."""
    side = state.units[state.markers.acting or ""].side
    for name in order.targets:
        if (unit := state.units[name]).presence.state != "ok":
            raise OrderRefused(
                f"{name} {'has not arrived' if unit.presence.state == 'waiting' else 'has fallen'}"
            )
        if (unit.side == side) == (ability.aim in ("foe", "foes")) and not (anyone and ability.aim == "foe"):
            raise OrderRefused(f"{ability.name} is not for {'allies' if unit.side == side else 'foes'}")
    if not order.targets and ability.aim in ("foe", "foes") and not candidates(state, ability):
        raise OrderRefused(f"{ability.name} needs a foe, and none is standing")
    if not is_aimed(ability):
        if order.targets and order.targets != targets_of(state, ability, order):
            whom = "its user" if ability.aim == "self" else f"all {ability.aim}"
            raise OrderRefused(f"{ability.name} reaches {whom}, so it takes no 'at'")
    elif ability.aim == "foe" and not order.targets:
        raise OrderRefused(f"{ability.name} needs a target; add 'at {candidates(state, ability)[0].id}'")
    elif len(order.targets) > most:
        raise OrderRefused(f"{ability.name} takes at most {count(most, 'target')}")
    elif most > 1 and len(set(order.targets)) < len(order.targets):
        raise OrderRefused("each target is named once")
