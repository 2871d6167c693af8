"""The legal orders of the unit whose turn it is."""

from collections.abc import Hashable, Iterable
from functools import lru_cache
from operator import attrgetter

from msgspec.structs import replace

from components.rows import Kit, Order
from systems.core.orders import OrderRefused
from systems.mechanics.momentum import on_offer
from systems.rows.legality import bare_orders_of, check_means, check_timing, is_spent, reachable, why_not
from systems.rows.state import RowsState, RowsUnit
from systems.rows.usage import Usage

ACTIONS = ("attack", "use", "item")
_ID = attrgetter("id")
Option = tuple[Usage, list[RowsUnit]]


def is_legal(state: RowsState, verb: str) -> bool:
    return not why_not(state, Order(verb))


def first_legal(state: RowsState, *verbs: str) -> Order:
    """Failing them all, the empty order, which always passes."""
    return Order(next((verb for verb in verbs if is_legal(state, verb)), ""))


def aimed(usage: Usage, targets: Iterable[RowsUnit]) -> Order:
    return replace(usage.order, targets=tuple(map(_ID, targets)))


def in_time(state: RowsState, verb: str) -> bool:
    try:
        check_timing(state, verb)
    except OrderRefused:
        return False
    return True


@lru_cache(maxsize=4096)
def _by_verb(kit: Kit, verbs: tuple[str, ...]) -> tuple[Order, ...]:
    return tuple([bare for bare in bare_orders_of(kit) if bare.verb in verbs])


def usable(state: RowsState, verbs: tuple[str, ...]) -> list[Option]:
    """Each ability with each tool and combo that it could be used with, and whom it could be used on."""
    actor, found, verb, is_open = state.actor, [], "", False
    reached: dict[Hashable, list[RowsUnit]] = {}
    for bare in _by_verb(actor.kit, verbs):
        if is_spent(actor, bare):
            continue
        if bare.verb != verb:
            verb, is_open = bare.verb, in_time(state, bare.verb)
        for usage in variants(state, bare) if is_open else ():
            if (reach := usage.recipe.reach) not in reached:
                reached[reach] = reachable(state, usage)
            if targets := reached[reach]:
                found.append((usage, targets[:]))
    return found


def variants(state: RowsState, bare: Order) -> list[Usage]:
    try:
        found = [plain := check_means(state, bare)]
    except OrderRefused:
        return []
    for kind, _ in plain.ability.combos if state.momentum.tokens else ():
        if token := on_offer(state.momentum, plain.user.identity, kind):
            try:
                usage = check_means(state, replace(bare, combo=kind))
            except OrderRefused:
                continue
            usage.bonus = token.bonus
            found.append(usage)
    return found
