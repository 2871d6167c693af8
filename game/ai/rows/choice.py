"""Picks the order for a decision."""

from random import Random

from msgspec.structs import replace

from game.ai.rows.options import plain_orders, usable
from game.battle import View
from systems.rows.field import Field
from systems.rows.notation import write


def choose(view: View, level: str, seed: int) -> str:
    decision = view.decision
    assert decision is not None
    field: Field = view.picture
    rng = Random(f"{seed}/{view.side}/{view.serial}")
    if decision.kind not in ("turn", "more"):
        return ""
    orders = plain_orders(field)
    for usage, targets in usable(field):
        chosen = rng.sample(targets, min(len(targets), usage.ability.targets))
        orders += [replace(usage.order, targets=tuple(unit.id for unit in chosen))] * 3
    return write(rng.choice(orders))
