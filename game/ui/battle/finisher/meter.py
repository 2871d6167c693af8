"""The Morale meter: from desperation at −100 to triumph at 100, with a fighter's thresholds marked."""

from typing import NamedTuple

from pygame import FRect

from components.units import Identity
from game.ui.battle.mechanics.morale import DESPERATION, TRIUMPH, paint_track
from game.ui.battle.shared.numbers import signed
from game.ui.kit import raster
from game.ui.kit.canvas import Canvas
from game.ui.kit.fonts import Face
from game.ui.kit.palette import ALARM, DIM, EDGE, FAINT, INK, TEXT, side_color
from game.ui.kit.units import paint_face, paint_name
from game.ui.kit.widgets import pill
from systems.finisher import attacks
from systems.finisher.state import FinisherUnit
from systems.mechanics.morale import LIMIT, is_banned, way_in

_READY = {
    "triumph": "FINISHER: TRIUMPH",
    "desperation": "FINISHER: DESPERATION",
    "answer": "FINISHER: ANSWER",
}


class Standing(NamedTuple):
    """How near a fighter is to a Finisher."""

    thresholds: tuple[int, ...]
    words: str
    color: str
    ready: bool = False


def standing_of(unit: FinisherUnit, round_number: int) -> Standing:
    finishers = [attack for attack in unit.sheet.attacks if attack.tier == "finisher"]
    marks = tuple(sorted({attacks.threshold(attack, unit.house) for attack in finishers}))
    if not marks:
        return Standing(marks, "No Finisher", FAINT)
    if is_banned(unit.morale, round_number):
        return Standing(marks, "Not two rounds running", DIM)
    ways = [
        (way_in(unit.morale, attacks.threshold(a, unit.house)), attacks.mana(a, unit.house))
        for a in finishers
    ]
    for way, cost in sorted((pair for pair in ways if pair[0]), key=lambda pair: pair[1]):
        if cost > unit.mana.value:
            return Standing(marks, f"Finisher needs {cost} Mana", ALARM)
        return Standing(marks, _READY[way or ""], DESPERATION if way == "desperation" else TRIUMPH, True)
    return Standing(marks, f"Finisher in {marks[0] - abs(unit.morale.value)} more", DIM)


def paint_meter(
    canvas: Canvas, rect: FRect, who: Identity, value: int, swing: int, standing: Standing
) -> None:
    """`swing` is what a hit would add."""
    canvas.box(rect, INK, standing.color if standing.ready else EDGE, 8, 1 + standing.ready, 0.88)
    color = side_color(who.side)
    paint_face(canvas, who, FRect(rect.x + 9, rect.y + 9, 44, 44), color)
    canvas.text("MORALE", rect.x + 31, rect.bottom - 13, 12, DIM, "display", 0.5)
    track = FRect(rect.x + 72, rect.y + 35, rect.width - 88, 16)
    face: Face = "display" if standing.ready else "medium"
    used = canvas.text(standing.words, track.right, rect.y + 15, 14, standing.color, face, 1)
    paint_name(canvas, who.name, track.x, rect.y + 15, 15, color, track.width - used - 8)
    paint_track(canvas, track, value, standing.thresholds)

    def x_of(morale: int) -> float:
        return track.centerx + max(-LIMIT, min(LIMIT, morale)) * track.width / 2 / LIMIT

    y = track.bottom + 13
    for mark in standing.thresholds[:1]:
        for at, name, tint, align in ((-mark, "Desperation", DESPERATION, 0), (mark, "Triumph", TRIUMPH, 1)):
            canvas.text(f"{name} {signed(at)}", track.x + track.width * align, y, 13, tint, "medium", align)
    if swing:
        start, end = sorted((x_of(value), x_of(value + swing)))
        hatch = "".join(f"M{x} 16l6 -16" for x in range(-6, round(end - start), 5))
        canvas.shape(raster.stroke(hatch, TEXT, 1.3), FRect(start, track.y, max(1, end - start), 16))
        canvas.text(f"{signed(swing)} on a hit", track.centerx, y, 13, TEXT, "medium", 0.5)
    needle = max(track.x + 6, min(track.right - 6, x_of(value)))
    pill(canvas, signed(value), needle, track.centery, INK, TEXT, 14)
