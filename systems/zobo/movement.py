"""The moves of one step: monsters, then players, then monsters that yield."""

from functools import partial

from components.grid import GAPS, Action, Direction, Square
from systems.core.world import Processor, World
from systems.effects.passives import is_held, schedule
from systems.zobo.board import Board, GridUnit
from systems.zobo.events import Blocked, Manner, Moved
from systems.zobo.geometry import OPPOSITE, ahead, facing, steps_apart, tile
from systems.zobo.impacts import collide, in_the_way
from systems.zobo.legality import ability_of, is_move
from systems.zobo.readiness import start_cooldown
from systems.zobo.tiles import take_footing
from systems.zobo.walking import landing


def relocate(
    world: World, board: Board, unit: GridUnit, to: Square, manner: Manner, by: str = "", label: str = ""
) -> None:
    """Its parts go with it. The tiles that they come onto wait for `tiles.enter`."""
    start = unit.pos.at
    if not (board.has_live_tiles or unit.id in board.parts):
        world.emit(Moved(unit.id, start, to, manner, by, label))
        board.move(unit, to)
        return
    movers = board.with_parts(unit)
    for mover in movers:
        pos = mover.pos
        there = pos.at[0] + to[0] - start[0], pos.at[1] + to[1] - start[1]
        world.emit(Moved(mover.id, pos.at, there, manner if mover is unit else "carried", by, label))
        if board.has_live_tiles and pos.came_from is None and manner != "placed":
            pos.came_from = pos.at
        pos.heading = facing(to[0] - start[0], to[1] - start[1])
        board.move(mover, there)
        take_footing(board.terrain, mover)


def _walk(world: World, board: Board, unit: GridUnit, to: Square, action: Action, manner: Manner) -> None:
    assert action.direction
    unit.pos.facing = action.direction
    if unit.id in board.parts:
        for part in board.parts[unit.id]:
            part.pos.facing = action.direction
    if action.kind == "use":
        move = ability_of(unit.sheet, action)
        manner = "leap" if move.leap else "dash"
        start_cooldown(board, unit, move)
        schedule(world, move.effects, move.name, unit, unit)
    relocate(world, board, unit, to, manner)


def _dash(world: World, board: Board, unit: GridUnit, action: Action) -> None:
    """A special move. Whoever is in its way stops it, and takes its impact if it has one."""
    assert action.direction
    start, direction, move = unit.pos.at, action.direction, ability_of(unit.sheet, action)
    if far := landing(board.terrain.rows, unit.sheet, start, action, partial(board.has_room, unit)):
        _walk(world, board, unit, far, action, "dash")
    elif move.impact and in_the_way(board, unit, direction)[0]:
        unit.pos.facing = direction
        start_cooldown(board, unit, move)
    else:
        world.emit(Blocked(unit.id, direction, board.obstacle(unit, ahead(start, direction)) or "edge"))
    if move.impact and steps_apart(start, unit.pos.at) < move.distance:
        collide(world, board, unit, direction, move.impact, unit.id, move.recoil)


def _unspent_move(unit: GridUnit) -> Action | None:
    action = unit.queue.now
    return action if action is not None and is_move(unit.sheet, action) else None


def _make_way(
    board: Board, monster: GridUnit, to: Square, direction: Direction
) -> list[tuple[GridUnit, Square, bool]] | None:
    """Where each player in a monster's way ends up, and whether by dodging. None if one is cornered."""
    rows, taken, movers = board.terrain.rows, board.squares_at(monster, to), board.with_parts(monster)
    in_the_way = [player for square in taken for player in board.players_at.get(square, ())]
    displaced: list[tuple[GridUnit, Square, bool]] = []

    def has_room(ground: str, square: Square) -> bool:
        crowd = len(board.players_at.get(square, ())) + sum(square == spot for _, spot, _ in displaced)
        return (
            tile(rows, square) in ground
            and square not in taken
            and board.monster_at.get(square, monster) in movers
            and crowd < board.rules.stack
        )

    for player in sorted(in_the_way, key=lambda player: player.entity):
        action, can_stand = _unspent_move(player), partial(has_room, player.sheet.footing)
        may_dodge = action and action.direction != OPPOSITE[direction] and not is_held(player)
        if action and may_dodge and (dodge := landing(rows, player.sheet, player.at, action, can_stand)):
            displaced.append((player, dodge, True))
        elif has_room(player.sheet.footing + GAPS, pushed_to := ahead(player.pos.at, direction)):
            displaced.append((player, pushed_to, False))
        else:
            return None
    return displaced


def _move_monster(world: World, board: Board, monster: GridUnit, action: Action) -> None:
    direction = action.direction
    assert direction
    monster.queue.now = None
    if is_held(monster) or (monster.id in board.parts and any(map(is_held, board.with_parts(monster)))):
        world.emit(Blocked(monster.id, direction, "hold"))
        return
    if action.kind == "use":
        _dash(world, board, monster, action)
        return
    to = ahead(monster.pos.at, direction)
    # A guessed path is only one way to the told square, so other guesses must not block it.
    obstacle = board.obstacle(monster, to, ("monster",) if monster.queue.guessed else ())
    if obstacle == "player" and not monster.sheet.yields:
        displaced = _make_way(board, monster, to, direction)
        for player, square, dodged in displaced or ():
            own = _unspent_move(player)
            if own and dodged:
                _walk(world, board, player, square, own, "dodge")
            else:
                relocate(world, board, player, square, "pushed", monster.id)
            if own:
                player.queue.now = None
        obstacle = "player" if displaced is None else None
    if obstacle:
        world.emit(Blocked(monster.id, direction, obstacle))
    else:
        _walk(world, board, monster, to, action, "walk")


class MonstersMove(Processor):
    phase = "step"
    yielding = False

    def process(self, world: World) -> None:
        board = world.index(Board)
        for monster in board.by_yielding[self.yielding]:
            if (action := monster.queue.now) and (
                action.kind == "move" or (action.kind == "use" and is_move(monster.sheet, action))
            ):
                _move_monster(world, board, monster, action)


class YieldingMonstersMove(MonstersMove):
    yielding = True


class PlayersMove(Processor):
    phase = "step"

    def process(self, world: World) -> None:
        board = world.index(Board)
        for player in board.players:
            if (action := player.queue.now) and (
                action.kind == "move" or (action.kind == "use" and is_move(player.sheet, action))
            ):
                player.queue.now = None
                self._move(world, board, player, action)

    def _move(self, world: World, board: Board, player: GridUnit, action: Action) -> None:
        assert action.direction
        to = ahead(player.pos.at, action.direction)
        if is_held(player):
            world.emit(Blocked(player.id, action.direction, "hold"))
        elif action.kind == "use":
            _dash(world, board, player, action)
        elif obstacle := board.obstacle(player, to):
            world.emit(Blocked(player.id, action.direction, obstacle))
        else:
            _walk(world, board, player, to, action, "walk")
