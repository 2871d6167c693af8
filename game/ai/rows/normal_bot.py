"""The `normal` level's turn: it ranks its actions, then sees what should come before the best."""

from collections.abc import Iterable

from msgspec.structs import replace

from components.rows import Order
from game.ai.amounts import mean
from game.ai.chance import Chance
from game.ai.rows.appraisal import Plan, appraise
from game.ai.rows.effects import reload_worth, ward_worth
from game.ai.rows.formation import move_worth
from game.ai.rows.options import ACTIONS, Option, aimed, first_legal, in_time, is_legal, usable
from game.ai.rows.outlook import RowsOutlook
from game.battle import View
from systems.core.arithmetic import total
from systems.effects.passives import bonus_total
from systems.rows.damage import DEFEND, dealt_terms
from systems.rows.legality import has_overdrive, overdrive_is_due, reachable
from systems.rows.state import RowsState
from systems.rows.statuses import Inflict, status_in
from systems.rows.usage import usage_of

# What giving up an item costs for each round still to come, and the same for a Quick.
_ITEM, _QUICK = 2.5, 1.8
# The least that a change of row must be worth to go to the bottom of the order for it.
_ROW_CHANGE = 7.0


def order(view: View, chance: Chance) -> Order:
    state: RowsState = view.observation
    outlook = RowsOutlook(view, state.actor)
    if move := _change_row(outlook):
        return move
    if has_overdrive(state) and (overdrive := _overdrive(outlook, chance)):
        return overdrive
    action = _best(outlook, chance, *ACTIONS)
    if not state.actor.stance.used_quick and (quick := _quick(outlook, action, chance)):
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


def _best(outlook: RowsOutlook, chance: Chance, *verbs: str) -> Plan | None:
    best, turned = None, chance()
    for usage, targets in _strongest_weapons(usable(outlook.state, verbs)):
        # Of equal targets the first is taken, so any may come first.
        start = int(turned * len(targets))
        plan = appraise(outlook, usage, targets[start:] + targets[:start])
        if usage.ability.slot == "item":
            plan.worth -= (4 + _ITEM * outlook.horizon) * outlook.caution
        plan.worth *= 0.96 + 0.08 * chance()
        if best is None or plan.worth > best.worth:
            best = plan
    return best


def _defence(outlook: RowsOutlook) -> float:
    me = outlook.me
    reloading = reload_worth(outlook, me) * outlook.caution
    if outlook.outlasts and not me.dazed:
        return ward_worth(outlook, me, DEFEND, outlook.blows(me)) * outlook.strain() + reloading
    # Defending only buys time, which is no use without an ally to spend it.
    if len(outlook.friends) < 2 or not (peril := outlook.peril(me)):
        return reloading
    cover = ward_worth(outlook, me, DEFEND, outlook.blows(me)) * peril
    return min(cover, 0.9 * outlook.threat(me) * outlook.weight(me)) + reloading


def _change_row(outlook: RowsOutlook) -> Order | None:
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


def _overdrive(outlook: RowsOutlook, chance: Chance) -> Order | None:
    state, me = outlook.state, outlook.me
    plan = _best(outlook, chance, "overdrive")
    if not overdrive_is_due(state):
        enough = outlook.threat(me) * min(1, outlook.horizon / 2) * (1 - outlook.peril(me))
        return aimed(plan.usage, plan.targets) if plan and plan.worth > enough else None
    # A Hold means Defending, which is free when the gun needs reloading anyway.
    reloads = reload_worth(outlook, me) > 0.5 * outlook.threat(me)
    if reloads and is_legal(state, "hold") and not (plan and plan.worth > outlook.threat(me)):
        return Order("hold")
    return aimed(plan.usage, plan.targets) if plan and plan.worth >= 0 else Order("forfeit")


def _quick(outlook: RowsOutlook, action: Plan | None, chance: Chance) -> Order | None:
    me = outlook.me
    best, price = None, 0.5 + _QUICK * (outlook.lifetime(me) - 0.5)
    for usage, targets in usable(outlook.state, ("quick",)):
        plan = appraise(outlook, usage, targets)
        worth = plan.worth
        for effect in usage.effects_of(Inflict):
            if effect.on in ("self", "allies"):
                worth += _for_this_action(outlook, effect, action)
        if worth * (0.9 + 0.2 * chance()) > price:
            best, price = aimed(usage, plan.targets), worth
    return best


def _for_this_action(outlook: RowsOutlook, effect: Inflict, action: Plan | None) -> float:
    """A status that adds to damage was appraised as adding to one blow. This puts that right."""
    held = (status_in(outlook.state.book, effect.status, effect.power).passive,)
    potency = bonus_total(held, "potency")
    one_blow = potency + max(bonus_total(held, "kinetic_dealt"), bonus_total(held, "elemental_dealt"))
    if action is None or not action.usage.harms:
        return -one_blow
    return (potency + total(dealt_terms(held, action.usage.ability.damage))) * len(action.targets) - one_blow


def _waits_for_a_combo(outlook: RowsOutlook, action: Plan) -> bool:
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
