"""Picks the order for a decision."""

from collections.abc import Iterator
from random import Random

from components.bouts import Order
from game.ai.bouts.worth import Appraiser, best
from game.battle import View
from systems.bouts.notation import SKIP, write
from systems.tempo.orders import blows, legal_orders
from systems.tempo.sums import STYLES, Arena, Creature


def _punch(unit: Creature) -> float:
    return (2 * unit.identity.level / 5 + 2) * max(
        (move.power for move in unit.sheet.moves), default=0
    ) / 50 + 2


def _bonus_worth(unit: Creature, name: str, value: int) -> float:
    return _punch(unit) * value / 100


def scored(arena: Arena) -> Iterator[tuple[float, Order]]:
    appraiser = Appraiser(arena, _punch, _bonus_worth)
    yield 0, SKIP
    for order in legal_orders(arena):
        found = blows(arena, order)
        hits = [(blow.target, blow.forecast()) for blow in found]
        worth = sum(appraiser.blow(*hit) for hit in hits) + appraiser.effects(found[0].move, hits)
        yield worth / (1 + STYLES[order.manner] / 100), order


def choose(view: View, level: str, seed: int) -> str:
    rng = Random(f"{seed}/{view.side}/{view.serial}")
    if level == "random":
        return write(rng.choice(list(legal_orders(view.picture)) or [SKIP]))
    return write(best(scored(view.picture), rng, 0.9 * (level == "easy")))
