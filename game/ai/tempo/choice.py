"""Picks the order for a decision."""

from collections.abc import Iterator
from math import fsum

from components.bouts import Order
from game.ai.bouts.casual import OrderChoice, casual_order
from game.ai.bouts.easy import careless
from game.ai.bouts.worth import best, mean_damage
from game.ai.chance import one_draw, stream
from game.ai.stakes import Stakes
from game.ai.tempo.appraisal import OrderScorer
from game.ai.tempo.random_bot import any_order
from game.battle import View
from systems.bouts import overdrives
from systems.bouts.notation import SKIP, write
from systems.tempo.calculations import TempoState
from systems.tempo.orders import blows, legal_orders

# Few moves miss here, so `easy` monsters that took every turn would still be hard to beat.
_DITHERS = 0.25


def scored(state: TempoState, stakes: Stakes) -> Iterator[tuple[float, Order]]:
    """Every legal order, with its worth over that of Skip."""
    scorer = OrderScorer(state, stakes)
    if not overdrives.is_due(state):
        yield 0, SKIP
    for order in legal_orders(state):
        yield scorer.worth(order), order


def _choices(state: TempoState) -> Iterator[OrderChoice]:
    """A newcomer leaves styles alone, and takes a combo because the menu lights it."""
    for order in legal_orders(state):
        if not order.manner:
            strikes = blows(state, order)
            damage = fsum([mean_damage(blow.forecast()) for blow in strikes]) / len(strikes)
            yield OrderChoice(order, strikes[0].move, damage)


def choose(view: View, level: str, seed: int) -> str:
    state: TempoState = view.observation
    if level == "random":
        return write(any_order(state, one_draw(view, seed)))
    rng, stakes = stream(view, seed), Stakes(view)
    if level == "casual":
        return write(casual_order(state, list(_choices(state)), stakes, rng))
    if level == "easy":
        return write(careless(scored(state, stakes), view.side, rng, _DITHERS))
    return write(best(scored(state, stakes), rng))
