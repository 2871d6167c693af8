"""A post's picture: its board under a heading, and beside it who stands where and what is told."""

import math
from collections.abc import Callable
from functools import partial

import pygame
from pygame import FRect

from components.grid import Tell
from game.desk.post import blow, condition, heading, next_tells, no_tells, standing
from game.desk.post_view import PlayersView
from game.history.text import squares_text
from game.ui.battle.zobo.board.tells import LINES
from game.ui.battle.zobo.tags import tags_in
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import BACKGROUND, DIM, EDGE, GOLD, INK, PANEL, TEXT, side_color
from game.ui.kit.units import paint_face
from systems.zobo.board import GridUnit

_HEAD, _ROW, _COLUMN, _GAP = 56, 44, 330, 12
# Past these the key says how many it leaves to the text.
_MOST_COLUMNS = 3
Row = Callable[[Canvas, FRect], object]


def with_key(view: PlayersView, board: pygame.Surface) -> pygame.Surface:
    tags = tags_in(view.board)
    told: list[Row] = [partial(_paint_tell, view, *each) for each in next_tells(view.board)]
    rows: list[Row] = []
    if not view.is_over:
        rows += [partial(_paint_heading, f"Tells for turn {view.turn + 1}, by step"), *told]
        rows += [partial(_paint_note, no_tells(view))] if view.awaits_monsters or not told else []
    rows.append(partial(_paint_heading, "On the board"))
    rows += [partial(_paint_unit, view, unit, tags[unit.id]) for unit in standing(view)]
    # The lettering grows with the board, so that it lasts through a chat's shrinking.
    deep = min(28, max(12, len(rows)))
    scale = max(1.25, board.height / (deep * _ROW + _GAP), board.width / 1100)
    deep = max(deep, int((board.height / scale - _GAP) // _ROW))
    if (extra := len(rows) - deep * _MOST_COLUMNS) > 0:
        rows[-extra - 1 :] = [partial(_paint_note, f"{extra + 1} more are in the text")]
    columns, left = math.ceil(len(rows) / deep), board.width / scale
    deep = math.ceil(len(rows) / columns)
    height = _HEAD + max(board.height / scale, deep * _ROW + _GAP)
    size = round((left + columns * (_COLUMN + _GAP) + _GAP) * scale), math.ceil(height * scale)
    canvas = Canvas(pygame.Surface(size), scale)
    canvas.surface.fill(BACKGROUND)
    canvas.put(board, 0, _HEAD)
    canvas.fill(FRect(left, 0, canvas.rect.width, canvas.rect.height + 1), PANEL)
    canvas.fill(FRect(0, 0, canvas.rect.width + 1, _HEAD - 4), INK)
    canvas.fill(FRect(0, _HEAD - 5, canvas.rect.width + 1, 1), EDGE)
    used = canvas.text(heading(view), canvas.rect.right - 16, 26, 28, GOLD, "display", 1)
    canvas.text(view.title, 16, 26, 28, TEXT, "display", room=canvas.rect.width - used - 56)
    for number, paint in enumerate(rows):
        column, row = divmod(number, deep)
        paint(canvas, FRect(left + _GAP + column * (_COLUMN + _GAP), _HEAD + row * _ROW, _COLUMN, _ROW))
    return canvas.surface


def _paint_heading(text: str, canvas: Canvas, rect: FRect) -> None:
    canvas.text(text.upper(), rect.x, rect.bottom - 17, 17, GOLD, "display")
    canvas.fill(FRect(rect.x, rect.bottom - 4, rect.width, 1), EDGE)


def _paint_note(text: str, canvas: Canvas, rect: FRect) -> None:
    canvas.text(text, rect.x, rect.centery, 17, DIM)


def _paint_entry(canvas: Canvas, rect: FRect, name: str, where: str, facts: str, color: str) -> None:
    x, y = rect.x + 46, rect.y + 13 if facts else rect.centery
    used = canvas.text(where, rect.right, y, 19, color, "display", 1)
    canvas.text(name, x, y, 19, TEXT, "medium", room=rect.right - x - used - 8)
    if facts:
        canvas.text(facts, x, rect.y + 32, 16, DIM, room=rect.right - x)


def _paint_unit(view: PlayersView, unit: GridUnit, tag: str, canvas: Canvas, rect: FRect) -> None:
    color = side_color(unit.side)
    paint_face(canvas, unit, FRect(rect.x, rect.y + 3, 38, 38), color, tag=tag)
    _paint_entry(
        canvas, rect, unit.name, squares_text(unit.squares), " · ".join(condition(view, unit)), color
    )


def _paint_tell(view: PlayersView, steps: str, tell: Tell, canvas: Canvas, rect: FRect) -> None:
    sign, color = FRect(rect.x, rect.y + 6, 38, 32), LINES[tell.color]
    canvas.box(sign, color, INK, 5)
    size = next((size for size in (24, 18) if canvas.measure(steps, size, "display") < 36), 14)
    canvas.text(steps, *sign.center, size, INK, "display", 0.5, room=36)
    where = canvas.fitting((squares_text(tell.squares),), 140, 19, "display")
    where = where or f"{len(tell.squares)} squares"
    _paint_entry(canvas, rect, view.board.units[tell.unit].name, where, blow(tell), color)
