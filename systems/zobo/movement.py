"""The moves of one step: monsters, then players, then monsters that yield."""

from functools import partial

from components.grid import DEBRIS, STACK, STRUCTURE, Action, Direction, Square
from systems.core.world import Processor, World
from systems.effects.passives import is_held, schedule
from systems.zobo.board import Board, GridUnit
from systems.zobo.events import Blocked, Manner, Moved
from systems.zobo.geometry import OPPOSITE, OUTSIDE, WALKABLE, ahead, body, tile
from systems.zobo.legality import ability_of, is_move
from systems.zobo.readiness import start_cooldown
from systems.zobo.walking import landing

_OBSTACLES = {OUTSIDE: "edge", STRUCTURE: "structure", DEBRIS: "debris"}


def relocate(world: World, board: Board, unit: GridUnit, to: Square, manner: Manner) -> None:
    world.emit(Moved(unit.id, unit.pos.at, to, manner))
    board.move(unit, to)


def _block(world: World, unit: GridUnit, direction: Direction, obstacle: str) -> None:
    world.emit(Blocked(unit.identity.id, direction, _OBSTACLES.get(obstacle, obstacle)))


def _unspent_move(unit: GridUnit) -> Action | None:
    action = unit.queue.now
    return action if action is not None and is_move(unit.sheet, action) else None


def _arrive(world: World, board: Board, player: GridUnit, action: Action, to: Square, manner: Manner) -> None:
    if action.kind == "use":
        move = ability_of(player.sheet, action)
        manner = "leap" if move.leap else "dash"
        start_cooldown(board, player, move)
        schedule(world, move.effects, move.name, player, player)
    relocate(world, board, player, to, manner)


def _make_way(
    board: Board, monster: GridUnit, to: Square, direction: Direction
) -> list[tuple[GridUnit, Square, bool]] | None:
    """Where each player in a monster's way ends up, and whether by dodging. None if one is cornered."""
    rows, taken = board.terrain.rows, body(to, monster.sheet.size)
    in_the_way = [player for square in taken for player in board.players_at.get(square, ())]
    displaced: list[tuple[GridUnit, Square, bool]] = []

    def has_room(square: Square) -> bool:
        crowd = len(board.players_at.get(square, ())) + sum(square == spot for _, spot, _ in displaced)
        return (
            tile(rows, square) in WALKABLE
            and square not in taken
            and board.monster_at.get(square, monster) is monster
            and crowd < STACK
        )

    for player in sorted(in_the_way, key=lambda player: player.entity):
        action = _unspent_move(player)
        may_dodge = action and action.direction != OPPOSITE[direction] and not is_held(player)
        if action and may_dodge and (dodge := landing(rows, player.sheet, player.at, action, has_room)):
            displaced.append((player, dodge, True))
        elif has_room(pushed_to := ahead(player.pos.at, direction)):
            displaced.append((player, pushed_to, False))
        else:
            return None
    return displaced


def _move_monster(world: World, board: Board, monster: GridUnit, direction: Direction) -> None:
    monster.queue.now = None
    to = ahead(monster.pos.at, direction)
    # A guessed path is only one way to the told square, so other guesses must not block it.
    ignoring = ("monster",) if monster.queue.guessed else ()
    obstacle = "hold" if is_held(monster) else board.obstacle(monster, to, ignoring)
    if obstacle == "player" and not monster.sheet.yields:
        displaced = _make_way(board, monster, to, direction)
        for player, square, dodged in displaced or ():
            action = _unspent_move(player)
            if action and dodged:
                _arrive(world, board, player, action, square, "dodge")
            else:
                relocate(world, board, player, square, "pushed")
            if action:
                player.queue.now = None
        obstacle = "player" if displaced is None else None
    if obstacle:
        _block(world, monster, direction, obstacle)
    else:
        relocate(world, board, monster, to, "walk")


class MonstersMove(Processor):
    phase = "step"
    yielding = False

    def process(self, world: World) -> None:
        board, yielding = world.index(Board), self.yielding
        for monster in board.monsters:
            action = monster.queue.now
            if action and action.kind == "move" and monster.sheet.yields == yielding:
                assert action.direction
                _move_monster(world, board, monster, action.direction)


class YieldingMonstersMove(MonstersMove):
    yielding = True


class PlayersMove(Processor):
    phase = "step"

    def process(self, world: World) -> None:
        board = world.index(Board)
        for player in board.players:
            if (action := player.queue.now) and is_move(player.sheet, action):
                player.queue.now = None
                self._move(world, board, player, action)

    def _move(self, world: World, board: Board, player: GridUnit, action: Action) -> None:
        assert action.direction
        to = ahead(player.pos.at, action.direction)
        if is_held(player):
            _block(world, player, action.direction, "hold")
        elif action.kind == "use" and (far := self._landing(board, player, action)):
            _arrive(world, board, player, action, far, "dash")
        elif obstacle := board.obstacle(player, to):
            _block(world, player, action.direction, obstacle)
        else:
            relocate(world, board, player, to, "walk")

    def _landing(self, board: Board, player: GridUnit, action: Action) -> Square | None:
        return landing(board.terrain.rows, player.sheet, player.at, action, partial(board.has_room, player))
