"""The legal orders of the unit whose turn it is."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from components.rows import Order
from systems.core.orders import OrderRefused
from systems.mechanics.momentum import on_offer
from systems.rows.legality import bare_orders, check_means, check_timing, reachable, why_not
from systems.rows.state import RowsState, RowsUnit
from systems.rows.usage import Usage

ACTIONS = ("attack", "use", "item")
Option = tuple[Usage, list[RowsUnit]]


def is_legal(state: RowsState, verb: str) -> bool:
    return not why_not(state, Order(verb))


def first_legal(state: RowsState, *verbs: str) -> Order:
    """Failing them all, the empty order, which always passes."""
    return Order(next((verb for verb in verbs if is_legal(state, verb)), ""))


def aimed(usage: Usage, targets: Iterable[RowsUnit]) -> Order:
    return replace(usage.order, targets=tuple([unit.identity.id for unit in targets]))


def in_time(state: RowsState, verb: str) -> bool:
    try:
        check_timing(state, verb)
    except OrderRefused:
        return False
    return True


def usable(state: RowsState, verbs: Iterable[str]) -> Iterator[Option]:
    """Each ability with each tool and combo that it could be used with, and whom it could be used on."""
    open_verbs = [verb for verb in verbs if in_time(state, verb)]
    for bare in bare_orders(state) if open_verbs else ():
        if bare.verb in open_verbs:
            for usage in variants(state, bare):
                if targets := reachable(state, usage):
                    yield usage, targets


def variants(state: RowsState, bare: Order) -> Iterator[Usage]:
    try:
        plain = check_means(state, bare)
    except OrderRefused:
        return
    yield plain
    for kind, _ in plain.ability.combos:
        if token := on_offer(state.momentum, state.actor.identity, kind):
            order = replace(bare, combo=kind)
            try:
                usage = check_means(state, order)
            except OrderRefused:
                continue
            usage.bonus = token.bonus
            yield usage
