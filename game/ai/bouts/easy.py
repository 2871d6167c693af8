"""The `easy` level of a bout: it sees which orders do some good, and little of how much."""

from collections.abc import Iterable
from random import Random

from components.bouts import Order
from components.units import Side
from game.ai.bouts.worth import best
from systems.bouts.notation import SKIP

# It takes the best of so many useful orders, picked by chance. Monsters are there to be beaten.
_WEIGHED = {"player": 2, "enemy": 1}


def careless(scored: Iterable[tuple[float, Order]], side: Side, rng: Random, dithers: float = 0) -> Order:
    """A monster lets its turn go by with the chance `dithers`."""
    if side == "enemy" and rng.random() < dithers:
        return SKIP
    options = list(scored)
    useful = [option for option in options if option[0] > 0]
    return best(rng.choices(useful, k=_WEIGHED[side]) if useful else options, rng)
