"""The dice tray: the d20 and the d10, each beside what its faces mean."""

from collections.abc import Sequence
from typing import NamedTuple

from pygame import FRect

from game.ui.battle.shared.dice import (
    TUMBLE_TIME,
    Band,
    Reading,
    hit_or_miss,
    paint_bands,
    paint_die,
    read_faces,
)
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import ALARM, DIM, EDGE, GOLD, INK, SP
from systems.core.arithmetic import total
from systems.highroll.calculations import ACCURACY_DIE, DAMAGE_DIE, GRADES, Blow, Grade

_GRADE_COLORS = {"fumble": ALARM, "normal": SP, "critical": GOLD}
DIE_SIZE = 72


class Throw(NamedTuple):
    """A die in the tray. With no `reading` it is not needed, and `why` says so."""

    reading: Reading | None = None
    why: str = ""
    face: int | None = None
    time: float = 0


IDLE = Throw(why="At or under 10 hits"), Throw(why="1 fumbles, and 10 is critical")


def accuracy_reading(blow: Blow) -> Reading:
    return hit_or_miss(blow.ability.name, blow.target.name, ACCURACY_DIE, total(blow.accuracy() or ()))


def grade_bands(grades: Sequence[Grade], amounts: Sequence[int]) -> tuple[Band, ...]:
    """From the grade of each face of the d10, and the damage of each grade if that is known."""

    def meaning(face: int) -> tuple[str, str]:
        words = (grade := grades[face - 1]).title()
        if amounts:
            amount = amounts[GRADES.index(grade)]
            words += f" +{-amount}" if amount < 0 else f" {amount}"
        return words, _GRADE_COLORS[grade]

    return read_faces("", DAMAGE_DIE, meaning).bands


def damage_reading(blow: Blow) -> Reading:
    bands = grade_bands(blow.grades(), [blow.damage(grade)[0] for grade in GRADES])
    return Reading(f"the damage of {blow.ability.name}", bands)


def throws(blow: Blow) -> tuple[Throw, Throw]:
    if not blow.ability.dice:
        return Throw(why="No roll: it cannot miss"), Throw(
            why="No roll: normal damage" if blow.harms else "No roll"
        )
    damage = Throw(damage_reading(blow)) if blow.harms else Throw(why="No roll: it does no damage")
    return Throw(accuracy_reading(blow)), damage


def paint_tray(canvas: Canvas, rect: FRect, dice: tuple[Throw, Throw], time: float) -> None:
    half = rect.width / 2 - 5
    for number, (throw, sides) in enumerate(zip(dice, (ACCURACY_DIE, DAMAGE_DIE), strict=True)):
        cell, since = FRect(rect.x + number * (half + 10), rect.y, half, rect.height), time - throw.time
        landed = throw.face if since >= TUMBLE_TIME else None
        canvas.stamp(_paint_cell, cell, ("ACCURACY", "DAMAGE")[number], throw.reading, throw.why, landed)
        band = throw.reading.band(landed) if throw.reading and landed else None
        color = band.color if band else DIM if throw.reading else EDGE
        at = cell.x + 46, cell.centery
        if band:
            canvas.glow(*at, 52, color, 0.45)
        if throw.face is None:
            paint_die(canvas, at, DIE_SIZE, sides, f"d{sides}", color)
        else:
            paint_die(canvas, at, DIE_SIZE, sides, str(throw.face), color, since)


def _paint_cell(
    canvas: Canvas, rect: FRect, title: str, reading: Reading | None, why: str, face: int | None
) -> None:
    canvas.box(rect, INK, EDGE, 8, opacity=0.86)
    x = rect.x + 92
    canvas.text(title, x + 1, rect.y + 15, 13, DIM, "display")
    if reading:
        paint_bands(canvas, FRect(x, rect.y + 28, rect.right - x - 8, 42), reading.bands, face)
    else:
        canvas.text(why, x + 1, rect.y + 46, 16, DIM, room=rect.right - x - 10)
