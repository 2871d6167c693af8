"""The backdrop, and the four rows marked on its floor."""

import math

from pygame import FRect

from game.ui.kit import raster
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import INK, side_color
from game.ui.kit.widgets import pill
from game.ui.rows.layout import HALF_ROW, ROWS

_ART = (1280, 530)
_DEPTH = 164


def paint_backdrop(canvas: Canvas, area: FRect, name: str) -> None:
    cover = max(area.width / _ART[0], area.height / _ART[1])
    width, height = (math.ceil(side * cover * canvas.scale) + 1 for side in _ART)
    picture = raster.artwork(f"stages/{name}", width, height)
    canvas.put(picture, area.centerx - width / canvas.scale / 2, area.bottom - (height - 1) / canvas.scale)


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
