"""What takes effect once everything has landed: deaths, broken terrain, and the end of the fight."""

from components.flow import Winner
from components.grid import DEBRIS, Queue
from components.units import ON_FIELD
from systems.core.events import Fell
from systems.core.units import is_contested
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


class Verdict(Processor):
    def process(self, world: World) -> None:
        if not is_contested(world):
            world.finish(_winner(world.index(Board)))
        elif world.flow.phase == "escape":
            board = world.index(Board)
            if board.clock.turn >= board.rules.max_rounds:
                world.finish("draw")


def _winner(board: Board) -> Winner:
    """Once a side has nobody left who can fight."""
    players = {player.state for player in board.players}
    if any(monster.state == "ok" for monster in board.monsters):
        return "escaped" if "escaped" in players else "enemy"
    return "player" if players & {"ok", "escaped"} else "draw"
