"""The bars of a line of the party."""

from pygame import FRect

from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import ALARM, ALLY, DIM, GOLD, HP, SP
from game.ui.mechanics.drive import paint_drive
from game.ui.stage.panels import paint_meter
from systems.rows.field import Combatant


def fingerprint(unit: Combatant) -> tuple[object, ...]:
    reserves = unit.reserves
    return (
        unit.id,
        unit.health.hp,
        reserves.mp,
        reserves.lp,
        sum(reserves.ammo),
        unit.drive and unit.drive.value,
    )


def paint_bars(canvas: Canvas, row: FRect, unit: Combatant, mp_cost: int) -> None:
    x, top, kit = row.x + 44, row.y + 13, unit.kit
    canvas.icon("luck", x + 6, top + 16, 12, ALLY)
    canvas.text(f"{unit.reserves.lp} LP", x + 15, top + 16, 13, DIM, room=36)
    if any(weapon.ammo for weapon in kit.weapons):
        rounds = sum(unit.reserves.ammo)
        canvas.icon("gun", x + 58, top + 16, 12, GOLD if rounds else ALARM)
        canvas.text(str(rounds), x + 66, top + 16, 13, DIM if rounds else ALARM, room=20)
    label, color = ("DAZED", ALARM) if unit.dazed else ("HP", HP)
    paint_meter(canvas, FRect(row.x + 132, row.y, 108, 0), label, unit.health.hp, unit.health.maximum, color)
    paint_meter(canvas, FRect(row.x + 250, row.y, 80, 0), "MP", unit.reserves.mp, kit.max_mp, SP, mp_cost)
    if unit.drive:
        paint_drive(canvas, FRect(row.x + 340, row.y, row.width - 346, 0), unit.drive)
