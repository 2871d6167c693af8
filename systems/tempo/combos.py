"""The `combo` clause of a Tempo order: which are on offer, and what one makes of a move."""

from functools import lru_cache

from msgspec.structs import replace

from components.tempo import Move
from components.turn_order import Markers
from systems.core.orders import OrderRefused
from systems.core.text import suggest
from systems.mechanics import momentum
from systems.tempo.calculations import FULL, TempoState
from systems.turn_order.clock import follows_round


@lru_cache(maxsize=4096)
def comboed(move: Move, kind: str) -> Move:
    """The move with a combo worked in. It then leaves no momentum of its own."""
    combo = next((combo for combo in move.combos if combo.kind == kind), None)
    if combo is None:
        hint = suggest(kind, (each.kind for each in move.combos))
        raise OrderRefused(f"{move.name} has no combo with '{kind}'{hint}")
    power = move.power * (FULL + combo.power) // FULL
    return replace(move, power=power, effects=move.effects + combo.effects, momentum=None)


def ready(state: TempoState, move: Move) -> list[str]:
    """The kinds of momentum that the acting unit could spend on a move now."""
    pools, user = state.momentum, state.actor.identity
    return [c.kind for c in move.combos if momentum.on_offer(pools, user, c.kind)] if pools else []


def is_still_to_act(markers: Markers, unit: str) -> bool:
    """Before the Round, as things stand."""
    if not markers.waits:
        return unit in markers.order and unit not in markers.done
    return any(wait.unit == unit and not follows_round(markers, wait) for wait in markers.waits)
