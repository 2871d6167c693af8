"""Morale in rows: what swings it, and a Finisher's aftermath."""

from msgspec.structs import replace

from components.morale import Morale
from components.rows import Ability, Kit, MoraleSwings, RowsRules
from game.mechanics.mechanic import UnitReport
from game.scenario.formats import FightDraft, UnitDraft
from game.scenario.rows.units import with_ability
from game.scenario.validate.fields import read_amount
from systems.core.world import World
from systems.mechanics import morale
from systems.rows.acts import AbilityEnded, AbilityStarting
from systems.rows.harm import Wounded
from systems.rows.state import RowsState, rows_state
from systems.rows.usage import Usage

_FINISHER = Ability("finisher", "Finisher", "spell", cos=90, text="All the Morale that it has, in one blow.")


def add_swings(draft: FightDraft) -> None:
    lent = draft.file.lent
    swings = MoraleSwings(
        lent.hit_morale, lent.miss_morale, lent.hurt_morale,
        lent.desperate_below, lent.desperate_morale, lent.fall_morale,
    )  # fmt: skip
    draft.parts[RowsRules] = replace(draft.parts[RowsRules], swings=swings)


def equip(draft: UnitDraft) -> None:
    """With Morale, a unit that has no Finisher gets a plain one. Without, its Finishers are left out."""
    kit, lent = draft.parts[Kit], draft.file.lent
    others = tuple(ability for ability in kit.abilities if ability.threshold is None)
    if "morale" not in draft.mix:
        draft.add(replace(kit, abilities=others))
        return
    if others == kit.abilities:
        potency = read_amount(lent.finisher_potency)
        kit = with_ability(kit, replace(_FINISHER, potency=potency, threshold=lent.threshold))
    kit = replace(kit, abilities=_gated(kit.abilities), items=_gated(kit.items))
    draft.add(kit, Morale(draft.unit.value.start.morale))


def _gated(abilities: tuple[Ability, ...]) -> tuple[Ability, ...]:
    return tuple(replace(a, gate=morale.Threshold(a.threshold)) if a.threshold else a for a in abilities)


def report(report: UnitReport) -> None:
    abilities = report.unit.kit.abilities
    report.data["finishers"] = {a.id: a.threshold for a in abilities if a.threshold is not None}


def after_wound(world: World, wound: Wounded) -> None:
    state, (target, amount) = world.index(rows_state), wound
    swings = state.encounter.swings
    if not target.health.hp:
        for ally in state.standing(target.side):
            morale.change(world, ally, -swings.fall, "An ally falls")
    elif amount:
        loss = morale.hurt(target, amount, swings.hurt, swings.desperate_below, swings.desperate, landed=True)
        morale.change(world, target, *loss)


def attack_swing(state: RowsState, usage: Usage, targets: tuple[str, ...], struck: tuple[str, ...]) -> int:
    """Once an attack on foes, however many it has."""
    swings = state.encounter.swings
    foes = [name for name in targets if state.units[name].side != usage.user.side]
    if not (usage.harms and foes):
        return 0
    return swings.hit if any(name in struck for name in foes) else -swings.miss


def call_finisher(world: World, starting: AbilityStarting) -> None:
    """Its user is barred from another at once, though its Morale is reset last."""
    user, ability = starting.usage.user, starting.usage.ability
    if user.morale and ability.threshold is not None:
        morale.call(world, user, ability.name, ability.threshold)
        user.morale.fired_in = world.index(rows_state).markers.round


def after_ability(world: World, ended: AbilityEnded) -> None:
    state, usage, user = world.index(rows_state), ended.usage, ended.usage.user
    if usage.ability.threshold is not None:
        for target in (state.units[name] for name in usage.targets):
            if target.side != user.side and not target.dazed:
                morale.survive(world, target)
        morale.spend(world, user, state.markers.round)
    elif not user.dazed:
        swing = attack_swing(state, usage, usage.targets, state.act.struck)
        morale.change(world, user, swing, "A hit" if swing > 0 else "A miss")
