"""What takes effect once everything has landed: deaths, broken terrain, and the end of the fight."""

from components.grid import DEBRIS, Queue
from components.units import ON_FIELD, State
from systems.core.events import Fell
from systems.core.units import Unit
from systems.core.world import Processor, World
from systems.effects.passives import announce
from systems.zobo.board import Board, GridUnit
from systems.zobo.events import Endured, TerrainBroke
from systems.zobo.geometry import tile, with_floor


def drop_queue(world: World, unit: Unit) -> None:
    clear(world.index(Board).by_entity[unit.entity].queue)


def clear(queue: Queue) -> None:
    queue.plan, queue.tells, queue.guessed, queue.now = None, (), False, None


class Deaths(Processor):
    repeats = True

    def process(self, world: World) -> None:
        board = world.index(Board)
        enduring = []
        for fighter in board.fighters:
            sanity = fighter.sanity
            # Only a sentient unit outlives an empty SP bar.
            if fighter.health.hp and (sanity is None or sanity.sp or sanity.sentient):
                continue
            if fighter.ready.last_stand and fighter.presence.state in ON_FIELD:
                enduring.append(fighter)
            elif fighter.presence.state in ON_FIELD:
                self._fall(world, board, fighter)
        if world.flow.agenda:
            # What the fallen do as they fall can kill in turn, and a last stand outlasts that too.
            return
        for fighter in enduring:
            fighter.ready.last_stand = False
            fighter.health.hp = 1
            world.emit(Endured(fighter.identity.id))

    def _fall(self, world: World, board: Board, fighter: GridUnit) -> None:
        board.lift(fighter)
        fighter.presence.state = "dead"
        clear(fighter.queue)
        world.emit(Fell(fighter.identity.id))
        announce(world, "fall", fighter)
        fighter.passives.statuses = ()


class TerrainBreaks(Processor):
    def process(self, world: World) -> None:
        terrain = world.index(Board).terrain
        for at, hp in terrain.worn:
            if hp == 0:
                world.emit(TerrainBroke(at, "debris" if tile(terrain.rows, at) == DEBRIS else "structure"))
                terrain.rows = with_floor(terrain.rows, at)
                terrain.worn = tuple(entry for entry in terrain.worn if entry[0] != at)


def _anyone(side: list[GridUnit], state: State) -> bool:
    for fighter in side:  # noqa: SIM110 (this runs every tick, and a generator costs three times as much)
        if fighter.presence.state == state:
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
        elif world.flow.phase == "escape" and board.clock.turn >= board.arena.max_rounds:
            world.finish("draw")
