"""Picks the order for a decision."""

from collections.abc import Iterator

from components.bouts import Order
from game.ai.bouts.casual import OrderChoice, casual_order
from game.ai.bouts.easy import careless
from game.ai.bouts.worth import best, mean_damage
from game.ai.chance import one_of, stream
from game.ai.highroll.worth import HighRollAppraiser
from game.ai.stakes import Stakes
from game.battle import View
from systems.bouts import overdrives
from systems.bouts.notation import SKIP, write
from systems.highroll.calculations import HighRollState
from systems.highroll.orders import blows, legal_orders


def scored(table: HighRollState, stakes: Stakes) -> Iterator[tuple[float, Order]]:
    odds = HighRollAppraiser(table, stakes)
    orders = legal_orders(table)
    yield from ((odds.order(order), order) for order in orders)
    # To pass is for when all else does harm.
    if not overdrives.is_due(table):
        yield -odds.turn_damage[table.actor.id], SKIP


def _choices(table: HighRollState) -> Iterator[OrderChoice]:
    """A newcomer does not think of healing an ally with an element."""
    for order in legal_orders(table):
        blow = blows(table, order)[0]
        if blow.target.side != table.actor.side or not blow.harms:
            yield OrderChoice(order, blow.ability, mean_damage(blow.forecast()))


def choose(view: View, level: str, seed: int) -> str:
    table: HighRollState = view.observation
    if level == "random":
        return write(one_of(legal_orders(table) or [SKIP], view, seed))
    rng, stakes = stream(view, seed), Stakes(view)
    if level == "casual":
        return write(casual_order(table, list(_choices(table)), stakes, rng))
    if level == "easy":
        return write(careless(scored(table, stakes), view.side, rng))
    return write(best(scored(table, stakes), rng))
