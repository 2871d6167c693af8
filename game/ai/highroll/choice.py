"""Picks the order for a decision."""

from collections.abc import Iterator

from components.bouts import Order
from game.ai.bouts.worth import best
from game.ai.chance import one_of, stream
from game.ai.highroll.worth import Odds
from game.battle import View
from systems.bouts.notation import SKIP, write
from systems.highroll.calculations import HighRollState
from systems.highroll.orders import legal_orders

# `easy` misjudges each order by up to this share of its worth.
_EASY_BLUR = 3.0


def scored(table: HighRollState) -> Iterator[tuple[float, Order]]:
    odds = Odds(table)
    orders = legal_orders(table)
    yield from ((odds.order(order), order) for order in orders) if orders else [(0, SKIP)]


def choose(view: View, level: str, seed: int) -> str:
    if level == "random":
        return write(one_of(legal_orders(view.observation) or [SKIP], view, seed))
    rng = stream(view, seed)
    if level == "easy":
        # A blur over 1 can turn a score's sign, so harmful orders are left out first.
        options = list(scored(view.observation))
        useful = [option for option in options if option[0] > 0]
        return write(best(useful, rng, _EASY_BLUR) if useful else best(options, rng))
    return write(best(scored(view.observation), rng))
