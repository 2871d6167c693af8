"""The mechanics' meters and badges, on a card and at a figure's feet."""

from collections.abc import Sequence

from pygame import FRect

from game.ui.battle.mechanics.momentum import paint_token
from game.ui.battle.mechanics.table import badges_of, meters_of
from game.ui.battle.mechanics.widget import Badge, Meter
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import DIM, INK, TEXT
from game.ui.kit.widgets import pill
from systems.zobo.board import GridUnit
from systems.zobo.observation import GridObservation

# What a row of them adds to a card's height, and the least width of a meter and of a badge in it.
ROW, _METER, _BADGE = 16, 44, 34
MOST_AT_FEET = 3


def row_height(unit: GridUnit, turn: int) -> int:
    """A badge that is not showing still has its row, so that cards do not jump."""
    return ROW if meters_of(unit, turn) or (unit.gauges and unit.gauges.shown) else 0


def _paint_sign(canvas: Canvas, meter: Meter, x: float, y: float, radius: float = 8) -> None:
    if meter.is_ready:
        canvas.disc(x, y, radius, meter.color, INK, 1)
    canvas.icon(meter.icon, x, y, radius * 1.5, INK if meter.is_ready else DIM)


def _paint_badge(canvas: Canvas, badge: Badge, x: float, y: float, size: float) -> None:
    mark = badge.mark if len(badge.mark) < 3 else "…"
    pill(canvas, mark, x, y, INK, badge.color, size, badge.icon, badge.color)


def paint_row(canvas: Canvas, row: FRect, meters: Sequence[Meter], badges: Sequence[Badge]) -> None:
    """As many as fit. The card's tooltip has them all."""
    right, y = row.right, row.centery
    for badge in badges[: int((row.width - (_METER if meters else 0)) // _BADGE)]:
        _paint_badge(canvas, badge, right - _BADGE / 2, y, 11)
        right -= _BADGE
    shown = meters[: int((right - row.x) // _METER)]
    for number, meter in enumerate(shown):
        pitch = (right - row.x + 4) / len(shown)
        _paint_meter(canvas, FRect(row.x + number * pitch, y - 4, pitch - 4, 8), meter)


def _paint_meter(canvas: Canvas, rect: FRect, meter: Meter) -> None:
    y, lead, figures = rect.centery, 18.0, 32 if rect.width > 100 else 0
    if meter.icon:
        _paint_sign(canvas, meter, rect.x + 7, y)
    else:
        label = meter.label.upper()
        label = canvas.fitting((label,), rect.width * 0.36, 12, "display") or label[:1]
        lead = canvas.text(label, rect.x, y, 12, meter.color, "display") + 4
    meter.paint(canvas, FRect(rect.x + lead, rect.y, rect.width - lead - figures, rect.height))
    if figures:
        color = meter.color if meter.is_ready else TEXT
        canvas.text(meter.value, rect.right, y, 13, color, "medium", 1, room=figures - 2)


def paint_at_feet(
    canvas: Canvas, bars: FRect, unit: GridUnit, picture: GridObservation, scale: float
) -> None:
    """`bars` holds the figure's HP and SP. Meters go under them, and signs above their right end."""
    meters = meters_of(unit, picture.turn)
    for number, meter in enumerate([each for each in meters if each.fits_a_square][:MOST_AT_FEET]):
        rect = FRect(bars.x, bars.bottom + (4 * number - 0.5) * scale, bars.width, 5 * scale)
        canvas.fill(rect, INK)
        meter.paint(canvas, rect.inflate(0, -0.5))
    x, y = bars.right + 4 * scale, bars.y - (30 if unit.charges else 11) * scale
    for meter in meters:
        if meter.is_ready:
            _paint_sign(canvas, meter, x, y, 9 * scale)
            y -= 19 * scale
    for badge in badges_of(unit, picture.turn)[:MOST_AT_FEET]:
        _paint_badge(canvas, badge, x, y, 11 * scale)
        y -= 19 * scale
    for token in picture.momentum.tokens:
        if token.maker == unit.id:
            paint_token(canvas, token.kind, x, y, 10 * scale)
