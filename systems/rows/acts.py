"""Resolving an ability, a stage at a time, so that it can stop for a die or for LP."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from components.effects import Effect
from components.flow import Decision
from components.rows import AbilityInProgress, Order
from systems.core.amounts import dice_total, sides_of
from systems.core.arithmetic import total
from systems.core.dice import roll
from systems.core.units import rival
from systems.core.world import Processor, World
from systems.effects.passives import fire, recheck, schedule
from systems.effects.resolver import PERCENTILE
from systems.mechanics import drive, momentum
from systems.rows import events, harm
from systems.rows.damage import cure_terms, damage_terms, healing_terms
from systems.rows.effects import true_strike
from systems.rows.legality import recipients
from systems.rows.settled_effects import Quicken, Slow
from systems.rows.state import DOWN, RowsState, RowsUnit, rows_state
from systems.rows.usage import LatestUsage, Usage, usage_of
from systems.turn_order import markers


class AbilityStarting(NamedTuple):
    """A notice for hooks, before it is declared or paid for."""

    usage: Usage


class AbilityEnded(NamedTuple):
    """A notice for hooks, after all that it does."""

    usage: Usage


def declare(world: World, state: RowsState, order: Order) -> None:
    """Pay for an ability and start it. Its combo is paid before any roll."""
    user, act = state.units[state.turn.unit or ""], state.act
    usage = world.index(LatestUsage).of(user, order)
    ability, reserves, tool = usage.ability, user.reserves, usage.tool
    if world.hooks:
        world.notify(AbilityStarting(usage))
    world.emit(
        events.Declared(
            user.id, ability.id, usage.name, ability.slot, ability.kind, ability.damage,
            usage.targets, tool.id if tool else None, order.combo,
        )
    )  # fmt: skip
    act.order, act.stage, act.bonus, act.index, act.struck = order, "roll", 0, 0, ()
    if order.combo and (token := momentum.on_offer(state.momentum, user.identity, order.combo)):
        momentum.spend(world, user.identity, token)
        act.bonus = token.bonus
        if user.side == "player":
            reserves.comboed += (ability.id,)
    if ability.slot == "overdrive":
        drive.empty(world, user, ability.name)
    elif ability.slot == "quick":
        reserves.quicked += (ability.id,)
        user.stance.used_quick = True
    elif ability.slot == "item":
        slot = reserves.items.index(ability.id)
        reserves.items = reserves.items[:slot] + reserves.items[slot + 1 :]
    if usage.is_firearm:
        ammo = tuple(
            left - (weapon == tool) for weapon, left in zip(user.kit.weapons, reserves.ammo, strict=True)
        )
        harm.set_ammo(world, user, ammo, usage.name)
    if ability.mp and (mp := usage.cost()):
        harm.change_reserve(world, user, "mp", -mp, usage.name)
    if user.side == "enemy" and (lp := usage.lp_cost()):
        harm.change_reserve(world, user, "lp", -lp, usage.name)
    if "front" in usage.recipe.row_moves:
        harm.take_row(world, user, "front")
    if "declare" in usage.boosts.moments:
        fire(world, "declare", user, state.units[usage.targets[0]], usage.passives)


def in_progress(state: RowsState) -> Usage:
    assert state.act.order is not None
    return usage_of(state.actor, state.act.order, state.act.bonus)


def rolled_for(usage: Usage, act: AbilityInProgress) -> tuple[str, ...]:
    """A technique rolls for each target, and a spell once for them all."""
    return usage.targets if usage.ability.kind == "spell" else (usage.targets[act.index],)


def _roll(world: World, state: RowsState, usage: Usage) -> str:
    act, user, kind = state.act, usage.user, usage.ability.kind
    if act.index == len(usage.targets):
        return _affect_user(world, state, usage)
    if kind != "technique" and act.index:
        return "land"
    if user.presence.state in DOWN and usage.ability.slot != "dazed":
        return _affect_user(world, state, usage)
    act.dice, act.outcome = (), "hit"
    if kind == "other":
        return _roll_dice(world, state, usage)
    if kind == "technique" and not _is_reachable(state.units[usage.targets[act.index]], usage):
        act.index += 1
        return "roll"
    if (value := roll(world, user.identity, "hit", PERCENTILE)) is None:
        return "roll"
    act.roll, act.luck = value, 0
    targets = rolled_for(usage, act)
    if user.id in targets:
        targets = tuple([name for name in targets if name != user.id])
    act.askers = (user.id, *targets)
    return _offer_luck(world, state, usage)


def _offer_luck(world: World, state: RowsState, usage: Usage) -> str:
    act = state.act
    while act.askers:
        asker, act.askers = state.units[act.askers[0]], act.askers[1:]
        if asker.side == "player" and _has_luck(asker):
            for_an_ally = usage.user.side == "player" and asker is not usage.user
            world.ask((Decision("luck", asker.id, "player", optional=for_an_ally),))
            return "luck"
    return _judge(world, state, usage)


def _has_luck(unit: RowsUnit) -> bool:
    return unit.side == "player" and unit.reserves.lp > 0 and unit.presence.state != "insane"


def luck_payers(state: RowsState, asker: RowsUnit) -> list[RowsUnit]:
    """Whose LP an answer spends, in order. A hero's roll has one answer, for its user and its targets."""
    if not state.act.askers or state.actor.side == "enemy":
        return [asker]
    return [asker, *filter(_has_luck, (state.units[name] for name in state.act.askers))]


def luck_on_hand(state: RowsState, asker: RowsUnit) -> int:
    return sum([payer.reserves.lp for payer in luck_payers(state, asker)])


def spend_luck(world: World, state: RowsState, asker: RowsUnit, points: int) -> None:
    if points:
        state.act.luck += points
        owed = abs(points)
        for payer in luck_payers(state, asker):
            paid = min(owed, payer.reserves.lp)
            harm.change_reserve(world, payer, "lp", -paid, "Luck")
            owed -= paid
    if state.act.askers and state.actor.side == "player":
        state.act.askers = ()


def _judge(world: World, state: RowsState, usage: Usage) -> str:
    act = state.act
    terms = tuple(usage.roll_terms(act.roll, act.luck))
    rolled, cos = total(terms), usage.cos()
    act.outcome = usage.judge(rolled, cos)
    world.emit(events.Checked(usage.user.id, rolled_for(usage, act), terms, rolled, cos, act.outcome))
    if act.outcome == "burst" and usage.ability.mp:
        harm.change_reserve(world, usage.user, "mp", usage.cost() - usage.cost(act.outcome), "Burst")
    return "land" if act.outcome == "miss" else _roll_dice(world, state, usage)


def _roll_dice(world: World, state: RowsState, usage: Usage) -> str:
    act = state.act
    dice = usage.dice(act.outcome)
    for sides in sides_of(dice)[len(act.dice) :]:
        if (value := roll(world, usage.user.identity, "damage", sides)) is None:
            return "dice"
        act.dice += (value,)
    act.rolled = dice_total(dice, act.dice) if dice.pools else 0
    return "land"


def _is_reachable(target: RowsUnit, usage: Usage) -> bool:
    """A target may have been Dazed since the order was given."""
    return target.presence.state not in DOWN or (target.present and not usage.harms)


def _land(world: World, state: RowsState, usage: Usage) -> str:
    act, user, ability = state.act, usage.user, usage.ability
    target = state.units[usage.targets[act.index]]
    act.index += 1
    if target.presence.state in DOWN and not _is_reachable(target, usage):
        return "roll"
    cures = target.sanity is not None and usage.cures(target)
    if act.outcome == "miss":
        if ability.scratch and not target.dazed:
            blow = true_strike(user, target, "Scratch", ability.scratch, "physical")
            harm.strike(world, user, target, f"{usage.name}'s Scratch", "physical", blow)
        return "roll"
    act.struck += (target.id,)
    if usage.recipe.potency:
        potency = usage.potency_terms(act.outcome, act.rolled)
        if usage.heals:
            harm.mend(world, user, target, usage.name, healing_terms(potency, target))
        elif cures:
            harm.cure(world, user, target, usage.name, cure_terms(potency, user))
        else:
            blow = damage_terms(potency, usage.boosts.passives, target, ability.damage)
            harm.strike(world, user, target, usage.name, ability.damage, blow)
    if state.objectives:
        # What it did may have changed which passives are in force.
        recheck(world)
        usage = in_progress(state)
    if usage.recipe.on_target:
        schedule(world, usage.recipe.on_target, usage.name, user, target)
    if usage.harms and not cures:
        if "hit" in usage.boosts.moments:
            fire(world, "hit", user, target, usage.passives)
        harm.announce(world, "hurt", target, user)
    return "roll"


def _affect_user(world: World, state: RowsState, usage: Usage) -> str:
    if not usage.recipe.on_user:
        return _finish(world, state, usage)
    schedule(world, usage.recipe.on_user, usage.name, usage.user, usage.user)
    return "finish"


def _moved(state: RowsState, usage: Usage, effect: Effect, struck: Sequence[str]) -> Sequence[str]:
    """Whose markers an effect moves."""
    if effect.on == "target" and not (effect.units and struck):
        return struck
    if effect.on != "another":
        return [unit.id for unit in recipients(state, usage, effect)]
    spared = [foe.id for foe in state.standing(rival(usage.user.side)) if struck and foe.id not in struck]
    return [foe for foe in spared if foe == usage.order.second] or spared[:1]


def marker_moves(state: RowsState, usage: Usage, struck: Sequence[str]) -> Iterator[tuple[str, int]]:
    """Each marker to move and by how far: all of one kind, then all of the other."""
    effects, order = usage.recipe.marker_moves, state.markers.order
    if not effects:
        return
    each = dict(zip(usage.targets, usage.order.each, strict=False))
    first = usage.order.first or effects[0].do
    for kind in (Quicken, Slow) if first == Quicken.do else (Slow, Quicken):
        distances: dict[str, int] = {}
        for effect in usage.effects_of(kind):
            for unit in set(_moved(state, usage, effect, struck)):
                distances[unit] = distances.get(unit, 0) + effect.amount.flat
        for unit in markers.in_moving_order(order, distances, kind.direction) if distances else ():
            chosen = each.get(unit, usage.order.by)
            distance = kind.direction * (distances[unit] if chosen is None else min(distances[unit], chosen))
            order = markers.shifted(order, unit, distance)
            yield unit, distance


def _finish(world: World, state: RowsState, usage: Usage) -> str:
    for unit, distance in marker_moves(state, usage, state.act.struck) if usage.recipe.marker_moves else ():
        markers.happen(world, state.markers, markers.moving(state.markers, unit, distance))
    if "back" in usage.recipe.row_moves:
        harm.take_row(world, usage.user, "back")
    if made := usage.makes():
        momentum.make(world, usage.user.identity, *made)
    if world.hooks:
        world.notify(AbilityEnded(usage))
    state.act.order = None
    return ""


# Where it can go on after a question or an effect. Each returns the stage that is next.
_STAGES: dict[str, Callable[[World, RowsState, Usage], str]] = {
    "roll": _roll,
    "luck": _offer_luck,
    "dice": _roll_dice,
    "land": _land,
    "finish": _finish,
}


class ResolveAbility(Processor):
    phase, repeats = "orders", True

    def process(self, world: World) -> None:
        state = world.index(rows_state)
        if not (act := state.act).order:
            return
        flow = world.flow
        user, latest = state.units[state.turn.unit or ""], world.index(LatestUsage)
        health, held = user.health, user.passives
        while act.order and not (flow.agenda or flow.pending):
            # Worked out afresh when its user has changed, so that a pause between two stages changes nothing.
            usage, hp, statuses = latest.of(user, act.order, act.bonus), health.hp, held.statuses
            unmet = held.unmet
            while health.hp == hp and held.statuses is statuses and held.unmet is unmet:
                act.stage = _STAGES[act.stage](world, state, usage)
                if not act.stage or flow.agenda or flow.pending:
                    return
