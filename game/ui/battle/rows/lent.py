"""Borrowed Morale and Sanity in a row battle: on a plate, and in a line of the party."""

from collections.abc import Iterator

from pygame import FRect

from game.ui.battle.mechanics.morale import paint_track
from game.ui.battle.stage.actors import Badge, Gauge
from game.ui.battle.stage.words import signed
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import DAMAGE, DIM, GOLD, MADNESS, TEXT
from game.ui.kit.widgets import bar
from systems.mechanics import morale
from systems.rows.state import RowsUnit

# Blue is MP's here.
SP_COLOR = DAMAGE["white"]
_INSANE = "Insane\nAttacks friend or foe at random, until allies' White damage has filled its SP."


def thresholds(unit: RowsUnit) -> tuple[int, ...]:
    return tuple(sorted({ability.threshold for ability in unit.kit.abilities if ability.threshold}))


def way_in(unit: RowsUnit, round_number: int) -> morale.Way | None:
    """How it could use a Finisher now."""
    if unit.morale is None or unit.presence.state != "ok" or morale.is_banned(unit.morale, round_number):
        return None
    return morale.way_in(unit.morale, thresholds(unit)[0])


def badges(unit: RowsUnit, round_number: int) -> Iterator[Badge]:
    if unit.presence.state == "insane":
        yield Badge("madness", "", MADNESS, _INSANE)
    if way := way_in(unit, round_number):
        yield Badge("finisher", "", GOLD, f"Finisher\nIt may use one as its Action, {morale.WAYS[way]}.")


def gauges(unit: RowsUnit) -> Iterator[Gauge]:
    if unit.sanity:
        yield Gauge(bar, (unit.sanity.sp, unit.sanity.maximum, SP_COLOR))
    if unit.morale:
        yield Gauge(paint_track, (unit.morale.value, thresholds(unit)))


def paint_morale(canvas: Canvas, cell: FRect, unit: RowsUnit, round_number: int) -> None:
    value = unit.morale.value if unit.morale else 0
    label, color = ("FINISHER", GOLD) if way_in(unit, round_number) else ("MORALE", DIM)
    used = canvas.text(signed(value), cell.right, cell.y + 13, 14, TEXT, "medium", 1)
    canvas.text(label, cell.x, cell.y + 13, 12, color, "display", room=cell.width - used - 2)
    paint_track(canvas, FRect(cell.x, cell.y + 23, cell.width, 9), value, thresholds(unit))
