"""The four rows of a row battle, under the figures of a shot."""

from collections.abc import Sequence

from pygame import FRect

from game.ui.kit import raster
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import side_color
from game.ui.slides.marks import Chip, paint_block_arrow, paint_chip
from game.ui.slides.stage.camera import StageShot
from game.ui.slides.stage.subject import StageSubject
from systems.rows.events import RowTaken
from systems.rows.state import RowsState

_ROWS = (("player", "back"), ("player", "front"), ("enemy", "front"), ("enemy", "back"))
Rows = dict[tuple[str, str], Sequence[str | None]]


def rows_shown(subject: StageSubject, units: Sequence[str]) -> Rows:
    """Who stands in each row, with None in an empty one. Nothing, unless the caption is about rows."""
    state = subject.stage.state
    is_about_rows = subject.event(RowTaken) or subject.shows("rows")
    if not (isinstance(state, RowsState) and is_about_rows):
        return {}
    sides = {state.units[name].side for name in units}
    cast = subject.view.screen.cast
    everyone = [unit for name, unit in state.units.items() if unit.present or name in units]
    everyone.sort(key=lambda unit: cast[unit.id].feet[0])
    rows: Rows = {}
    for row in (row for row in _ROWS if row[0] in sides):
        there = [unit.id for unit in everyone if (unit.side, unit.row.name) == row]
        # A row that looks empty must be so.
        rows[row] = [name for name in there if name in units] or there[:1] or [None]
    return rows


def paint_floor(canvas: Canvas, rect: FRect, subject: StageSubject, shot: StageShot, rows: Rows) -> None:
    first, middles, y = 0, {}, rect.bottom - 22
    for (side, row), names in rows.items():
        left, right = (
            shot.columns[first][0] * rect.width,
            shot.columns[first + len(names) - 1][1] * rect.width,
        )
        first, color = first + len(names), side_color(side)
        area = FRect(rect.x + left + 3, rect.bottom - shot.ground - 36, right - left - 6, shot.ground + 34)
        path = f"M14 2H{area.width - 14:.1f}L{area.width - 2:.1f} {area.height - 2:.1f}H2Z"
        canvas.shape(raster.filled(path, color, color, 2.5, 0.16), area)
        label = canvas.fitting((f"{row.upper()} ROW",), area.width - 110, 24, "medium") or row.upper()
        middles[side, row] = paint_chip(canvas, Chip(label, color), area.centerx, y, 24, area.width)
    if (taken := subject.event(RowTaken)) and subject.has_landed:
        side = subject.stage.units[taken.unit].side
        start, end = middles[side, "front" if taken.row == "back" else "back"], middles[side, taken.row]
        ends = (start.right + 6, end.x - 6) if start.x < end.x else (start.x - 6, end.right + 6)
        paint_block_arrow(canvas, (ends[0], y), (ends[1], y), width=11)
