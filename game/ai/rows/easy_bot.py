"""The `easy` level: some attack at some foe. No combos, Quicks, items or LP, and it heals late.

Its monsters also pull their punches: they dither, and go for whoever can best take it.
"""

from random import Random

from components.rows import Order
from game.ai.rows.kits import is_loaded
from game.ai.rows.options import Option, aimed, first_legal, usable
from game.ai.rows.outlook import PATIENCE
from game.battle import View
from systems.rows.state import RowsState

# How often a monster lets its turn go by. It stops in time for the fight to finish.
_DITHERS = 0.5


def order(view: View, rng: Random) -> Order:
    state: RowsState = view.observation
    actor = state.actor
    is_gentle = actor.side == "enemy" and state.markers.round < PATIENCE and not actor.dazed
    if is_gentle and rng.random() < _DITHERS:
        return first_legal(state, "skip")
    aim = _gentlest if is_gentle else _any
    if overdrives := _plain(state, "overdrive"):
        return aim(overdrives, rng)
    options = _plain(state, "attack", "use")
    if gated := [option for option in options if option[0].ability.gate]:
        return aim(gated, rng)
    if actor.side == "player" and state.markers.round < PATIENCE and rng.random() < 0.5:
        for usage, targets in options:
            if usage.heals and (low := [u for u in targets if u.health.hp * 4 < u.health.maximum]):
                return aimed(usage, low[: usage.ability.targets])
    attacks = [option for option in options if actor.dazed or option[0].ability.aim == "foe"]
    armed = [option for option in attacks if option[0].tool != actor.kit.weapons[-1]]
    if attacks and (armed or is_loaded(actor)):
        return aim(armed or attacks, rng)
    return when_stuck(state)


def when_stuck(state: RowsState) -> Order:
    """With no attack to make: go to the front if that is why, or else reload."""
    stranded = state.actor.row.name == "back" and is_loaded(state.actor)
    return first_legal(state, *(("dash", "reposition") if stranded else ()), "forfeit", "defend", "skip")


def _gentlest(options: list[Option], rng: Random) -> Order:
    usage, targets = rng.choice(options)
    return aimed(usage, [max(targets, key=lambda unit: unit.health.hp)])


def _plain(state: RowsState, *verbs: str) -> list[Option]:
    return [option for option in usable(state, verbs) if not option[0].order.combo]


def _any(options: list[Option], rng: Random) -> Order:
    usage, targets = rng.choice(options)
    return aimed(usage, rng.sample(targets, min(len(targets), usage.ability.targets)))
