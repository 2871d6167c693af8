"""Picks the order or the reaction for a decision."""

from random import Random

from components.bouts import Order
from game.battle import View
from systems.bouts.notation import write
from systems.bouts.targets import candidates
from systems.finisher import orders
from systems.finisher.duel import Duel


def choose(view: View, level: str, seed: int) -> str:
    assert view.decision is not None
    duel: Duel = view.picture
    rng = Random(f"{seed}/{view.side}/{view.serial}")
    if view.decision.kind == "react":
        return orders.write_reaction(*rng.choice(list(orders.legal_reactions(duel))))
    options = [Order("use", attack.id) for attack in duel.actor.sheet.attacks]
    options += [
        Order("improvise", "level 3"),
        Order("improvise", f"level {rng.randint(0, 7)} {rng.choice(orders.FLAGS)}"),
    ]
    order = rng.choice(
        [each for each in options if not orders.why_not(duel, orders.attack_of(duel.actor, each))]
    )
    attack = orders.attack_of(duel.actor, order)
    foes = [unit.id for unit in candidates(duel, attack)]
    targets = rng.sample(foes, min(len(foes), orders.most_targets(duel.actor, attack)))
    return write(Order(order.verb, order.name, tuple(targets)))
