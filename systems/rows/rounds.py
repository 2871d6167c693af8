"""The frame of a battle: choosing rows, rounds, whose turn it is, and the end."""

from typing import Any

from components.flow import Decision
from components.rows import REPOSITION, SHORT, RowName
from components.units import Identity
from systems.core.dice import roll
from systems.core.events import Fell
from systems.core.orders import OrderRefused
from systems.core.spawning import announce_spawn
from systems.core.text import fold, shorten, suggest
from systems.core.world import Processor, World
from systems.effects.resolver import PERCENTILE
from systems.objectives.judging import conclude, goes_on, outcome
from systems.rows import events, harm, statuses
from systems.rows.state import RowsState, RowsUnit, rows_state
from systems.turn_order import markers
from systems.turn_order.events import RoundBegan, TurnOpened
from systems.turn_order.initiative import join


def admit(world: World, entity: int) -> None:
    state = world.index(rows_state)
    unit = state.units[world.component_for_entity(entity, Identity).id]
    announce_spawn(world, entity)
    join(world, state.markers, unit.id)
    harm.announce(world, "fight-start", unit, unit)


def dismiss(world: World, entity: int) -> None:
    state = world.index(rows_state)
    unit = state.units[world.component_for_entity(entity, Identity).id]
    if unit.present:
        unit.presence.state, unit.health.hp, unit.passives.statuses = "dead", 0, ()
        markers.remove(state.markers, unit.id)
        world.emit(Fell(unit.id))


def acting(world: World) -> list[int]:
    state = world.index(rows_state)
    return [state.units[state.turn.unit].entity] if state.turn.unit else []


class ChooseRows(Processor):
    phase = "setup"

    def process(self, world: World) -> None:
        field = world.index(rows_state)
        world.flow.next_phase = "round"
        for unit in field.units.values():
            if unit.health.hp == 0:
                harm.daze(world, unit, None)
        if field.encounter.choose_rows:
            world.ask(Decision("row", unit.id, "player") for unit in field.standing("player"))


def read_row(unit: RowsUnit, order: str) -> RowName:
    word = fold(order).removeprefix("row ").removesuffix(" row") or unit.row.name
    if word not in ("front", "back"):
        raise OrderRefused(f"'{shorten(word)}' is not a row{suggest(word, ('front', 'back'))}")
    return "front" if word == "front" else "back"


class NewRound(Processor):
    """Follows the clearing of momentum. Short statuses expire first, so that a new one survives."""

    phase = "round"

    def process(self, world: World) -> None:
        field = world.index(rows_state)
        for unit in field.units.values():
            if unit.passives.statuses:
                statuses.remove(world, unit, lambda applied: applied.turns == SHORT)
            unit.stance.repositioned = unit.stance.used_quick = False
            unit.stance.barrier_rounds = 0
            if unit.stance.barrier and not unit.stance.barrier_turns:
                harm.set_ward(world, unit, "barrier", 0)
        if field.markers.round == field.encounter.max_rounds:
            world.finish("draw")
            return
        field.turn.unit, world.flow.next_phase = None, "next"
        markers.begin_round(field.markers)
        world.emit(RoundBegan(field.markers.round))
        for unit in field.units.values():
            if field.markers.round == 1:
                harm.announce(world, "fight-start", unit, unit)
            harm.announce(world, "round-start", unit, unit)


class NextTurn(Processor):
    phase = "next"

    def process(self, world: World) -> None:
        field = world.index(rows_state)
        turn = field.turn
        turn.unit = markers.next_up(field.markers)
        turn.phase, turn.begun, turn.must_defend, turn.fallen = REPOSITION, False, False, ()
        world.flow.next_phase = "round" if turn.unit is None else "orders"
        if turn.unit is not None:
            markers.open_turn(field.markers, turn.unit)
            world.emit(TurnOpened(turn.unit))
            if not (actor := field.units[turn.unit]).stance.resuming:
                harm.announce(world, "turn-start", actor, actor)
            if not world.flow.agenda:
                # Nothing can end the fight before its first order, so that shares the tick.
                world.flow.phase = "orders"


def _beaten(field: RowsState) -> list[RowsUnit]:
    """An objective may win the fight with monsters still standing, and those give nothing."""
    return [unit for unit in field.units.values() if unit.side == "enemy" and unit.presence.state != "ok"]


def _possible_drops(field: RowsState) -> list[tuple[RowsUnit, str, int]]:
    return [(unit, *drop) for unit in _beaten(field) for drop in unit.kit.drops]


def rewards(field: RowsState) -> dict[str, Any]:
    """What a win gives, and the bars with which each hero goes on."""
    foes = [unit.kit for unit in _beaten(field)]
    rolls = zip(_possible_drops(field), field.turn.drop_rolls, strict=True)
    recovery = {
        hero.id: {
            "hp": 1 if hero.dazed else min(hero.health.maximum, hero.health.hp + hero.kit.recover_hp),
            "mp": min(hero.kit.max_mp, hero.reserves.mp + hero.kit.recover_mp),
        }
        for hero in field.units.values()
        if hero.side == "player"
    }
    return {
        "exp": sum(kit.exp for kit in foes),
        "gold": sum(kit.gold for kit in foes),
        "drops": [item for (_, item, chance), value in rolls if value <= chance],
        "recovery": recovery,
    }


class Verdict(Processor):
    repeats = True

    def process(self, world: World) -> None:
        if goes_on(world) or world.flow.winner or not (winner := outcome(world)):
            return
        if winner != "player":
            conclude(world, winner)
            return
        field = world.index(rows_state)
        for monster, _, _ in _possible_drops(field)[len(field.turn.drop_rolls) :]:
            if (value := roll(world, monster.identity, "drop", PERCENTILE)) is None:
                return
            field.turn.drop_rolls += (value,)
        won = rewards(field)
        world.emit(events.Rewarded(won["exp"], won["gold"], tuple(won["drops"])))
        conclude(world, winner)
