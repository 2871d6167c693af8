"""What takes effect once everything has landed: deaths, broken terrain, and the end of the fight."""

from components.grid import DEBRIS, Queue
from components.units import ON_FIELD, State
from systems.core.events import Fell
from systems.core.world import Processor, World
from systems.effects.passives import announce
from systems.zobo.board import Board, GridUnit
from systems.zobo.events import Endured, TerrainBroke
from systems.zobo.geometry import tile, with_floor


def drop_queue(world: World, entity: int) -> None:
    clear(world.component_for_entity(entity, Queue))


def clear(queue: Queue) -> None:
    queue.plan, queue.tells, queue.guessed, queue.now = None, (), False, None


class Deaths(Processor):
    repeats = True

    def process(self, world: World) -> None:
        enduring = []
        for unit in world.select(GridUnit):
            sanity = unit.sanity
            # Only a sentient unit outlives an empty SP bar.
            if (
                unit.health.hp and (sanity is None or sanity.sp or sanity.sentient)
            ) or unit.presence.state not in ON_FIELD:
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
    """With `parting`, its passives for a fall fire."""
    board = world.index(Board)
    unit = board.by_entity[entity]
    if unit.present:
        board.lift(unit)
        world.emit(Fell(unit.identity.id))
    unit.presence.state = "dead"
    clear(unit.queue)
    if parting:
        announce(world, "fall", unit)
    unit.passives.statuses = ()


class TerrainBreaks(Processor):
    def process(self, world: World) -> None:
        terrain = world.index(Board).terrain
        for at, hp in terrain.worn:
            if hp == 0:
                world.emit(TerrainBroke(at, "debris" if tile(terrain.rows, at) == DEBRIS else "structure"))
                terrain.rows = with_floor(terrain.rows, at)
                terrain.worn = tuple(entry for entry in terrain.worn if entry[0] != at)


def _anyone(side: list[GridUnit], state: State) -> bool:
    for unit in side:  # noqa: SIM110 (this runs every tick, and a generator costs three times as much)
        if unit.presence.state == state:
            return True
    return False


class Verdict(Processor):
    def process(self, world: World) -> None:
        board = world.index(Board)
        if not _anyone(board.monsters, "ok"):
            survived = _anyone(board.players, "ok") or _anyone(board.players, "escaped")
            world.finish("player" if survived else "draw")
        elif not _anyone(board.players, "ok"):
            world.finish("escaped" if _anyone(board.players, "escaped") else "enemy")
        elif world.flow.phase == "escape" and board.clock.turn >= board.rules.max_rounds:
            world.finish("draw")
