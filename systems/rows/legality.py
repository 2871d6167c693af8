"""Whether an order may be given now, and if not, why."""

from collections.abc import Callable
from functools import lru_cache
from typing import NoReturn

from components.effects import Effect, Status
from components.rows import ACTION, OVERDRIVE, QUICK, REPOSITION, Kit, Order, Slot
from systems.core.orders import OrderRefused
from systems.core.text import count, shorten, suggest
from systems.core.units import rival
from systems.effects.passives import unmet
from systems.effects.resolver import group_among, is_for_group
from systems.mechanics import drive, momentum
from systems.objectives.base import why_unmet
from systems.rows.effects import TrueHeal
from systems.rows.state import DOWN, RowsState, RowsUnit
from systems.rows.statuses import Lift, liftable
from systems.rows.usage import Usage, ability_in, tools_for, usage_of

PHASES = {"reposition": REPOSITION, "dash": REPOSITION, "retreat": REPOSITION, "quick": QUICK}
PHASES |= dict.fromkeys(("overdrive", "hold", "forfeit"), OVERDRIVE)
PHASE_NAMES = ("Reposition", "Overdrive", "Quick", "Action", "End")
SLOT_VERBS = {"action": "use", "dazed": "use", "quick": "quick", "overdrive": "overdrive", "item": "item"}
# `usage_of`, or the same from a LatestUsage.
WorkOut = Callable[[RowsUnit, Order], Usage]


@lru_cache(maxsize=1024)
def knows_any(kit: Kit, slot: Slot) -> bool:
    return any(ability.slot == slot for ability in kit.abilities)


def has_overdrive(state: RowsState) -> bool:
    """The acting unit could Overdrive now."""
    turn = state.turn
    if turn.phase > OVERDRIVE or not drive.is_full(actor := state.units[turn.unit or ""]):
        return False
    if actor.passives.unmet and all(
        unmet(actor, a.conditions) for a in actor.kit.abilities if a.slot == "overdrive"
    ):
        return False
    return knows_any(actor.kit, "overdrive") and not actor.dazed


def overdrive_is_due(state: RowsState) -> bool:
    return has_overdrive(state) and not state.actor.kit.saves_overdrive


def why_not(state: RowsState, order: Order) -> str:
    try:
        check(state, order)
    except OrderRefused as refusal:
        return str(refusal)
    return ""


def check(state: RowsState, order: Order, work_out: WorkOut = usage_of) -> None:
    if not order.verb:
        return
    check_timing(state, order.verb)
    if order.verb == "defend" and (order.by or 0) > 1:
        raise OrderRefused("Defend Quickens by one place at most")
    if order.ability or order.verb == "attack":
        usage = check_means(state, order, work_out)
        _check_targets(state, usage)
        if order.lifts:
            _check_lifts(state, usage)
        if order.second:
            _check_second(state, usage, order.second)


def check_timing(state: RowsState, verb: str) -> None:
    turn, phase = state.turn, PHASES.get(verb, ACTION)
    actor = state.units[turn.unit or ""]
    dazed = actor.presence.state == "dazed"
    if dazed and verb not in ("use", "skip"):
        raise OrderRefused("the Dazed can only take Dazed actions")
    if phase < turn.phase:
        raise OrderRefused(
            f"the {PHASE_NAMES[phase]} Phase is over; it comes once, before {PHASE_NAMES[phase + 1]}"
        )
    if phase == REPOSITION:
        if verb == "reposition" and actor.stance.repositioned:
            raise OrderRefused("a unit can Reposition once a round")
        if verb != "reposition" and not actor.stance.resuming:
            raise OrderRefused(f"{verb.title()} comes only at the start of the turn after a Reposition")
    elif phase == QUICK and actor.stance.used_quick:
        raise OrderRefused("a unit can use one Quick a round")
    elif phase == OVERDRIVE:
        _check_gauge(state, verb)
    elif (
        actor.drive
        and actor.drive.value >= actor.drive.maximum
        and verb != "skip"
        and overdrive_is_due(state)
    ):
        choices = "Overdrive or Forfeit" if actor.drive.held else "Overdrive, Hold or Forfeit"
        raise OrderRefused(f"its Drive is full, so it must {choices} first")
    if phase == ACTION and turn.must_defend and verb != "defend" and not dazed:
        raise OrderRefused("after a Hold it must Defend")


def _check_gauge(state: RowsState, verb: str) -> None:
    actor = state.actor
    gauge = actor.drive
    assert gauge is not None
    drive.check_full(actor)
    if not knows_any(actor.kit, "overdrive"):
        raise OrderRefused("it knows no Overdrive")
    if verb != "overdrive" and not has_overdrive(state):
        raise OrderRefused("none of its Overdrives can be used now, so it keeps its Drive")
    if verb == "hold" and gauge.held and not actor.kit.saves_overdrive:
        raise OrderRefused("it can Hold only once; now it must Overdrive or Forfeit")


def check_means(state: RowsState, order: Order, work_out: WorkOut = usage_of) -> Usage:
    """Everything about an ability but its targets."""
    user = state.units[state.turn.unit or ""]
    ability = ability_in(user.kit, order.verb, order.ability) or _refuse_unknown(user, order)
    reserves = user.reserves
    if SLOT_VERBS[ability.slot] != order.verb and order.verb != "attack":
        raise OrderRefused(
            f"{ability.name} is ordered with '{SLOT_VERBS[ability.slot].title()} {ability.id}'"
        )
    if (dazed := user.presence.state == "dazed") != (ability.slot == "dazed"):
        raise OrderRefused(
            "the Dazed can only take Dazed actions" if dazed else f"{ability.name} is only for the Dazed"
        )
    if ability.slot != "action" and is_spent(user, order):
        if ability.slot == "item":
            raise OrderRefused(f"it has no {ability.name} left")
        raise OrderRefused(f"{ability.name} is spent: a Quick is used once a battle")
    if ability.gate and (problem := ability.gate.why_not(user, state.markers.round)):
        raise OrderRefused(problem)
    if ability.conditions and (reason := why_unmet(user, ability.conditions)):
        raise OrderRefused(f"{ability.name} {reason}")
    usage = work_out(user, order)
    if order.tool is not None and usage.tool is None:
        tools = [tool.id for tool in tools_for(user, ability)]
        raise OrderRefused(
            f"{ability.name} cannot be used with '{shorten(order.tool)}'{suggest(order.tool, tools)}"
        )
    if usage.tool and usage.is_firearm and not reserves.ammo[user.kit.weapons.index(usage.tool)]:
        raise OrderRefused(f"{usage.tool.name} has no Ammo; Defend reloads it")
    if ability.mp and (cost := usage.cost()) > reserves.mp:
        raise OrderRefused(f"needs {cost - reserves.mp} more MP")
    if order.combo is not None:
        _check_combo(state, usage, order.combo)
    if (order.combo or ability.slot == "quick") and usage.lp_cost() > reserves.lp:
        raise OrderRefused(f"a monster pays 1 LP for a combo or a Quick, and it has {reserves.lp}")
    if (chosen := max(order.each) if order.each else order.by) and chosen > (farthest := usage.farthest()):
        raise OrderRefused(f"{ability.name} moves a marker by {count(farthest, 'place')} at most")
    return usage


def is_spent(user: RowsUnit, order: Order) -> bool:
    """Whether an order is for a Quick that has been used, or an item that has run out."""
    if order.verb == "item":
        return order.ability not in user.reserves.items
    return order.verb == "quick" and order.ability in user.reserves.quicked


def _refuse_unknown(user: RowsUnit, order: Order) -> NoReturn:
    noun, known = ("item", user.kit.items) if order.verb == "item" else ("ability", user.kit.abilities)
    name = order.ability or ""
    raise OrderRefused(f"it has no {noun} '{shorten(name)}'{suggest(name, (each.id for each in known))}")


def _check_combo(state: RowsState, usage: Usage, kind: str) -> None:
    user, ability = usage.user, usage.ability
    kinds = [each for each, _ in ability.combos]
    if kind not in kinds:
        raise OrderRefused(f"{ability.name} has no combo with '{shorten(kind)}'{suggest(kind, kinds)}")
    if user.side == "player" and ability.id in user.reserves.comboed:
        raise OrderRefused(f"{ability.name} has had its combo: each ability has one a battle")
    if problem := momentum.why_not(state.momentum, user.identity, kind):
        raise OrderRefused(problem)


def _check_targets(state: RowsState, usage: Usage) -> None:
    order = usage.order
    if order.verb == "attack" and not order.targets:
        if not (foes := state.standing(rival(usage.user.side))):
            raise OrderRefused("Attack needs a foe, and none is standing")
        raise OrderRefused(f"Attack needs a target, as in 'Attack at {foes[0].id}'")
    if (named := len(order.targets)) > 1:
        if named > usage.ability.targets:
            raise OrderRefused(f"{usage.name} has at most {count(usage.ability.targets, 'target')}")
        if len(set(order.targets)) < named:
            raise OrderRefused("a target is named twice")
    for name in usage.targets:
        if problem := out_of_reach(state, usage, state.units[name]):
            raise OrderRefused(problem)


def recipients(state: RowsState, usage: Usage, effect: Effect) -> list[RowsUnit]:
    """Who could get an effect of an ability."""
    if is_for_group(effect):
        return group_among(state.units.values(), effect, state.units[usage.user.id])
    if effect.on == "another":
        return _other_foes(state, usage)
    return [state.units[name] for name in usage.targets] if effect.on == "target" else [usage.user]


def _other_foes(state: RowsState, usage: Usage) -> list[RowsUnit]:
    return [foe for foe in state.standing(rival(usage.user.side)) if (foe.id,) != usage.targets]


def liftable_statuses(state: RowsState, usage: Usage) -> dict[str, Status]:
    """Those that an order may name, by id."""
    return {
        status.id: status
        for effect in usage.all_effects()
        if isinstance(effect, Lift)
        for unit in recipients(state, usage, effect)
        for status in liftable(unit, effect)
    }


def second_targets(state: RowsState, usage: Usage) -> list[RowsUnit]:
    """The foes that an order may name for its effects on another, if it would have any now."""
    spills = any(effect.on == "another" for effect in usage.all_effects())
    return _other_foes(state, usage) if spills else []


def _check_lifts(state: RowsState, usage: Usage) -> None:
    names, held = usage.order.lifts, liftable_statuses(state, usage)
    if not any(isinstance(effect, Lift) for effect in usage.all_effects()):
        raise OrderRefused(f"{usage.name} lifts no status")
    if len(set(names)) < len(names):
        raise OrderRefused("a status is named twice")
    for name in names:
        if name not in held:
            raise OrderRefused(f"there is no '{shorten(name)}' for {usage.name} to lift{suggest(name, held)}")


def _check_second(state: RowsState, usage: Usage, name: str) -> None:
    # A passive that is not due yet counts: whether an earlier attack hit must not make an order illegal.
    effects = [*(e for _, e in usage.sources), *(e for passive in usage.passives for e in passive.effects)]
    if not any(effect.on == "another" for effect in effects):
        raise OrderRefused(f"{usage.name} has no effect on a second foe")
    if name not in (foes := [foe.id for foe in _other_foes(state, usage)]):
        raise OrderRefused(
            f"the second target must be another standing foe, not '{shorten(name)}'{suggest(name, foes)}"
        )


def _revives(usage: Usage) -> bool:
    return bool(usage.heals and usage.potency()) or any(e.on == "target" for e in usage.effects_of(TrueHeal))


def out_of_reach(state: RowsState, usage: Usage, target: RowsUnit) -> str:
    user = usage.user
    if target.presence.state in DOWN:
        if not target.present:
            return f"{target.name} has left the fight"
        if usage.harms or not (_revives(usage) or target is user):
            return f"{target.name} is Dazed, and can only be healed"
    if usage.ability.kind != "technique" or usage.is_firearm or (usage.heals and target.side == user.side):
        return ""
    if user.row.name == "back" and "front" not in usage.recipe.row_moves and user.presence.state not in DOWN:
        return "melee cannot be used from the back row"
    if target.row.name == "back" and state.is_sheltered(target):
        return f"{target.name} is in the back row, out of melee reach while the front row stands"
    return ""


def intended(state: RowsState, usage: Usage) -> list[RowsUnit]:
    """The units that an ability is meant for, reachable or not."""
    user, aim = usage.user, usage.ability.aim
    if aim == "foe":
        foes = [u for u in state.units.values() if u.side != user.side and u.presence.state not in DOWN]
        return foes + [u for u in state.units.values() if usage.cures(u)] if user.sanity else foes
    return [user] if aim == "self" else [u for u in state.units.values() if u.side == user.side and u.present]


def reachable(state: RowsState, usage: Usage) -> list[RowsUnit]:
    units = intended(state, usage)
    return units if reaches_all(usage) else [unit for unit in units if not out_of_reach(state, usage, unit)]


def reaches_all(usage: Usage) -> bool:
    """Whether all whom it is meant for are surely in reach: foes are standing, and only melee has a reach."""
    return usage.ability.aim == "foe" and (usage.ability.kind != "technique" or usage.is_firearm)


def bare_orders(state: RowsState) -> tuple[Order, ...]:
    """The acting unit's attacks, abilities and items with each tool, without targets, legal or not."""
    return bare_orders_of(state.actor.kit)


@lru_cache(maxsize=1024)
def bare_orders_of(kit: Kit) -> tuple[Order, ...]:
    weapons = kit.weapons[:-1] or kit.weapons
    # Bare hands are only worth offering when every weapon may be empty.
    weapons = kit.weapons if all(weapon.ammo is not None for weapon in weapons) else weapons
    orders = [Order("attack", tool=weapon.id) for weapon in weapons]
    for ability in (*kit.abilities, *kit.items):
        tools = weapons if ability.kind == "technique" else kit.implements if ability.kind == "spell" else ()
        names: list[str | None] = [tool.id for tool in tools]
        orders += [Order(SLOT_VERBS[ability.slot], ability.id, tool=tool) for tool in names or [None]]
    return tuple(orders)
