"""The `easy` level: some attack at some foe. No combos, Quicks, items or LP, and it heals late."""

from random import Random

from components.rows import Order
from game.ai.rows.kits import is_loaded
from game.ai.rows.options import Option, aimed, first_legal, usable
from game.ai.rows.outlook import PATIENCE
from systems.rows.state import RowsState


def order(state: RowsState, rng: Random) -> Order:
    if overdrives := _plain(state, "overdrive"):
        return _any(overdrives, rng)
    actor, options = state.actor, _plain(state, "attack", "use")
    if gated := [option for option in options if option[0].ability.gate]:
        return _any(gated, rng)
    if state.markers.round < PATIENCE and rng.random() < 0.5:
        for usage, targets in options:
            if usage.heals and (low := [u for u in targets if u.health.hp * 4 < u.health.maximum]):
                return aimed(usage, low[: usage.ability.targets])
    attacks = [option for option in options if actor.dazed or option[0].ability.aim == "foe"]
    armed = [option for option in attacks if option[0].tool != actor.kit.weapons[-1]]
    if attacks and (armed or is_loaded(actor)):
        return _any(armed or attacks, rng)
    stranded = actor.row.name == "back" and is_loaded(actor)
    return first_legal(state, *(("dash", "reposition") if stranded else ()), "forfeit", "defend", "skip")


def _plain(state: RowsState, *verbs: str) -> list[Option]:
    return [option for option in usable(state, verbs) if not option[0].order.combo]


def _any(options: list[Option], rng: Random) -> Order:
    usage, targets = rng.choice(options)
    return aimed(usage, rng.sample(targets, min(len(targets), usage.ability.targets)))
