"""What an NPC does when no script speaks for it: it keeps safe, and makes for its zone if it has one."""

from itertools import accumulate

from components.grid import ESCAPE, Action, Direction, Plan, Square
from systems.zobo.board import Board, GridUnit
from systems.zobo.geometry import ahead, distances_from, routes, standing_room, steps_apart, tile
from systems.zobo.legality import left
from systems.zobo.notation import write
from systems.zobo.terrain import hazards
from systems.zobo.walking import at_step

# Beyond this many squares from every monster, an NPC sees no reason to go further.
SAFE_DISTANCE = 6
FAR = 10_000


def npc_orders(board: Board, npc: GridUnit) -> str:
    """It reads the tells as a player would, so the monsters must have queued."""
    rows, danger = board.terrain.rows, frozenset() if npc.sheet.flies else hazards(board.terrain)
    tells = [tell for monster in board.monsters for tell in monster.tells]
    foes = [square for monster in board.monsters if monster.present for square in monster.squares]
    goal = board.rules.zone(npc.sheet.heads_for) if npc.sheet.heads_for else ()
    ground = standing_room(rows, (1, 1), npc.sheet.footing)
    to_goal = dict(distances_from(goal, lambda at: ground(at) and (at not in danger or at == npc.at)))
    if goal and npc.at not in to_goal:
        # The only way there is through hazards, if there is any.
        to_goal, danger = dict(distances_from(goal, ground)), frozenset()

    def cost(way: tuple[Square, tuple[Direction, ...]]) -> tuple[int, ...]:
        end, route = way
        track = list(accumulate(route, ahead, initial=npc.at))
        told = sum(1 + tell.damage for tell in tells if at_step(track, tell.step) in tell.squares)
        clearance = min([SAFE_DISTANCE, *(steps_apart(end, foe) for foe in foes)])
        return told, end in danger, to_goal.get(end, FAR), -clearance, len(route)

    moves = 0 if npc.held else left(npc.sheet, ())[1]
    end, route = min(routes(npc.at, lambda at: at not in danger and board.has_room(npc, at), moves), key=cost)
    steps = tuple(Action("move", direction) for direction in route)
    return write(Plan(steps, escape=end in goal and tile(rows, end) == ESCAPE))
