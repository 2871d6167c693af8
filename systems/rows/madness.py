"""Sanity lent to rows: the turns of the insane."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from components.rows import Order
from systems.core.dice import roll
from systems.core.orders import OrderRefused
from systems.core.units import Unit
from systems.core.world import Processor, World
from systems.rows.legality import bare_orders, check_means, out_of_reach
from systems.rows.state import RowsState, rows_state


def fear_table(world: World) -> Sequence[int]:
    return world.index(rows_state).encounter.fear


def drop_hold(world: World, unit: Unit) -> None:
    """Rows has no orders given ahead, but for the promise that a Hold makes."""
    if unit.drive:
        unit.drive.held = False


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


class InsaneOrders(Processor):
    """Gives an insane unit's order before its side can be asked. A die picks the target."""

    phase, repeats = "orders", True

    def process(self, world: World) -> None:
        state = world.index(rows_state)
        if state.actor.presence.state != "insane":
            return
        orders = insane_attacks(state) or [Order("skip")]
        face = roll(world, state.actor.identity, "madness", len(orders)) if len(orders) > 1 else 1
        if face is not None:
            state.turn.order = orders[face - 1]
