"""The letters of the columns and the numbers of the rows, and the name of the square that is pointed at."""

import math

from pygame import FRect

from components.grid import Square
from game.ui.battle.zobo.board.camera import Camera
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import GOLD, INK, TEXT
from game.ui.kit.widgets import pill
from systems.zobo.squares import column_name, square_name


def _paint_ruler(
    canvas: Canvas, rect: FRect, labels: tuple[tuple[str, float], ...], lit: str, size: float, is_level: bool
) -> None:
    canvas.box(rect, INK, radius=3, opacity=0.82)
    for label, along in labels:
        x, y = (along, rect.centery) if is_level else (rect.centerx, along)
        canvas.text(label, x, y, size, GOLD if label == lit else TEXT, "display", 0.5)


def _parts(square: Square) -> tuple[str, str]:
    return column_name(square[0]), str(square[1] + 1)


def paint_coordinates(
    canvas: Canvas, camera: Camera, pointed: Square | None = None, size: float = 13, all_round: bool = False
) -> None:
    """Below and left of the room, or on the viewport's edge where the room runs past it."""
    view, whole = camera.viewport, camera.tile((0, 0), (camera.columns, camera.rows))
    room, (last_letters, last_number) = whole.clip(view), _parts((camera.columns - 1, camera.rows - 1))
    high, wide = size + 5, max(size + 5, canvas.measure("0" * len(last_number), size, "display") + 6)
    across = [FRect(room.x, y, room.width, high).clamp(view) for y in (whole.bottom, whole.y - high)]
    down = [FRect(x, room.y, wide, room.height).clamp(view) for x in (whole.x - wide, whole.right)]
    # Where the two would meet, each stops short of the corner.
    across[0].width -= (cut := max(0, down[0].right - room.x))
    across[0].x += cut
    down[0].height = min(room.height, across[0].y - room.y)
    needs = canvas.measure("W" * len(last_letters), size, "display"), size
    for axis, rulers in enumerate((across, down)):
        every = math.ceil(needs[axis] / (camera.width, camera.height)[axis])
        for rect in rulers if all_round else rulers[:1]:
            places = (
                (_parts((n, n))[axis], camera.middle((n, n))[axis] - rect[axis])
                for n in camera.visible()[axis]
                if n % every == 0
            )
            edge = needs[axis] / 2
            labels = tuple(each for each in places if edge <= each[1] <= rect[axis + 2] - edge)
            lit = _parts(pointed)[axis] if pointed else ""
            canvas.stamp(_paint_ruler, rect, labels, lit, size, axis == 0)


def name_square(canvas: Canvas, camera: Camera, square: Square, more: str = "") -> None:
    """In the viewport's corner, where it hides nothing that is being pointed at."""
    text, view = square_name(square) + more, camera.viewport
    x = view.x + 34 + canvas.measure(text, 15, "display") / 2
    pill(canvas, text, x, view.bottom - 34, INK, GOLD, 15, color=GOLD)
