"""The rule set: a move's rolls in order. The clock itself is in `systems.turn_order`."""

from typing import Any, cast

from components.bouts import Order
from components.tempo import Move
from systems.bouts import harm, strikes
from systems.bouts.events import Critical
from systems.bouts.rules import BoutRules, processors
from systems.core.ruleset import RuleSet
from systems.core.world import Processor, World
from systems.tempo import orders
from systems.tempo.calculations import (
    CRITICAL_DIE,
    FULL,
    LEAST_SPREAD,
    STYLES,
    Blow,
    TempoState,
    TempoUnit,
    tempo_state,
)
from systems.turn_order import markers


def blow_under_way(state: TempoState) -> Blow:
    bout, units = state.bout, state.units
    style = bout.order.manner if bout.order else ""
    return Blow(units[state.markers.acting or ""], cast(Move, bout.ability), style, units[bout.queue[0]])


def _does_damage(state: TempoState) -> bool:
    return state.bout.hit and cast(Move, state.bout.ability).power > 0


def _start(world: World, order: Order) -> None:
    state = world.index(tempo_state)
    actor = state.actor
    move = orders.move_of(actor, order)
    damage = (move.type or "physical") if move.power else ""
    strikes.declare(world, move, order, damage, melee=damage == "physical")
    if order.manner:
        style = markers.shifting(state.markers, actor.id, STYLES[order.manner], "style")
        markers.happen(world, state.markers, style)


class AccuracyRoll(Processor):
    phase, repeats = "strike", True

    def process(self, world: World) -> None:
        state = world.index(tempo_state)
        strikes.roll_to_hit(world, state, blow_under_way(state).accuracy(), FULL)


class CriticalRoll(Processor):
    phase, repeats = "strike", True

    def process(self, world: World) -> None:
        if _does_damage(state := world.index(tempo_state)):
            strikes.roll_for_strike(world, state, "crit", CRITICAL_DIE)


class SpreadRoll(Processor):
    phase, repeats = "strike", True

    def process(self, world: World) -> None:
        if _does_damage(state := world.index(tempo_state)):
            strikes.roll_for_strike(world, state, "spread", FULL, LEAST_SPREAD)


class Land(Processor):
    phase = "strike"

    def process(self, world: World) -> None:
        state = world.index(tempo_state)
        if not state.bout.hit:
            return
        blow = blow_under_way(state)
        if move_power := blow.move.power:
            critical, spread = state.bout.dice[0] == 1, state.bout.dice[1]
            if critical:
                world.emit(Critical(blow.target.id))
            damage = blow.damage(critical, spread)
            harm.wound(world, blow.user, blow.target, blow.move.name, blow.move.type or "physical", damage)
        strikes.follow_up(world, state, blow.move, move_power > 0)


class Tempo(BoutRules[TempoState]):
    name = "tempo"
    notation = orders.NOTATION
    processors = processors(_start, strike=(AccuracyRoll(), CriticalRoll(), SpreadRoll(), Land()))
    check_order = staticmethod(orders.check)

    def state(self, world: World) -> TempoState:
        return world.index(tempo_state)

    def abilities(self, unit: TempoUnit) -> tuple[Move, ...]:
        return unit.sheet.moves

    def unit_state(self, unit: TempoUnit) -> dict[str, Any]:
        moves = [move.id for move in unit.sheet.moves if unit.can_use(move)]
        return {"types": list(unit.sheet.types), "moves": moves}


RULES: RuleSet[TempoState] = Tempo()
