"""Where everyone stands, and the four rows marked on the floor."""

from collections.abc import Mapping, Sequence

from pygame import FRect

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


def spots(placed: Sequence[RowsUnit], area: FRect) -> Mapping[str, Point]:
    """Everyone's feet. A monster that leaves keeps its place."""
    found: dict[str, Point] = {}
    for side, outward in (("player", -1), ("enemy", 1)):
        for row, centre in ROWS.items():
            units = [(u.id, u.kit.boss) for u in placed if (u.side, u.row.name) == (side, row)]
            ranks = area.bottom - NEAR, area.bottom - FAR
            found |= zigzag(units, area.centerx + outward * centre, outward * (HALF_ROW - 26), ranks)
    return found


def paint_rows(canvas: Canvas, area: FRect) -> None:
    floor = FRect(area.centerx - 660, area.bottom - _DEPTH - 12, 1320, _DEPTH + 2)
    body = ""
    for side, outward in (("player", -1), ("enemy", 1)):
        for centre in ROWS.values():
            # Narrower at the back, as the floor's own lines are.
            corners = (
                (-HALF_ROW, 0.86, 1),
                (HALF_ROW, 0.86, 1),
                (HALF_ROW, 1.1, _DEPTH),
                (-HALF_ROW, 1.1, _DEPTH),
            )
            path = (
                "M"
                + "L".join(f"{660 + outward * (centre + dx) * spread:.1f} {y}" for dx, spread, y in corners)
                + "Z"
            )
            body += raster.filled(path, side_color(side), opacity=0.08) + raster.stroke(
                path, side_color(side), 1.5, 0.6
            )
    canvas.shape(body, floor)
    for side, outward in (("player", -1), ("enemy", 1)):
        for row, centre in ROWS.items():
            color = side_color(side)
            pill(
                canvas,
                f"{row.upper()} ROW",
                area.centerx + outward * centre * 1.1,
                area.bottom - 12,
                INK,
                color,
                12,
                color=color,
            )
