"""Where a shove ends, and what happens when a shove or a charge is stopped short."""

from components.grid import BREAKABLE, GAPS, Attack, Direction, Square
from systems.core.world import World
from systems.effects.passives import credit
from systems.zobo.board import Board, GridUnit
from systems.zobo.damage import hit, hit_tile
from systems.zobo.events import Collided
from systems.zobo.geometry import ahead, tile
from systems.zobo.tiles import units_on


def shoved(board: Board, target: GridUnit) -> GridUnit | None:
    """Who moves when a unit is pushed or pulled, if anyone does. A part moves only with its owner."""
    if not target.sheet.pushable:
        return None
    return board.by_id[target.sheet.part_of] if target.sheet.part_of else target


def shove_end(board: Board, unit: GridUnit, direction: Direction, distance: int) -> tuple[Square, bool]:
    """Where it comes to rest, and whether something stopped it short. Falling into a gap does not count."""
    at, rows = unit.pos.at, board.terrain.rows
    for _ in range(distance):
        before, to = board.squares_at(unit, at), ahead(at, direction)
        if board.obstacle(unit, to, also=GAPS):
            return at, True
        at = to
        if any(
            tile(rows, s) not in unit.sheet.footing for s in board.squares_at(unit, at) if s not in before
        ):
            break
    return at, False


def in_the_way(board: Board, unit: GridUnit, direction: Direction) -> tuple[list[Square], list[GridUnit]]:
    """The squares that keep a unit from going one further, and whoever is on them."""
    own, rows = board.squares_at(unit, unit.at), board.terrain.rows
    ahead_of_it = [at for at in board.squares_at(unit, ahead(unit.at, direction)) if at not in own]
    squares = [
        at for at in ahead_of_it if units_on(board, at) or tile(rows, at) not in unit.sheet.footing + GAPS
    ]
    return squares, list(dict.fromkeys(other for at in squares for other in units_on(board, at)))


def collide(
    world: World,
    board: Board,
    unit: GridUnit,
    direction: Direction,
    impact: Attack,
    author: str,
    recoil: bool,
) -> None:
    """Hurt what has stopped a unit, and with `recoil` the unit too."""
    squares, others = in_the_way(board, unit, direction)
    if not squares:
        return
    world.emit(Collided(unit.id, direction, tuple(squares), tuple(other.id for other in others)))
    start = len(world.events)
    for victim in [unit, *others] if recoil else others:
        if victim.hp:
            hit(world, board, victim, victim, impact.name, impact.color, impact.damage, ())
    credit(world, start, author, "impact")
    for at in squares:
        if tile(board.terrain.rows, at) in BREAKABLE:
            hit_tile(world, board, unit.id, at, impact.damage)
