"""Sanity lent to rows: the turns of the insane."""

from contextlib import suppress

from msgspec.structs import replace

from components.rows import Order
from systems.core.orders import OrderRefused
from systems.rows.legality import bare_orders, check_means, out_of_reach
from systems.rows.state import RowsState


def insane_attacks(state: RowsState) -> list[Order]:
    """The actor's first plain attack that can be made, at each friend and foe in its reach."""
    others = [unit for unit in state.units.values() if unit is not state.actor and not unit.dazed]
    for bare in bare_orders(state):
        with suppress(OrderRefused):
            usage = check_means(state, bare)
            is_plain = usage.harms and usage.ability.slot == "action" and usage.ability.threshold is None
            reached = [unit for unit in others if is_plain and not out_of_reach(state, usage, unit)]
            if reached:
                return [replace(bare, targets=(unit.id,)) for unit in reached]
    return []
