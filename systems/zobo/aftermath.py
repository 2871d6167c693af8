"""What takes effect once everything has landed: deaths, and the end of the fight."""

from components.grid import Queue
from components.units import ON_FIELD
from systems.core.events import Fell
from systems.core.world import Processor, World
from systems.effects.passives import announce
from systems.objectives.judging import conclude, goes_on, outcome
from systems.zobo.board import Board, GridUnit
from systems.zobo.events import Endured


def drop_queue(world: World, entity: int) -> None:
    clear(world.component_for_entity(entity, Queue))


def clear(queue: Queue) -> None:
    queue.plan, queue.tells, queue.guessed, queue.now = None, (), False, None


class Deaths(Processor):
    repeats = True

    def process(self, world: World) -> None:
        enduring = []
        for unit in world.select(GridUnit):
            # Only a sentient unit outlives an empty SP bar.
            if unit.health.hp and (unit.sanity is None or unit.sanity.sp or unit.sanity.sentient):
                continue
            if unit.presence.state not in ON_FIELD:
                continue
            if unit.ready.last_stand:
                enduring.append(unit)
            else:
                dismiss(world, unit.entity, parting=True)
        if world.flow.agenda:
            # What the fallen do as they fall can kill in turn, and a last stand outlasts that too.
            return
        for unit in enduring:
            unit.ready.last_stand = False
            unit.health.hp = 1
            world.emit(Endured(unit.identity.id))


def dismiss(world: World, entity: int, parting: bool = False) -> None:
    """Its parts go too. With `parting`, their passives for a fall fire."""
    board = world.index(Board)
    unit = board.by_entity[entity]
    if unit.present:
        board.lift(unit)
        world.emit(Fell(unit.identity.id))
    unit.presence.state, unit.presence.awaited = "dead", False
    clear(unit.queue)
    if parting:
        announce(world, "fall", unit)
    unit.passives.statuses = ()
    for part in board.parts.get(unit.id, ()):
        if part.state != "dead":
            dismiss(world, part.entity, parting and part.present)


class Verdict(Processor):
    def process(self, world: World) -> None:
        if not goes_on(world) and (winner := outcome(world)):
            conclude(world, winner)
        elif world.flow.phase == "escape":
            board = world.index(Board)
            if board.clock.turn >= board.rules.max_rounds:
                conclude(world, "draw")
