"""The `normal` level's turn: it ranks its actions, then sees what should come before the best."""

from collections.abc import Iterable
from random import Random

from msgspec.structs import replace

from components.rows import Order
from game.ai.amounts import mean
from game.ai.rows.appraisal import Plan, appraise
from game.ai.rows.effects import boosts, reload_worth, ward_worth
from game.ai.rows.formation import move_worth
from game.ai.rows.options import ACTIONS, Option, aimed, first_legal, in_time, is_legal, usable
from game.ai.rows.outlook import Outlook
from systems.rows.damage import DEFEND
from systems.rows.legality import has_overdrive, overdrive_is_due, reachable
from systems.rows.state import RowsState
from systems.rows.statuses import Inflict
from systems.rows.usage import usage_of

# What giving up an item costs for each round still to come, and the same for a Quick.
_ITEM, _QUICK = 2.5, 1.8
# The least that a change of row must be worth to go to the bottom of the order for it.
_ROW_CHANGE = 7.0


def order(state: RowsState, rng: Random) -> Order:
    outlook = Outlook(state, state.actor)
    if move := _change_row(outlook):
        return move
    if has_overdrive(state) and (overdrive := _overdrive(outlook, rng)):
        return overdrive
    action = _best(outlook, rng, *ACTIONS)
    if quick := _quick(outlook, action, rng):
        return quick
    if action and _waits_for_a_combo(outlook, action):
        return Order("reposition")
    if action and (state.actor.dazed or action.worth > _defence(outlook)):
        return aimed(action.usage, action.targets)
    if is_legal(state, "defend"):
        return Order("defend", first="quicken")
    return first_legal(state, "skip")


def _strongest_weapons(options: Iterable[Option]) -> Iterable[Option]:
    """Of the weapons that give a technique the same reach, only the strongest is worth appraising."""
    kept: dict[object, Option] = {}
    for usage, targets in options:
        order = usage.order
        named = order.ability and usage.ability.kind == "technique"
        key = (order.verb, order.ability, order.combo, len(targets)) if named else order
        if key not in kept or mean(usage.potency()) > mean(kept[key][0].potency()):
            kept[key] = usage, targets
    return kept.values()


def _best(outlook: Outlook, rng: Random, *verbs: str) -> Plan | None:
    best = None
    for usage, targets in _strongest_weapons(usable(outlook.state, verbs)):
        rng.shuffle(targets)
        plan = appraise(outlook, usage, targets)
        if usage.ability.slot == "item":
            plan.worth -= (4 + _ITEM * outlook.horizon) * outlook.caution
        plan.worth *= rng.uniform(0.96, 1.04)
        if best is None or plan.worth > best.worth:
            best = plan
    return best


def _defence(outlook: Outlook) -> float:
    me = outlook.me
    # Defending only buys time, which is no use without an ally to spend it.
    cover = (
        ward_worth(outlook, me, DEFEND, outlook.blows(me)) * outlook.peril(me)
        if len(outlook.friends) > 1
        else 0
    )
    return min(cover, 0.9 * outlook.threat(me)) + reload_worth(outlook, me) * outlook.caution


def _change_row(outlook: Outlook) -> Order | None:
    state, me = outlook.state, outlook.me
    if state.turn.begun or me.dazed:
        return None
    verb, row = ("retreat", "back") if me.row.name == "front" else ("dash", "front")
    worth = move_worth(outlook, me, row)
    if me.stance.repositioned:
        return Order(verb) if worth > 0 else None
    means = outlook.means[me.id]
    # One that Dashes as it attacks needs no help to get to the front, and would not stay at the back.
    if means.dashes and (row == "front" or means.ranged < means.melee):
        return None
    stranded = row == "front" and not means.ranged and worth > 0
    return Order("reposition") if stranded or worth > _ROW_CHANGE else None


def _overdrive(outlook: Outlook, rng: Random) -> Order | None:
    state, me = outlook.state, outlook.me
    plan = _best(outlook, rng, "overdrive")
    if not overdrive_is_due(state):
        enough = outlook.threat(me) * min(1, outlook.horizon / 2) * (1 - outlook.peril(me))
        return aimed(plan.usage, plan.targets) if plan and plan.worth > enough else None
    # A Hold means Defending, which is free when the gun needs reloading anyway.
    reloads = reload_worth(outlook, me) > 0.5 * outlook.threat(me)
    if reloads and is_legal(state, "hold") and not (plan and plan.worth > outlook.threat(me)):
        return Order("hold")
    return aimed(plan.usage, plan.targets) if plan and plan.worth >= 0 else Order("forfeit")


def _quick(outlook: Outlook, action: Plan | None, rng: Random) -> Order | None:
    me = outlook.me
    best, price = None, 0.5 + _QUICK * (outlook.lifetime(me) - 0.5)
    for usage, targets in usable(outlook.state, ("quick",)):
        plan = appraise(outlook, usage, targets)
        worth = plan.worth
        for effect in usage.effects_of(Inflict):
            if effect.on in ("self", "allies") and effect.status in ("k-power", "e-power"):
                # Its worth was taken to be one blow's.
                blows = len(action.targets) if action and boosts(effect, action.usage) else 0
                worth += 3 * effect.power * (blows - 1)
        if worth * rng.uniform(0.9, 1.1) > price:
            best, price = aimed(usage, plan.targets), worth
    return best


def _waits_for_a_combo(outlook: Outlook, action: Plan) -> bool:
    """Whether to go last, so as to use what an ally has yet to make."""
    state, me = outlook.state, outlook.me
    urgent = action.usage.ability.aim != "foe" or any(outlook.peril(unit) > 0.5 for unit in action.targets)
    if urgent or action.usage.order.combo or outlook.peril(me) or not in_time(state, "reposition"):
        return False
    if not ((ability := action.usage.ability).combos and outlook.could_combo(me, ability)):
        return False
    coming: dict[str | None, int] = {}
    for ally in filter(outlook.is_waiting, outlook.friends):
        coming |= outlook.means[ally.id].makes
    delay = 2.5 + 1.5 * sum(map(outlook.is_waiting, outlook.foes))
    for kind, _ in ability.combos:
        if kind in coming:
            usage = usage_of(me, replace(action.usage.order, combo=kind), coming[kind])
            targets = reachable(state, usage)
            if targets and 0.7 * (appraise(outlook, usage, targets).worth - action.worth) > delay:
                return True
    return False
