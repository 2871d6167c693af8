"""The legal orders of the unit whose turn it is."""

from collections.abc import Iterator

from msgspec.structs import replace

from components.rows import Order
from systems.core.orders import OrderRefused
from systems.rows.field import Combatant, Field
from systems.rows.legality import bare_orders, check_means, check_timing, intended, out_of_reach, why_not
from systems.rows.notation import PLAIN
from systems.rows.usage import Usage, find_ability


def plain_orders(field: Field) -> list[Order]:
    orders = (*map(Order, PLAIN), Order("defend"), Order("defend", first="quicken"))
    return [order for order in orders if not why_not(field, order)]


def usable(field: Field) -> Iterator[tuple[Usage, list[Combatant]]]:
    """Each ability with each tool and combo that it could be used with, and whom it could be used on."""
    for bare in bare_orders(field):
        ability = find_ability(field.actor, bare)
        assert ability is not None
        for combo in (None, *(kind for kind, _ in ability.combos)):
            try:
                check_timing(field, bare.verb)
                usage = check_means(field, replace(bare, combo=combo))
            except OrderRefused:
                continue
            if targets := [unit for unit in intended(field, usage) if not out_of_reach(field, usage, unit)]:
                yield usage, targets
