"""Picks the order for a decision."""

from collections.abc import Iterator
from random import Random

from components.bouts import Order
from game.ai.bouts.worth import Appraiser, best
from game.battle import View
from systems.bouts.notation import write
from systems.highroll.orders import blows, legal_orders
from systems.highroll.sums import Duellist, Table


def _punch(unit: Duellist) -> float:
    sheet, weapon = unit.sheet, unit.sheet.weapon
    magic = (sheet.ma + (weapon.ma if weapon else 0)) * bool(sheet.spells)
    return max(sheet.pa + (weapon.pa if weapon else 0), magic) / 4


def _bonus_worth(unit: Duellist, name: str, value: int) -> float:
    shares = {"accuracy": 0.1, "evasion": 0.1, "critical": 0.1, "taken": -0.01}
    return value * (shares[name] * _punch(unit) if name in shares else 0.25)


def scored(table: Table) -> Iterator[tuple[float, Order]]:
    appraiser = Appraiser(table, _punch, _bonus_worth)
    for order in legal_orders(table):
        found = blows(table, order)
        hits = [(blow.target, blow.forecast()) for blow in found]
        yield sum(appraiser.blow(*hit) for hit in hits) + appraiser.effects(found[0].ability, hits), order


def choose(view: View, level: str, seed: int) -> str:
    rng = Random(f"{seed}/{view.side}/{view.serial}")
    if level == "random":
        return write(rng.choice(list(legal_orders(view.picture))))
    return write(best(scored(view.picture), rng, 0.9 * (level == "easy")))
