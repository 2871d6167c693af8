"""Getting onto the grid: the choice of a starting square, and reinforcements."""

from components.flow import Decision
from components.grid import Clock, Readiness, Square
from components.units import Presence
from systems.core.orders import OrderRefused
from systems.core.spawning import announce_spawn, is_full
from systems.core.world import Processor, World
from systems.effects.passives import announce
from systems.zobo.aftermath import clear
from systems.zobo.board import Board, GridUnit
from systems.zobo.events import Arrived
from systems.zobo.geometry import nearest
from systems.zobo.notation import parse_place
from systems.zobo.squares import square_name
from systems.zobo.tiles import take_footing


class Placement(Processor):
    phase = "placement"

    def process(self, world: World) -> None:
        board = world.index(Board)
        world.flow.next_phase = "turn-start"
        if board.rules.placement:
            world.ask(
                Decision("place", p.identity.id, "player")
                for p in board.players
                if p.presence.state == "ok" and not p.identity.npc
            )


def chosen_square(world: World, player: GridUnit, order: str) -> Square:
    """Where a placement order puts a player. An empty one keeps their square, if it still has room."""
    board = world.index(Board)
    unplaced = {decision.unit for decision in world.flow.pending}

    def has_room(square: Square) -> bool:
        return (
            sum(other.identity.id not in unplaced for other in board.players_at.get(square, ()))
            < board.rules.stack
        )

    if not order.strip():
        return next(filter(has_room, (player.pos.at, *board.rules.placement)))
    square = parse_place(order)
    if square not in board.rules.placement and square != player.pos.at:
        raise OrderRefused(f"{square_name(square)} is not one of this fight's starting squares")
    if not has_room(square):
        raise OrderRefused(crowd_limit(board.rules.stack))
    return square


def crowd_limit(stack: int) -> str:
    return f"at most {stack} players share a square" if stack > 1 else "players cannot share a square"


class Arrivals(Processor):
    """Reinforcements take their square, or the nearest free one. With none free they wait a turn."""

    phase = "turn-start"

    def process(self, world: World) -> None:
        turn = world.only(Clock).turn
        for entity, (presence, ready) in world.get_components(Presence, Readiness):
            if presence.state == "waiting" and 0 < ready.arrives <= turn and not is_full(world):
                _enter(world, entity)


def _enter(world: World, entity: int) -> None:
    board = world.index(Board)
    unit, rows = board.by_entity[entity], board.terrain.rows
    wanted = min(max(0, unit.pos.at[0]), len(rows[0]) - 1), min(max(0, unit.pos.at[1]), len(rows) - 1)
    # Parts come with their owner, and keep their places beside it.
    parts = [part for part in board.parts.get(unit.id, ()) if part.state == "waiting"]
    offsets = [(each, each.at[0] - unit.at[0], each.at[1] - unit.at[1]) for each in (unit, *parts)]

    def has_room(at: Square) -> bool:
        beside = (board.is_free(part.sheet, (at[0] + dx, at[1] + dy)) for part, dx, dy in offsets[1:])
        return not board.obstacle(unit, at) and all(beside)

    if square := nearest(rows, [wanted], has_room):
        for each, dx, dy in offsets:
            each.presence.state, each.presence.awaited = "ok", False
            each.pos.at, each.pos.since = (square[0] + dx, square[1] + dy), board.clock.stamp + 1
            board.put(each)
            take_footing(board.terrain, each)
            world.emit(Arrived(each.identity.id, each.at))
            announce(world, "fight-start", each)


def admit(world: World, entity: int) -> None:
    """It comes at once, and gives orders from the next turn."""
    board = world.index(Board)
    unit = board.by_entity[entity]
    unit.presence.state, unit.ready.arrives = "waiting", board.clock.turn + 1
    clear(unit.queue)
    board.refresh()
    announce_spawn(world, entity)
    _enter(world, entity)
