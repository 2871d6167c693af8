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


def is_legal(field: RowsState, verb: str) -> bool:
    return not why_not(field, Order(verb))


def first_legal(field: RowsState, *verbs: str) -> Order:
    """Failing them all, the empty order, which always passes."""
    return Order(next((verb for verb in verbs if is_legal(field, verb)), ""))


def aimed(usage: Usage, targets: Iterable[RowsUnit]) -> Order:
    return replace(usage.order, targets=tuple([unit.identity.id for unit in targets]))


def in_time(field: RowsState, verb: str) -> bool:
    try:
        check_timing(field, verb)
    except OrderRefused:
        return False
    return True


def usable(field: RowsState, verbs: Iterable[str]) -> Iterator[Option]:
    """Each ability with each tool and combo that it could be used with, and whom it could be used on."""
    open_verbs = [verb for verb in verbs if in_time(field, verb)]
    for bare in bare_orders(field) if open_verbs else ():
        if bare.verb in open_verbs:
            for usage in variants(field, bare):
                if targets := reachable(field, usage):
                    yield usage, targets


def variants(field: RowsState, bare: Order) -> Iterator[Usage]:
    try:
        plain = check_means(field, bare)
    except OrderRefused:
        return
    yield plain
    for kind, _ in plain.ability.combos:
        if token := on_offer(field.momentum, field.actor.identity, kind):
            order = replace(bare, combo=kind)
            try:
                usage = check_means(field, order)
            except OrderRefused:
                continue
            usage.bonus = token.bonus
            yield usage
