"""The grid's side of a Mastermind's ruling: where things may go, and who is asked afterwards."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from msgspec.structs import replace

from components.grid import WALKABLE, GridSheet, Square, Tile
from components.units import Side
from systems.core.events import Triggered
from systems.core.orders import OrderRefused
from systems.core.spawning import spawn
from systems.core.world import World
from systems.effects.passives import active
from systems.zobo import turn
from systems.zobo.aftermath import clear
from systems.zobo.board import Board, GridUnit
from systems.zobo.escapes import is_on_exit
from systems.zobo.geometry import body
from systems.zobo.legality import check_budget, spent
from systems.zobo.movement import relocate
from systems.zobo.routing import blocker
from systems.zobo.squares import check_on_map, square_name
from systems.zobo.tells import tells_of
from systems.zobo.terrain import tile_at
from systems.zobo.tiles import buries, units_on


def _keep_starts_free(board: Board, squares: Iterable[Square]) -> None:
    for at in () if board.clock.turn else squares:
        if at in board.rules.placement:
            raise OrderRefused(f"{square_name(at)} is a starting square, and heroes are still being placed")


def check_move(board: Board, unit: GridUnit, to: Square) -> None:
    check_on_map(board.terrain.rows, to)
    if owner := board.by_id.get(unit.sheet.part_of):
        raise OrderRefused(f"{unit.name} is a part of {owner.name}, and moves only with it")
    if to == unit.at:
        raise OrderRefused(f"{unit.name} is at {square_name(to)} already")
    if obstacle := blocker(board, unit, to):
        raise OrderRefused(f"{unit.name} has no room at {square_name(to)}: blocked by {obstacle}")
    _keep_starts_free(board, board.squares_at(unit, to))


def move(world: World, unit: GridUnit, to: Square) -> None:
    """It is set down there, and so sets off no tile."""
    board = world.index(Board)
    relocate(world, board, unit, to, "teleported")
    for each in board.with_parts(unit):
        each.pos.came_from = None


def check_room(board: Board, sheet: GridSheet, side: Side, at: Square) -> None:
    check_on_map(board.terrain.rows, at)
    if side == "player" and sheet.size != (1, 1):
        raise OrderRefused("it is large, and the heroes' side has only units of one square")
    for square in body(at, sheet.size):
        there, ground = units_on(board, square), tile_at(board.terrain, square)
        may_share = side == "player" and square not in board.monster_at and len(there) < board.rules.stack
        if ground is None or ground.ground not in sheet.footing:
            obstacle = f"the {ground.name.lower() if ground else 'edge'}"
        elif there and not may_share:
            obstacle = " and ".join(unit.name for unit in there)
        else:
            continue
        raise OrderRefused(f"it has no room at {square_name(at)}: blocked by {obstacle}")
    _keep_starts_free(board, body(at, sheet.size))


def add(world: World, template: str, side: Side, at: Square) -> None:
    start, board = len(world.events), world.index(Board)
    entity = spawn(world, template, at, side)
    if entity and not board.clock.turn:
        # The fight's start is still to come, and sets off its opening passives then.
        world.flow.agenda, board.by_entity[entity].passives.counts = (), ()
        world.events[start:] = [e for e in world.events[start:] if not isinstance(e, Triggered)]


def check_paint(board: Board, tile: Tile, squares: Sequence[Square]) -> None:
    for at in squares:
        if buries(board, tile, at):
            who = " and ".join(unit.name for unit in units_on(board, at))
            raise OrderRefused(f"{tile.name} would bury {who} at {square_name(at)}; clear the square first")
    worn = dict(board.terrain.worn)
    if not tile.lasts and all(
        (old := tile_at(board.terrain, at)) and old.id == tile.id and at not in worn for at in squares
    ):
        raise OrderRefused(f"that is {tile.name} already")
    if tile.ground not in WALKABLE:
        _keep_starts_free(board, squares)


def ask_afresh(world: World) -> None:
    """Orders that were given stand, unless their unit can no longer give them. Tells follow the board."""
    board, flow = world.index(Board), world.flow
    first = flow.pending[0]
    for unit in board.present():
        if unit.stunned:
            clear(unit.queue)
    if first.kind == "turn":
        _resize_pools(world, board)
        for unit in sorted(board.monsters, key=lambda unit: bool(unit.sheet.part_of)):
            if unit.plan and unit.present:
                unit.queue.tells = tells_of(board, unit, unit.plan)
        asked = [each for each in turn.questions(world, board) if board.by_id[each.unit].plan is None]
        flow.pending = tuple(
            replace(each, opens_turn=first.opens_turn and each is asked[0]) for each in asked
        )
    elif first.kind != "roll":
        flow.pending = tuple(
            each
            for each in flow.pending
            if (unit := board.by_id[each.unit]).state == "ok"
            and (each.kind == "place" or (is_on_exit(board, unit) and not unit.stunned))
        )


def _resize_pools(world: World, board: Board) -> None:
    for unit in board.present():
        turn.resize_pool(world, unit, sum(passive.actions for passive in active(unit)))
    for unit in board.present():
        with suppress(OrderRefused):
            check_budget(unit.sheet, *spent(unit.sheet, unit.plan.steps if unit.plan else ()))
            continue
        clear(unit.queue)
