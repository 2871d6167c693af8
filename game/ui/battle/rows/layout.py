"""Where everyone stands, and the four rows marked on the floor."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import product

from pygame import FRect

from game.ui.battle.stage.actors import FAR_IN_A_CROWD
from game.ui.battle.stage.layout import zigzag
from game.ui.kit import raster
from game.ui.kit.canvas import Canvas, Point
from game.ui.kit.palette import INK, side_color
from game.ui.kit.widgets import pill
from systems.rows.state import RowsUnit

# How far from the middle each row's centre is, and its half-width.
ROWS = {"front": 180, "back": 468}
HALF_ROW = 140
# How far above the foot of the stage the far and the near rank stand.
FAR, NEAR = 132, 66
_DEPTH = 164
_EVERY_ROW = tuple(product((("player", -1), ("enemy", 1)), ROWS.items()))
# Of a row on the floor, as (x, spread, y). It is narrower at the back, as the floor's own lines are.
_CORNERS = ((-HALF_ROW, 0.86, 1), (HALF_ROW, 0.86, 1), (HALF_ROW, 1.1, _DEPTH), (-HALF_ROW, 1.1, _DEPTH))


def crowding(units: Sequence[RowsUnit]) -> int:
    """As many as would be just as cramped on a side with no rows. 0 if there is room for all."""
    in_a_row = max(Counter((unit.side, unit.row.name) for unit in units).values())
    on_a_side = max(Counter(unit.side for unit in units).values())
    return in_a_row + 3 if in_a_row > 3 or on_a_side > 5 else 0


def spots(placed: Sequence[RowsUnit], area: FRect) -> Mapping[str, Point]:
    """Everyone's feet. A monster that leaves keeps its place."""
    found: dict[str, Point] = {}
    is_crowded = crowding(placed) > 0
    for (side, outward), (row, centre) in _EVERY_ROW:
        units = [(u.id, u.kit.boss) for u in placed if (u.side, u.row.name) == (side, row)]
        if not is_crowded:
            ranks = area.bottom - NEAR, area.bottom - FAR
            found |= zigzag(units, area.centerx + outward * centre, outward * (HALF_ROW - 26), ranks)
            continue
        # A crowd fills its row evenly and to the full depth, so that plates clear one another.
        reach = HALF_ROW * (len(units) - 1) / (len(units) + 1)
        # The outermost plate must stay on the screen.
        reach = min(reach, 100) if row == "back" else reach
        for name, (x, up) in zigzag(units, centre, reach, (NEAR - 4, FAR_IN_A_CROWD - 6)).items():
            # The floor narrows towards the back.
            found[name] = area.centerx + outward * x * (1.14 - up * 0.0015), area.bottom - up
    return found


def paint_rows(canvas: Canvas, area: FRect) -> None:
    floor = FRect(area.centerx - 660, area.bottom - _DEPTH - 12, 1320, _DEPTH + 2)
    body = ""
    for (side, outward), (_, centre) in _EVERY_ROW:
        corners = (f"{660 + outward * (centre + dx) * spread:.1f} {y}" for dx, spread, y in _CORNERS)
        path, color = f"M{'L'.join(corners)}Z", side_color(side)
        body += raster.filled(path, color, opacity=0.08) + raster.stroke(path, color, 1.5, 0.6)
    canvas.shape(body, floor)
    for (side, outward), (row, centre) in _EVERY_ROW:
        x, color = area.centerx + outward * centre * 1.1, side_color(side)
        pill(canvas, f"{row.upper()} ROW", x, area.bottom - 12, INK, color, 12, color=color)
