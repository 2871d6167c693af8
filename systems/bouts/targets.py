"""Whom a deed may be used on, and whether its user still has it."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from components.bouts import BoutAbility, Order
from systems.bouts.state import BoutState, BoutUnit, F
from systems.core.narration import count
from systems.core.orders import OrderRefused, shorten, suggest
from systems.core.units import rival

D = TypeVar("D", bound=BoutAbility)


def find(unit: BoutUnit, deeds: Sequence[D], name: str, noun: str) -> D:
    for deed in deeds:
        if deed.id == name:
            if deed.uses and unit.uses_left(deed) == 0:
                raise OrderRefused(f"{deed.name} has {count(deed.uses, 'use')} a fight, and none is left")
            return deed
    raise OrderRefused(
        f"{unit.id} has no {noun} '{shorten(name)}'{suggest(name, (deed.id for deed in deeds))}"
    )


def is_aimed(deed: BoutAbility) -> bool:
    """Whether an order names its target."""
    return deed.aim in ("foe", "ally")


def candidates(ring: BoutState[F], deed: BoutAbility) -> list[F]:
    actor = ring.actor
    if deed.aim == "self":
        return [actor]
    return ring.standing(rival(actor.side) if deed.aim in ("foe", "foes") else actor.side)


def aimed_orders(ring: BoutState[BoutUnit], deed: BoutAbility, order: Order) -> Iterator[Order]:
    """An order for each single target that a deed is meant for."""
    if not is_aimed(deed):
        yield order
        return
    for unit in candidates(ring, deed):
        yield Order(order.verb, order.name, (unit.id,), order.manner)


def targets_of(ring: BoutState[BoutUnit], deed: BoutAbility, order: Order) -> tuple[str, ...]:
    if is_aimed(deed):
        return order.targets or (ring.actor.id,)
    return tuple(unit.id for unit in candidates(ring, deed))


def check(
    ring: BoutState[BoutUnit], deed: BoutAbility, order: Order, most: int = 1, anyone: bool = False
) -> None:
    """With `anyone`, a deed that is meant for foes may be turned on an ally."""
    for name in order.targets:
        if not (unit := ring.units[name]).standing:
            raise OrderRefused(
                f"{name} {'has not arrived' if unit.presence.state == 'waiting' else 'has fallen'}"
            )
        if (unit.side == ring.actor.side) == (deed.aim in ("foe", "foes")) and not (
            anyone and deed.aim == "foe"
        ):
            raise OrderRefused(
                f"{deed.name} is not for {'allies' if unit.side == ring.actor.side else 'foes'}"
            )
    if not is_aimed(deed):
        if order.targets and order.targets != targets_of(ring, deed, order):
            whom = "its user" if deed.aim == "self" else f"all {deed.aim}"
            raise OrderRefused(f"{deed.name} reaches {whom}, so it takes no 'at'")
    elif deed.aim == "foe" and not order.targets:
        raise OrderRefused(f"{deed.name} needs a target; add 'at {candidates(ring, deed)[0].id}'")
    elif len(order.targets) > most:
        raise OrderRefused(f"{deed.name} takes at most {count(most, 'target')}")
    elif most > 1 and len(set(order.targets)) < len(order.targets):
        raise OrderRefused("each target is named once")
