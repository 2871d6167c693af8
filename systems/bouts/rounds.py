"""The frame of a bout: rounds, whose turn it is, and the end."""

from functools import lru_cache

from components.effects import Passive
from components.flow import Decision
from components.turn_order import Markers
from systems.bouts.notation import SKIP
from systems.bouts.state import BoutUnit, bout_state
from systems.core.events import Fell
from systems.core.spawning import announce_spawn
from systems.core.units import units_by_entity
from systems.core.world import Processor, World
from systems.effects.passives import (
    active,
    age_statuses,
    announce,
    bonus_terms,
    bonus_total,
    carried,
    expire_statuses,
    is_held,
)
from systems.objectives.judging import conclude, goes_on, outcome
from systems.turn_order import clock, markers
from systems.turn_order.events import RoundBegan, TurnClosed, TurnOpened
from systems.turn_order.initiative import join, pace_of

FIRST_PHASE = "setup"
LEAST_PERCENT = 10


def changed_by(passives: list[Passive], stat: str) -> int:
    """The percentage of a stat that its statuses and passives leave."""
    return max(LEAST_PERCENT, 100 + bonus_total(passives, stat))


def speed_with(unit: BoutUnit, passives: list[Passive]) -> int:
    speed = unit.initiative.speed
    return max(1, speed * changed_by(passives, "speed") // 100) if passives else speed


def admit(world: World, entity: int) -> None:
    unit = world.index(units_by_entity)[entity]
    announce_spawn(world, entity)
    join(world, world.only(Markers), unit.identity.id)
    announce(world, "fight-start", unit)


def dismiss(world: World, entity: int) -> None:
    unit = world.index(units_by_entity)[entity]
    if unit.presence.state != "dead":
        was_there = unit.presence.state != "waiting"
        unit.presence.state, unit.passives.statuses = "dead", ()
        markers.remove(world.only(Markers), unit.identity.id)
        if was_there:
            world.emit(Fell(unit.identity.id))


def acting(world: World) -> list[int]:
    state = world.index(bout_state)
    return [state.actor.entity] if state.markers.acting else []


class Begin(Processor):
    phase = FIRST_PHASE

    def process(self, world: World) -> None:
        world.flow.next_phase = "round"


class NewRound(Processor):
    phase = "round"

    def process(self, world: World) -> None:
        state = world.index(bout_state)
        number = state.markers.round + 1
        if number > state.bout.max_rounds:
            world.finish("draw")
            return
        markers.begin_round(state.markers)
        world.emit(RoundBegan(number))
        world.flow.next_phase = "next"
        for unit in state.units.values():
            arrives = unit.presence.state == "waiting" and unit.info.arrives == number
            if arrives:
                unit.presence.state = "ok"
                join(world, state.markers, unit.id)
            if unit.presence.state == "ok" and (unit.passives.own or unit.passives.statuses):
                if arrives or number == 1:
                    announce(world, "fight-start", unit)
                announce(world, "round-start", unit)


class NextTurn(Processor):
    phase = "next"

    def process(self, world: World) -> None:
        state, flow = world.index(bout_state), world.flow
        if (name := markers.next_up(state.markers)) is None:
            flow.next_phase = "round"
            return
        markers.open_turn(state.markers, name)
        world.emit(TurnOpened(name))
        flow.next_phase = "orders"
        actor = state.units[name]
        if actor.passives.own or actor.passives.statuses:
            age_statuses(actor)
            announce(world, "turn-start", actor)
        # Triggers and goals must see what those effects did before anyone is asked.
        if not (flow.agenda and state.objectives):
            flow.phase = "orders"


class AskForOrder(Processor):
    phase = "orders"

    def process(self, world: World) -> None:
        state = world.index(bout_state)
        actor = state.actor
        if actor.presence.state != "ok" or is_held(actor) or (not goes_on(world) and outcome(world)):
            state.bout.order = SKIP
        elif not state.bout.overdriven:
            world.ask((Decision("turn", actor.id, actor.side, opens_turn=True),))
        elif state.bout.order is None:
            world.ask([Decision("more", actor.id, actor.side)])


class EndTurn(Processor):
    phase = "end"

    def process(self, world: World) -> None:
        actor = world.index(bout_state).actor
        if (actor.passives.own or actor.passives.statuses) and actor.standing:
            announce(world, "turn-end", actor)


class CloseTurn(Processor):
    """Apart from EndTurn, so that what a status does as a turn ends happens before it runs out."""

    phase = "end"

    def process(self, world: World) -> None:
        state = world.index(bout_state)
        actor = state.actor
        if actor.passives.statuses:
            expire_statuses(world, actor)
        markers.close_turn(state.markers, actor.id)
        world.emit(TurnClosed(actor.id))
        state.bout.order, state.bout.ability, world.flow.next_phase = None, None, "next"


@lru_cache(maxsize=1024)
def _may_change_speed(passives: tuple[Passive, ...]) -> bool:
    return bool(bonus_terms(passives, "speed"))


class RescaleWaits(Processor):
    """A change of Speed rescales the wait that is left."""

    def process(self, world: World) -> None:
        state = world.index(bout_state)
        for wait in state.markers.waits:
            unit = state.units[wait.unit]
            held, speed = unit.passives, unit.initiative.speed
            if (held.own or held.statuses) and _may_change_speed(carried(unit)):
                speed = speed_with(unit, active(unit))
            if speed != wait.speed:
                base = clock.base_av(unit.initiative, speed, world.index(pace_of))
                markers.happen(world, state.markers, clock.repacing(state.markers, wait, speed, base))


class Verdict(Processor):
    def process(self, world: World) -> None:
        if not (goes_on(world) or world.flow.winner) and (winner := outcome(world)):
            conclude(world, winner)
