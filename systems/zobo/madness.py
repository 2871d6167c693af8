"""What the insane do. The highest stat picks one of four behaviours."""

from collections.abc import Collection

from components.flow import Dice
from components.grid import BREAKABLE, Action, Plan, Square
from systems.core.dice import draw
from systems.core.world import World
from systems.zobo.board import Board, GridUnit
from systems.zobo.geometry import DIRECTIONS, ahead, body, firing_position, squares_of
from systems.zobo.legality import left
from systems.zobo.notation import write
from systems.zobo.swings import swings

# How far the insane look for something to hit.
SIGHT = 30


def mad_orders(world: World, board: Board, unit: GridUnit) -> str:
    steps: list[Action] = []
    match unit.sheet.madness:
        case "frenzy":
            others = [other for other in board.present() if other is not unit]
            steps = _assault(board, unit, {at for o in others for at in body(o.pos.at, o.sheet.size)})
        case "flight":
            steps = _bolt(world.only(Dice), board, unit)
        case "ruin":
            steps = _assault(board, unit, set(squares_of(board.terrain.rows, BREAKABLE)))
    skills = tuple(Action("use", ability=ability.id) for ability in unit.sheet.mad_abilities)
    return write(Plan(tuple(steps), skills))


def _assault(board: Board, unit: GridUnit, targets: Collection[Square]) -> list[Action]:
    """Go for the nearest of the targets, and hit it with whatever actions are left."""
    sheet = unit.sheet
    found = firing_position(
        board.terrain.rows, unit.pos.at, sheet.size, sheet.weapon.attack.reach, targets,
        lambda at: not board.obstacle(unit, at), SIGHT if targets else 0,
    )  # fmt: skip
    if found is None:
        return []
    route, aim = found
    steps = [Action("move", direction) for direction in route[: left(sheet, ())[1]]]
    if len(steps) == len(route):
        steps += swings(sheet.weapon, unit.ready.charges, left(sheet, steps)[2], aim)
    return steps


def _bolt(dice: Dice, board: Board, unit: GridUnit) -> list[Action]:
    steps, at = [], unit.pos.at
    for _ in range(left(unit.sheet, ())[1]):
        direction = DIRECTIONS[draw(dice, "flight", len(DIRECTIONS)) - 1]
        # Turn away from a wall rather than run into it.
        turns = DIRECTIONS[DIRECTIONS.index(direction) :] + DIRECTIONS
        direction = next((d for d in turns if not board.obstacle(unit, ahead(at, d))), direction)
        steps.append(Action("move", direction))
        if not board.obstacle(unit, ahead(at, direction)):
            at = ahead(at, direction)
    return steps
