"""The orders of Tempo, and when each is legal."""

from collections.abc import Iterator
from typing import cast

from msgspec.structs import replace

from components.bouts import Order
from components.tempo import Move
from systems.bouts import overdrives, targets
from systems.bouts.notation import TARGET, Notation
from systems.core.orders import OrderRefused
from systems.mechanics import momentum
from systems.tempo import combos
from systems.tempo.calculations import STYLES, Blow, TempoState, TempoUnit

NOTATION = Notation(
    {verb: Order(verb, "ID", TARGET) for verb in ("use", "overdrive")},
    manners=("agile", "strong"),
    combos=True,
)


def move_of(unit: TempoUnit, order: Order) -> Move:
    if order.verb == "overdrive":
        move = cast(Move, overdrives.overdrive_of(unit, order))
    else:
        move = targets.find(unit, unit.sheet.moves, order.name, "move")
    return combos.comboed(move, order.combo) if order.combo else move


def check(state: TempoState, order: Order) -> None:
    if order.combo and state.momentum is None:
        raise OrderRefused('there is no momentum in this fight; it needs mix = ["momentum"]')
    move = move_of(state.actor, order)
    if order.verb == "overdrive":
        overdrives.check_timing(state)
        if order.manner:
            raise OrderRefused("an Overdrive takes no time, so it has no styles")
    pools = state.momentum
    if order.combo and pools and (problem := momentum.why_not(pools, state.actor.identity, order.combo)):
        raise OrderRefused(problem)
    if order.manner and not move.power:
        raise OrderRefused(f"only a damaging move has styles, and {move.name} does no damage")
    targets.check(state, move, order)


def blows(state: TempoState, order: Order) -> list[Blow]:
    move = move_of(state.actor, order)
    aimed_at = targets.targets_of(state, move, order)
    return [Blow(state.actor, move, order.manner, state.units[name]) for name in aimed_at]


def legal_orders(state: TempoState) -> Iterator[Order]:
    """All but Skip. Overdrives come first."""
    due = overdrives.is_due(state)
    for order in overdrives.legal_orders(state) if due else _plain_orders(state):
        yield order
        if state.momentum:
            kinds = combos.ready(state, move_of(state.actor, order))
            yield from (replace(order, combo=kind) for kind in kinds)


def _plain_orders(state: TempoState) -> Iterator[Order]:
    for move in state.actor.sheet.moves:
        if state.actor.can_use(move):
            for style in STYLES if move.power else ("",):
                yield from targets.aimed_orders(state, move, Order("use", move.id, manner=style))
