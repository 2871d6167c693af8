"""The `random` level: any legal order."""

from collections.abc import Sequence
from itertools import product

from components.bouts import Order
from components.tempo import Move
from systems.bouts.notation import SKIP
from systems.bouts.targets import candidates, is_aimed
from systems.tempo.calculations import STYLES, TempoState, TempoUnit
from systems.tempo.orders import legal_orders


def any_order(state: TempoState, draw: float) -> Order:
    """The one at this share of `legal_orders`, which take longer to make than a turn takes to play."""
    actor = state.actor
    if actor.overdrives or state.momentum or state.objectives:
        orders = list(legal_orders(state)) or [SKIP]
        return orders[int(draw * len(orders))]
    options: list[tuple[Move, str, TempoUnit | None]] = []
    aims: dict[str, Sequence[TempoUnit | None]] = {}
    for move in actor.sheet.moves:
        if move.uses is None or actor.uses_left(move):
            if move.aim not in aims:
                aims[move.aim] = candidates(state, move) if is_aimed(move) else (None,)
            options += product((move,), STYLES if move.power else ("",), aims[move.aim])
    if not options:
        return SKIP
    move, style, target = options[int(draw * len(options))]
    return Order("use", move.id, (target.id,) if target else (), style)
