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


def blow_under_way(arena: TempoState) -> Blow:
    style = arena.bout.order.manner if arena.bout.order else ""
    return Blow(arena.actor, cast(Move, arena.bout.deed), style, arena.target)


def _does_damage(arena: TempoState) -> bool:
    return arena.bout.hit and cast(Move, arena.bout.deed).power > 0


def _start(world: World, order: Order) -> None:
    arena = world.index(tempo_state)
    move = orders.move_of(arena.actor, order)
    damage = (move.type or "physical") if move.power else ""
    strikes.declare(world, move, order, damage, melee=damage == "physical")
    style = markers.shifting(arena.markers, arena.actor.id, STYLES[order.manner], "style")
    markers.happen(world, arena.markers, style)


class AccuracyRoll(Processor):
    phase, repeats = "strike", True

    def process(self, world: World) -> None:
        arena = world.index(tempo_state)
        strikes.roll_to_hit(world, arena, blow_under_way(arena).accuracy(), FULL)


class CriticalRoll(Processor):
    phase, repeats = "strike", True

    def process(self, world: World) -> None:
        if _does_damage(arena := world.index(tempo_state)):
            strikes.roll_for_strike(world, arena, "crit", CRITICAL_DIE)


class SpreadRoll(Processor):
    phase, repeats = "strike", True

    def process(self, world: World) -> None:
        if _does_damage(arena := world.index(tempo_state)):
            strikes.roll_for_strike(world, arena, "spread", FULL, LEAST_SPREAD)


class Land(Processor):
    phase = "strike"

    def process(self, world: World) -> None:
        arena = world.index(tempo_state)
        if not arena.bout.hit:
            return
        blow = blow_under_way(arena)
        if move_power := blow.move.power:
            critical, spread = arena.bout.dice[0] == 1, arena.bout.dice[1]
            if critical:
                world.emit(Critical(blow.target.id))
            damage = blow.damage(critical, spread)
            harm.wound(world, blow.user, blow.target, blow.move.name, blow.move.type or "physical", damage)
        strikes.follow_up(world, arena, blow.move, move_power > 0)


class Tempo(BoutRules[TempoState]):
    name = "tempo"
    notation = orders.NOTATION
    processors = processors(_start, strike=(AccuracyRoll(), CriticalRoll(), SpreadRoll(), Land()))
    check_order = staticmethod(orders.check)

    def ring(self, world: World) -> TempoState:
        return world.index(tempo_state)

    def deeds(self, unit: TempoUnit) -> tuple[Move, ...]:
        return unit.sheet.moves

    def unit_state(self, unit: TempoUnit) -> dict[str, Any]:
        moves = [move.id for move in unit.sheet.moves if unit.uses_left(move) != 0]
        return {"types": list(unit.sheet.types), "moves": moves}


RULES: RuleSet = Tempo()
