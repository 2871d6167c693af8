"""The bars of a line of the party."""

from collections.abc import Iterator, Sequence

from pygame import FRect

from game.ui.battle.mechanics.table import meters_of
from game.ui.battle.mechanics.widget import Meter
from game.ui.battle.stage.panels import paint_meter, paint_meter_cell, paint_meter_strip
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import ALARM, ALLY, DIM, GOLD, HP, SP, TEXT
from game.ui.kit.widgets import bar
from systems.rows.state import RowsUnit

# Of a line's meters, those that get a name and numbers. The rest are a strip under them.
MOST_CELLS = 3


def fingerprint(unit: RowsUnit, round_number: int) -> tuple[object, ...]:
    reserves, meters = unit.reserves, meters_of(unit, round_number)
    return unit.id, unit.health.hp, reserves.mp, reserves.lp, sum(reserves.ammo), unit.presence.state, meters


def paint_bars(canvas: Canvas, row: FRect, unit: RowsUnit, mp_cost: int, round_number: int) -> None:
    x, top, kit = row.x + 44, row.y + 13, unit.kit
    canvas.icon("luck", x + 6, top + 16, 12, ALLY)
    canvas.text(f"{unit.reserves.lp} LP", x + 15, top + 16, 13, DIM, room=36)
    if any(weapon.ammo for weapon in kit.weapons):
        rounds = sum(unit.reserves.ammo)
        canvas.icon("gun", x + 58, top + 16, 12, GOLD if rounds else ALARM)
        canvas.text(str(rounds), x + 66, top + 16, 13, DIM if rounds else ALARM, room=20)
    meters = meters_of(unit, round_number)
    life, magic, *cells = _cells(row, meters[:MOST_CELLS])
    label, color = ("DAZED" if unit.present else "GONE", ALARM) if unit.dazed else ("HP", HP)
    paint_meter(canvas, life, label, unit.health.hp, unit.health.maximum, color)
    paint_meter(canvas, magic, "MP", unit.reserves.mp, kit.max_mp, SP, mp_cost)
    for cell, meter in zip(cells, meters, strict=False):
        paint_meter_cell(canvas, cell, meter)
    paint_meter_strip(canvas, FRect(life.x, row.y + 34, row.width - 138, 5), meters[MOST_CELLS:])


def paint_brief(canvas: Canvas, row: FRect, unit: RowsUnit, mp_cost: int, round_number: int) -> None:
    """Half a line, in a large party. The mechanics' bars are thin, and have no numbers."""
    health, reserves, left, right = unit.health, unit.reserves, row.x + 44, row.right - 5
    life, magic = FRect(left, row.y + 19, right - left - 54, 8), FRect(right - 50, row.y + 19, 50, 8)
    canvas.text(str(health.hp), life.right, row.y + 11, 14, ALARM if unit.dazed else HP, "display", 1, 34)
    bar(canvas, life, health.hp, health.maximum, HP)
    canvas.text("MP", magic.x + 2, row.y + 11, 12, SP, "display")
    canvas.text(str(reserves.mp), right, row.y + 11, 14, TEXT, "medium", 1, 28)
    bar(canvas, magic, reserves.mp, unit.kit.max_mp, SP, min(mp_cost, reserves.mp))
    canvas.icon("luck", magic.x + 7, row.y + 33, 10, ALLY)
    canvas.text(f"{reserves.lp} LP", right, row.y + 33, 12, DIM, align=1, room=36)
    paint_meter_strip(canvas, FRect(left, row.y + 30, life.width, 6), meters_of(unit, round_number))


def _cells(row: FRect, meters: Sequence[Meter]) -> Iterator[FRect]:
    """For HP, MP and each meter. A signed value needs more room."""
    shares = [56, 44, *(54 if meter.most else 86 for meter in meters)]
    shares = [108, 80, 112] if len(meters) == 1 else shares
    gap = 10 if len(shares) < 5 else 7
    x, scale = row.x + 132, (row.width - 138 - gap * (len(shares) - 1)) / sum(shares)
    for share in shares:
        yield FRect(x, row.y, round(share * scale), 0)
        x += round(share * scale) + gap
