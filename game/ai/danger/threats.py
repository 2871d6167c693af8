"""The orders with which a foe could do the most harm to one unit, in each rule set."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from components.bouts import Order
from components.flow import Decision
from game.ai.finisher.ideas import recipes
from game.ai.rows.options import ACTIONS, aimed, is_legal, usable
from systems.bouts import notation as bout_notation
from systems.bouts.state import BoutState, BoutUnit
from systems.finisher import orders as finisher
from systems.finisher.state import FinisherState
from systems.highroll import orders as highroll
from systems.rows import notation as rows_notation
from systems.rows.state import RowsState
from systems.tempo import orders as tempo


def _rows(state: RowsState, decision: Decision, victim: str) -> Iterator[str]:
    if decision.kind not in ("turn", "more"):
        return
    if state.actor.stance.resuming and state.actor.row.name == "back" and is_legal(state, "dash"):
        yield "Dash"
    for usage, reached in usable(state, ("overdrive", "quick", *ACTIONS)):
        if usage.ability.aim == "foe":
            # If the victim is out of reach, the way to it is through the weakest.
            reached.sort(key=lambda unit: (unit.id != victim, unit.health.hp))
        elif usage.ability.targets == 1 and not usage.heals:
            yield from (rows_notation.write(aimed(usage, [ally])) for ally in reached)
            continue
        yield rows_notation.write(aimed(usage, reached[: usage.ability.targets]))


def _at_victim(state: BoutState[BoutUnit], orders: Iterable[Order], victim: str) -> Iterator[str]:
    """Leaves out those that are aimed at the victim's allies."""
    side = state.units[victim].side
    for order in orders:
        if all(name == victim or state.units[name].side != side for name in order.targets):
            yield bout_notation.write(order)


def _finisher(state: FinisherState, decision: Decision, victim: str) -> Iterator[str]:
    if decision.kind not in ("turn", "more"):
        yield from (finisher.write_reaction(*reaction) for reaction in finisher.legal_reactions(state))
        return
    orders = [Order("use", attack.id, (victim,)) for attack in state.actor.sheet.attacks]
    orders += [Order("improvise", each, (victim,)) for each in recipes(state.actor, [state.units[victim]])]
    for order in orders:
        if not finisher.why_not(state, finisher.attack_of(state.actor, order)):
            yield bout_notation.write(order)


THREATS: dict[str, Callable[[Any, Decision, str], Iterable[str]]] = {
    "rows": _rows,
    "highroll": lambda state, _, victim: _at_victim(state, highroll.legal_orders(state), victim),
    "finisher": _finisher,
    "tempo": lambda state, _, victim: _at_victim(state, tempo.legal_orders(state), victim),
}
