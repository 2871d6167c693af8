"""An attack from its declaration to the reset of Morale."""

from collections.abc import Iterator
from typing import cast

from components.bouts import Order
from components.finisher import Attack, FinisherRules, Reaction
from components.flow import Decision
from systems.bouts import harm, strikes
from systems.core.bars import within
from systems.core.world import Processor, World
from systems.effects.passives import drop_statuses, schedule
from systems.effects.shared import GiveStatus
from systems.finisher import attacks, orders
from systems.finisher.events import ManaChanged, Reacted
from systems.finisher.state import (
    BARRAGE_DIE,
    HIT_DIE,
    Blow,
    FinisherState,
    FinisherUnit,
    finisher_state,
    strength_of,
)
from systems.mechanics import morale


def change_mana(world: World, unit: FinisherUnit, amount: int, label: str) -> None:
    mana = unit.mana
    if amount := within(amount, mana.value, mana.maximum):
        mana.value += amount
        world.emit(ManaChanged(unit.id, label, mana.value, amount))


def blow_under_way(state: FinisherState) -> Blow:
    response, target = state.response, state.units[state.bout.queue[0]]
    return orders.blow_against(state, response.reaction, response.strength, target)


def start(world: World, order: Order) -> None:
    state = world.index(finisher_state)
    actor = state.actor
    state.response.morale = actor.morale.value
    attack = orders.attack_of(actor, order)
    if attack.tier == "finisher":
        morale.call(world, actor, attack.name, attacks.threshold(attack, actor.house))
    strikes.declare(world, attack, order, attack.type, attack.reach == "melee")
    change_mana(world, actor, -attacks.mana(attack, actor.house), attack.name)
    if "bind-break" in attack.flags:
        drop_statuses(
            world, actor, (applied for applied in actor.passives.statuses if applied.status.harmful)
        )


def react(world: World, reaction: Reaction, taker: FinisherUnit) -> None:
    state = world.index(finisher_state)
    unit, response = state.target, state.response
    response.reaction, response.chooser, response.strength = reaction, unit.id, strength_of(unit, reaction)
    unit.guard.repeats = unit.guard.repeats + 1 if unit.guard.last == reaction else 0
    unit.guard.last = reaction
    state.bout.queue = (taker.id, *state.bout.queue[1:])
    world.emit(Reacted(unit.id, reaction, taker.id, response.strength))
    if reaction == "accept":
        change_mana(world, unit, unit.house.accept_mana * response.strength // 100, "Accept")
    elif reaction == "counter":
        change_mana(world, unit, -unit.house.counter_mana, "Counter")


class AskForReaction(Processor):
    phase = "strike"

    def process(self, world: World) -> None:
        target = world.index(finisher_state).target
        world.ask((Decision("react", target.id, target.side),))


class RollToHit(Processor):
    phase, repeats = "strike", True

    def process(self, world: World) -> None:
        state = world.index(finisher_state)
        strikes.roll_to_hit(world, state, blow_under_way(state).accuracy(), HIT_DIE)


class RollBarrage(Processor):
    phase, repeats = "strike", True

    def process(self, world: World) -> None:
        state = world.index(finisher_state)
        if state.bout.hit and "barrage" in cast(Attack, state.bout.ability).flags:
            strikes.roll_for_strike(world, state, "barrage", BARRAGE_DIE)


def debuffs(attack: Attack, house: FinisherRules) -> Iterator[GiveStatus]:
    if "exhausted" in attack.flags:
        yield GiveStatus(status="exhausted", duration=house.exhausted_turns)
    if "cripple" in attack.flags:
        yield GiveStatus(status="exhausted", duration=house.cripple_turns)
        yield GiveStatus(status="crippled", duration=house.cripple_turns, chance=house.cripple_chance)


def morale_swings(blow: Blow, taken: int) -> Iterator[tuple[FinisherUnit, int, str]]:
    """Of a hit that takes this much HP, before it is taken."""
    user, target, house, attack = blow.user, blow.target, blow.user.house, blow.attack
    if taken:
        yield user, (house.hit_morale + house.hit_morale_a_level * attack.level) // blow.targets, "A hit"
        yield (
            target,
            *morale.hurt(target, taken, house.hurt_morale, house.desperate_below, house.desperate_morale),
        )
    if "psych" in attack.flags:
        yield user, house.psych_morale, "Psych"
    if "quip" in attack.flags:
        yield target, -house.quip_morale, "Quip"


class Land(Processor):
    phase = "strike"

    def process(self, world: World) -> None:
        state = world.index(finisher_state)
        blow = blow_under_way(state)
        user, attack, target, house = blow.user, blow.attack, blow.target, blow.user.house
        if not state.bout.hit:
            morale.change(world, user, -house.miss_morale, "A miss")
            morale.change(world, target, house.miss_morale, "Unscathed")
            return
        damage = blow.damage(*state.bout.dice)
        swings = list(morale_swings(blow, min(damage[0], target.health.hp)))
        harm.wound(world, user, target, attack.name, attack.type, damage)
        if target.presence.state != "ok":
            swings += [(ally, -house.fall_morale, "An ally falls") for ally in state.standing(target.side)]
        for unit, amount, label in swings:
            if unit.presence.state == "ok":
                morale.change(world, unit, amount, label)
        if attack.flags and target.standing:
            schedule(world, debuffs(attack, house), attack.name, user, target)
        strikes.follow_up(world, state, attack, attack.level > 0)


class Answer(Processor):
    """A target that is still standing strikes its Counter, and has survived any Finisher."""

    phase = "strike"

    def process(self, world: World) -> None:
        state = world.index(finisher_state)
        is_countered = state.response.reaction == "counter"
        is_finisher = cast(Attack, state.bout.ability).tier == "finisher"
        if not ((is_countered or is_finisher) and (target := state.target).standing):
            return
        if is_countered and state.actor.standing:
            back = blow_under_way(state).counter()
            harm.wound(world, target, state.actor, "Counter", back.attack.type, back.damage())
        if is_finisher:
            morale.survive(world, target)


class ResetMorale(Processor):
    phase = "after"

    def process(self, world: World) -> None:
        state = world.index(finisher_state)
        if isinstance(attack := state.bout.ability, Attack) and attack.tier == "finisher":
            morale.spend(world, state.actor, state.markers.round)
        morale.lapse(state.actor)


class RegainMana(Processor):
    phase = "end"

    def process(self, world: World) -> None:
        if (actor := world.index(finisher_state).actor).presence.state == "ok":
            change_mana(world, actor, actor.house.mana_a_turn, "End of turn")
