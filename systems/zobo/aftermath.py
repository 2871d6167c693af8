"""What takes effect once everything has landed: deaths, broken terrain, and the end of the fight."""

from components.flow import Winner
from components.grid import DEBRIS
from components.units import ON_FIELD
from systems.core.events import Ended, Fell
from systems.core.units import Unit
from systems.core.world import Rule, World
from systems.effects.passives import announce
from systems.mechanics.sanity import is_mindless_wreck
from systems.zobo.board import Board
from systems.zobo.events import Endured, TerrainBroke
from systems.zobo.geometry import tile, with_floor


def drop_queue(world: World, unit: Unit) -> None:
    queue = world.index(Board).by_entity[unit.entity].queue
    queue.plan, queue.tells, queue.guessed, queue.now = None, (), False, None


def finish(world: World, winner: Winner) -> None:
    world.flow.winner = winner
    world.emit(Ended(winner))


class Deaths(Rule):
    def run(self, world: World) -> bool:
        board = world.index(Board)
        for fighter in board.fighters:
            if (
                fighter.health.hp and not is_mindless_wreck(fighter)
            ) or fighter.presence.state not in ON_FIELD:
                continue
            if fighter.ready.last_stand:
                fighter.ready.last_stand = False
                fighter.health.hp = 1
                world.emit(Endured(fighter.identity.id))
                continue
            board.lift(fighter)
            fighter.presence.state = "dead"
            drop_queue(world, fighter)
            world.emit(Fell(fighter.identity.id))
            announce(world, "fall", fighter)
            fighter.passives.statuses = ()
        # What the fallen do as they fall can kill in turn.
        return bool(world.flow.agenda)


class TerrainBreaks(Rule):
    def run(self, world: World) -> None:
        terrain = world.index(Board).terrain
        for at, hp in terrain.worn:
            if hp == 0:
                world.emit(TerrainBroke(at, "debris" if tile(terrain.rows, at) == DEBRIS else "structure"))
                terrain.rows = with_floor(terrain.rows, at)
                terrain.worn = tuple(entry for entry in terrain.worn if entry[0] != at)


class Verdict(Rule):
    def run(self, world: World) -> None:
        board = world.index(Board)
        players = [player.presence.state for player in board.players]
        monsters_fight = "ok" in [monster.presence.state for monster in board.monsters]
        if not monsters_fight:
            finish(world, "player" if "ok" in players or "escaped" in players else "draw")
        elif "ok" not in players:
            finish(world, "escaped" if "escaped" in players else "enemy")
        elif world.flow.phase == "escape" and board.clock.turn >= board.arena.max_rounds:
            finish(world, "draw")
