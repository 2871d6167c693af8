"""The bars of a line of the party."""

from pygame import FRect

from game.ui.battle.mechanics.drive import paint_drive, paint_gauge
from game.ui.battle.rows import lent
from game.ui.battle.stage.actors import Gauge
from game.ui.battle.stage.panels import paint_meter
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import ALARM, ALLY, DIM, GOLD, HP, MADNESS, SP, TEXT
from game.ui.kit.widgets import bar
from systems.rows.state import RowsUnit


def fingerprint(unit: RowsUnit) -> tuple[object, ...]:
    reserves = unit.reserves
    return (
        unit.id,
        unit.health.hp,
        reserves.mp,
        reserves.lp,
        sum(reserves.ammo),
        unit.drive and unit.drive.value,
        unit.presence.state,
        unit.sanity and unit.sanity.sp,
        unit.morale and (unit.morale.value, unit.morale.may_answer, unit.morale.fired_in),
    )


def paint_bars(canvas: Canvas, row: FRect, unit: RowsUnit, mp_cost: int, round_number: int) -> None:
    x, top, kit = row.x + 44, row.y + 13, unit.kit
    canvas.icon("luck", x + 6, top + 16, 12, ALLY)
    canvas.text(f"{unit.reserves.lp} LP", x + 15, top + 16, 13, DIM, room=36)
    if any(weapon.ammo for weapon in kit.weapons):
        rounds = sum(unit.reserves.ammo)
        canvas.icon("gun", x + 58, top + 16, 12, GOLD if rounds else ALARM)
        canvas.text(str(rounds), x + 66, top + 16, 13, DIM if rounds else ALARM, room=20)
    cells, (label, color) = _cells(row, unit), ("DAZED", ALARM) if unit.dazed else ("HP", HP)
    paint_meter(canvas, cells["hp"], label, unit.health.hp, unit.health.maximum, color)
    paint_meter(canvas, cells["mp"], "MP", unit.reserves.mp, kit.max_mp, SP, mp_cost)
    if unit.drive:
        paint_drive(canvas, cells["drive"], unit.drive, not unit.dazed)
    if unit.sanity:
        label, color = ("MAD", MADNESS) if unit.presence.state == "insane" else ("SP", lent.SP_COLOR)
        paint_meter(canvas, cells["sp"], label, unit.sanity.sp, unit.sanity.maximum, color)
    if unit.morale:
        lent.paint_morale(canvas, cells["morale"], unit, round_number)


def paint_brief(canvas: Canvas, row: FRect, unit: RowsUnit, mp_cost: int, round_number: int) -> None:
    """Half a line, in a large party. Drive and the borrowed bars are thin, and have no numbers."""
    health, reserves, left, right = unit.health, unit.reserves, row.x + 44, row.right - 5
    life, magic = FRect(left, row.y + 19, right - left - 54, 8), FRect(right - 50, row.y + 19, 50, 8)
    canvas.text(str(health.hp), life.right, row.y + 11, 14, ALARM if unit.dazed else HP, "display", 1, 34)
    bar(canvas, life, health.hp, health.maximum, HP)
    canvas.text("MP", magic.x + 2, row.y + 11, 12, SP, "display")
    canvas.text(str(reserves.mp), right, row.y + 11, 14, TEXT, "medium", 1, 28)
    bar(canvas, magic, reserves.mp, unit.kit.max_mp, SP, min(mp_cost, reserves.mp))
    canvas.icon("luck", magic.x + 7, row.y + 33, 10, ALLY)
    canvas.text(f"{reserves.lp} LP", right, row.y + 33, 12, DIM, align=1, room=36)
    gauges = [Gauge(paint_gauge, (unit.drive.value, unit.drive.maximum))] if unit.drive else []
    gauges += lent.gauges(unit)
    for number, gauge in enumerate(gauges):
        pitch = (life.width + 4) / len(gauges)
        gauge.paint(canvas, FRect(left + number * pitch, row.y + 30, pitch - 4, 6), *gauge.values)


def _cells(row: FRect, unit: RowsUnit) -> dict[str, FRect]:
    """Borrowed bars make the others narrower."""
    shares = {"hp": 108, "mp": 80, "drive": 112}
    if unit.sanity or unit.morale:
        shares = {
            "hp": 56,
            "sp": 52 if unit.sanity else 0,
            "mp": 44,
            "drive": 54,
            "morale": 86 if unit.morale else 0,
        }
    shown = {name: share for name, share in shares.items() if share}
    gap = 10 if len(shown) < 5 else 7
    scale = (row.width - 138 - gap * (len(shown) - 1)) / sum(shown.values())
    cells, x = {}, row.x + 132
    for name, share in shown.items():
        cells[name] = FRect(x, row.y, round(share * scale), 0)
        x += cells[name].width + gap
    return cells
