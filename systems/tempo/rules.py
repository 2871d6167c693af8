"""The rule set: a move's rolls in order. The clock itself is in `systems.turn_order`."""

from types import MappingProxyType
from typing import Any, cast

from components.bouts import Order
from components.tempo import Move
from systems.bouts import harm, strikes
from systems.bouts.events import Critical
from systems.bouts.rules import BoutRules, processors
from systems.core.ruleset import RuleSet
from systems.core.world import Rule, World
from systems.mechanics import momentum
from systems.tempo import combos, orders
from systems.tempo.sums import CRITICAL_DIE, FULL, LEAST_SPREAD, STYLES, Arena, Blow, Creature, arena_of
from systems.turn_order import markers


def blow_under_way(arena: Arena) -> Blow:
    style = arena.bout.order.manner if arena.bout.order else ""
    return Blow(arena.actor, cast(Move, arena.bout.deed), style, arena.target)


def _does_damage(arena: Arena) -> bool:
    return arena.bout.hit and cast(Move, arena.bout.deed).power > 0


def _start(world: World, order: Order) -> None:
    arena = world.index(arena_of)
    move = orders.move_of(arena.actor, order)
    damage = (move.type or "physical") if move.power else ""
    strikes.declare(world, move, order, damage, melee=damage == "physical")
    style = markers.shifting(arena.markers, arena.actor.id, STYLES[order.manner], "style")
    markers.happen(world, arena.markers, style)


class AccuracyRoll(Rule):
    phase, repeats = "strike", True

    def process(self, world: World) -> None:
        arena = world.index(arena_of)
        strikes.roll_to_hit(world, arena, blow_under_way(arena).accuracy(), FULL)


class CriticalRoll(Rule):
    phase, repeats = "strike", True

    def process(self, world: World) -> None:
        if _does_damage(arena := world.index(arena_of)):
            strikes.roll_for_strike(world, arena, "crit", CRITICAL_DIE)


class SpreadRoll(Rule):
    phase, repeats = "strike", True

    def process(self, world: World) -> None:
        if _does_damage(arena := world.index(arena_of)):
            strikes.roll_for_strike(world, arena, "spread", FULL, LEAST_SPREAD)


class Land(Rule):
    phase = "strike"

    def process(self, world: World) -> None:
        arena = world.index(arena_of)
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


class Tempo(BoutRules[Arena]):
    name = "tempo"
    notation = orders.NOTATION
    processors = processors(_start, strike=(AccuracyRoll(), CriticalRoll(), SpreadRoll(), Land()))
    check_order = staticmethod(orders.check)
    lent = MappingProxyType({**BoutRules.lent, "momentum": combos.lent(Land)})

    def ring(self, world: World) -> Arena:
        return world.index(arena_of)

    def deeds(self, unit: Creature) -> tuple[Move, ...]:
        return unit.sheet.moves

    def fight_result(self, ring: Arena) -> dict[str, Any]:
        return {"momentum": momentum.by_side(ring.momentum)} if ring.momentum else {}

    def unit_state(self, unit: Creature) -> dict[str, Any]:
        moves = [move.id for move in unit.sheet.moves if unit.uses_left(move) != 0]
        kinds = {move.id: [combo.kind for combo in move.combos] for move in unit.sheet.moves if move.combos}
        return {"types": list(unit.sheet.types), "moves": moves, **({"combos": kinds} if kinds else {})}


RULES: RuleSet = Tempo()
