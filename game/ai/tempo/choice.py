"""Picks the order for a decision."""

from collections.abc import Iterator

from components.bouts import Order
from game.ai.bouts.worth import best
from game.ai.chance import one_draw, stream
from game.ai.tempo.appraisal import OrderScorer
from game.ai.tempo.random_bot import any_order
from game.battle import View
from systems.bouts import overdrives
from systems.bouts.notation import SKIP, write
from systems.tempo.calculations import TempoState
from systems.tempo.orders import legal_orders

# How far `easy` misjudges each order, as a share of its worth.
_BLUR = 1.0


def scored(state: TempoState) -> Iterator[tuple[float, Order]]:
    """Every legal order, with its worth over that of Skip."""
    scorer = OrderScorer(state)
    if not overdrives.is_due(state):
        yield 0, SKIP
    for order in legal_orders(state):
        yield scorer.worth(order), order


def choose(view: View, level: str, seed: int) -> str:
    if level == "random":
        return write(any_order(view.observation, one_draw(view, seed)))
    rng = stream(view, seed)
    return write(best(scored(view.observation), rng, _BLUR if level == "easy" else 0))
