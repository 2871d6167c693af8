"""The orders of Tempo, and when each is legal."""

from collections.abc import Iterator

from components.bouts import Order
from components.tempo import Move
from systems.bouts import targets
from systems.bouts.notation import Notation
from systems.core.orders import OrderRefused
from systems.tempo.sums import STYLES, Arena, Blow, Creature

NOTATION = Notation({"use": Order("use", "jolt", ("mossdial",))}, manners=("agile", "strong"))


def move_of(unit: Creature, order: Order) -> Move:
    return targets.find(unit, unit.sheet.moves, order.name, "move")


def check(arena: Arena, order: Order) -> None:
    move = move_of(arena.actor, order)
    if order.manner and not move.power:
        raise OrderRefused(f"only a damaging move has styles, and {move.name} does no damage")
    targets.check(arena, move, order)


def blows(arena: Arena, order: Order) -> list[Blow]:
    move = move_of(arena.actor, order)
    aimed_at = targets.targets_of(arena, move, order)
    return [Blow(arena.actor, move, order.manner, arena.units[name]) for name in aimed_at]


def legal_orders(arena: Arena) -> Iterator[Order]:
    """All but Skip."""
    for move in arena.actor.sheet.moves:
        if arena.actor.uses_left(move) != 0:
            for style in STYLES if move.power else ("",):
                yield from targets.aimed_orders(arena, move, Order("use", move.id, manner=style))
