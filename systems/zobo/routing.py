"""Turns `Move to C4` into steps, by the board as it stands."""

from collections.abc import Callable, Container, Sequence
from functools import partial

from components.grid import Action, Plan, Square
from systems.core.orders import OrderRefused
from systems.core.text import count
from systems.zobo.board import Board, GridUnit
from systems.zobo.geometry import DIRECTIONS, ahead, distances_from
from systems.zobo.legality import left, with_ids
from systems.zobo.notation import parse
from systems.zobo.squares import check_on_map, square_name
from systems.zobo.terrain import hazards, tile_named
from systems.zobo.walking import track


def routed(board: Board, unit: GridUnit, order: str, legal: Callable[[Plan], Plan]) -> Plan:
    """It goes round hazards, unless that takes more moves than the line leaves."""
    try:
        shunned = () if unit.sheet.flies else hazards(board.terrain)
        return legal(parse(order, partial(_route, board, unit, shunned)))
    except OrderRefused:
        return legal(parse(order, partial(_route, board, unit, ())))


def blocker(board: Board, unit: GridUnit, to: Square) -> str | None:
    """Who or what keeps a unit from standing on a square, in words."""
    obstacle = board.obstacle(unit, to)
    if obstacle in (None, "edge"):
        return obstacle and "the edge"
    if obstacle in ("monster", "player", "crowd"):
        own, squares = board.with_parts(unit), set(board.squares_at(unit, to))
        others = (u.name for u in board.present() if u not in own and squares.intersection(u.squares))
        return " and ".join(others)
    return f"the {tile_named(board.terrain, obstacle).name.lower()}"


def _route(
    board: Board, unit: GridUnit, shunned: Container[Square], before: Sequence[Action], to: Square
) -> list[Action]:
    def is_open(square: Square) -> bool:
        # Heroes on a full square may well have left it by then.
        return square == unit.at or board.obstacle(unit, square) in (None, "crowd")

    before, name = with_ids(unit.sheet, before), square_name(to)
    check_on_map(board.terrain.rows, to)
    at = track(board.terrain.rows, unit, before)[-1]
    if at != to and not is_open(to):
        raise OrderRefused(f"{name} is blocked by {blocker(board, unit, to)}")
    apart = dict(distances_from([to], lambda each: each == at or (is_open(each) and each not in shunned)))
    if at not in apart:
        raise OrderRefused(f"every way from {square_name(at)} to {name} is blocked")
    if apart[at] > (moves := max(0, left(unit.sheet, before)[1])):
        far = f"{count(apart[at], 'move')} from {square_name(at)}"
        raise OrderRefused(f"{name} is too far: {far}, with {moves} left")
    steps: list[Action] = []
    while at != to:
        ways = [step.direction for step in steps[-1:] if step.direction] + list(DIRECTIONS)
        way = next(way for way in ways if apart.get(ahead(at, way)) == apart[at] - 1)
        steps.append(Action("move", way))
        at = ahead(at, way)
    return steps
