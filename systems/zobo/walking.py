"""Where moves land. The Processors, the AI and the screen all ask here."""

from collections.abc import Callable, Iterable

from components.grid import STRUCTURE, Action, GridSheet, Square
from systems.zobo.board import GridUnit
from systems.zobo.geometry import OUTSIDE, Rows, ahead, open_ground, tile
from systems.zobo.legality import ability_of, is_move


def landing(
    rows: Rows, sheet: GridSheet, start: Square, action: Action, has_room: Callable[[Square], bool]
) -> Square | None:
    """The farthest square a move gets to, if any. A leap passes over anything but a structure."""
    assert action.direction
    if action.kind != "use":
        square = ahead(start, action.direction)
        return square if has_room(square) else None
    move, farthest = ability_of(sheet, action), None
    for distance in range(1, move.distance + 1):
        square = ahead(start, action.direction, distance)
        if has_room(square):
            farthest = square
        elif not move.leap or tile(rows, square) in STRUCTURE + OUTSIDE:
            break
    return farthest


def track(rows: Rows, unit: GridUnit, steps: Iterable[Action]) -> list[Square]:
    """Where a unit stands at the start and after each step, if only the terrain is in its way."""
    sheet = unit.sheet
    return track_from(
        rows, sheet, unit.pos.at, steps, open_ground(rows, sheet.size, sheet.footing).__contains__
    )


def track_from(
    rows: Rows, sheet: GridSheet, at: Square, steps: Iterable[Action], has_room: Callable[[Square], bool]
) -> list[Square]:
    squares = [at]
    for action in steps:
        if action.kind == "move" or (action.kind == "use" and is_move(sheet, action)):
            at = landing(rows, sheet, at, action, has_room) or at
        squares.append(at)
    return squares


def at_step(squares: list[Square], step: int) -> Square:
    """Where a track is after a step. Past its end, the unit stays put."""
    return squares[step] if step < len(squares) else squares[-1]
