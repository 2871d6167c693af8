"""The borrowed mechanics on a card and at a figure's feet."""

from collections.abc import Iterator

from pygame import FRect

from components.drive import Drive
from game.ui.battle.mechanics.drive import paint_gauge
from game.ui.battle.mechanics.momentum import paint_token
from game.ui.battle.mechanics.morale import DESPERATION, TRIUMPH, paint_track
from game.ui.battle.stage.words import signed
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import DIM, GOLD, INK, TEXT
from systems.mechanics.drive import is_full
from systems.zobo.board import GridUnit
from systems.zobo.legality import lent
from systems.zobo.observation import GridObservation
from systems.zobo.readiness import finisher_way

# What the gauges add to a card's height.
ROW = 16


def row_height(unit: GridUnit) -> int:
    return ROW if unit.drive or unit.morale else 0


def _ready(unit: GridUnit, turn: int) -> Iterator[tuple[str, str]]:
    if unit.state == "ok" and is_full(unit):
        yield "drive", GOLD
    if way := finisher_way(unit, turn):
        yield "finisher", DESPERATION if way == "desperation" else TRIUMPH


def _paint_sign(canvas: Canvas, icon: str, x: float, y: float, lit: str | None, radius: float = 8) -> None:
    if lit:
        canvas.disc(x, y, radius, lit, INK, 1)
    canvas.icon(icon, x, y, radius * 1.5, INK if lit else DIM)


def _paint_pips(canvas: Canvas, rect: FRect, drive: Drive) -> None:
    """To scale, where there is no room for a pip a point."""
    pips = max(1, min(drive.maximum, int(rect.width // 4)))
    paint_gauge(canvas, rect, drive.value * pips // drive.maximum, pips)


def paint_row(canvas: Canvas, row: FRect, unit: GridUnit, turn: int) -> None:
    """Drive, then Morale. A sign lights up when its Overdrive or Finisher is ready."""
    ready, x, y = dict(_ready(unit, turn)), row.x, row.centery
    if unit.drive:
        width = max(50, row.width * 0.4) if unit.morale else row.width
        _paint_sign(canvas, "drive", x + 7, y, ready.get("drive"))
        _paint_pips(canvas, FRect(x + 18, y - 4, width - 22, 8), unit.drive)
        x += width
    if unit.morale and (finisher := lent(unit.sheet, "finisher")):
        value, lit = unit.morale.value, ready.get("finisher")
        _paint_sign(canvas, "finisher" if lit else "morale", x + 7, y, lit)
        figures = 32 if row.right - x > 100 else 0
        paint_track(
            canvas, FRect(x + 18, y - 4, row.right - x - 18 - figures, 8), value, (finisher.threshold,)
        )
        if figures:
            canvas.text(signed(value), row.right, y, 13, lit or TEXT, "medium", 1, room=figures - 2)


def paint_at_feet(
    canvas: Canvas, bars: FRect, unit: GridUnit, picture: GridObservation, scale: float
) -> None:
    """`bars` holds the figure's HP and SP. Drive goes under them, and what is ready above their right end."""
    if unit.drive:
        gauge = FRect(bars.x, bars.bottom, bars.width, 4 * scale)
        canvas.fill(gauge, INK)
        _paint_pips(canvas, gauge.inflate(-2, -1), unit.drive)
    x, y = bars.right + 4 * scale, bars.y - (30 if unit.charges else 11) * scale
    for icon, color in _ready(unit, picture.turn):
        _paint_sign(canvas, icon, x, y, color, 9 * scale)
        y -= 19 * scale
    for token in picture.momentum.tokens:
        if token.maker == unit.id:
            paint_token(canvas, token.kind, x, y, 10 * scale)
