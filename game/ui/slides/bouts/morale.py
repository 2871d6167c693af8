"""Morale drawn large, and the three ways into a Finisher."""

from collections.abc import Sequence
from typing import NamedTuple

from pygame import FRect

from components.units import Identity
from game.ui.battle.mechanics.morale import DESPERATION, TRIUMPH, paint_track
from game.ui.battle.shared.numbers import signed
from game.ui.kit import raster
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import ALARM, ALLY, DIM, INK, TEXT
from game.ui.slides.bouts.causes import Cause, wide
from game.ui.slides.bouts.chips import paint_cell, paint_who
from systems.mechanics.morale import LIMIT

_TRACK, _PITCH, _NOTE = FRect(240, 0, 670, 26), 74, 34


class Gauge(NamedTuple):
    who: Identity
    before: int
    value: int
    thresholds: tuple[int, ...]
    note: str = ""


def morale_cause(gauges: Sequence[Gauge], position: int) -> Cause:
    has_note = any(gauge.note for gauge in gauges)
    return wide(
        "bars", 10 + (_PITCH + _NOTE * has_note) * len(gauges), _paint_gauges, tuple(gauges), position
    )


def _x(morale: float) -> float:
    return _TRACK.centerx + morale * _TRACK.width / 2 / LIMIT


def _paint_gauges(canvas: Canvas, gauges: Sequence[Gauge], share: float) -> None:
    pitch = (canvas.rect.height - 10) / len(gauges)
    for number, (who, before, value, thresholds, note) in enumerate(gauges):
        top, now = 5 + pitch * number, round(before + (value - before) * share)
        paint_who(canvas, who, top + pitch / 2, 60, _TRACK.x - 24)
        track = _TRACK.move_to(y=top + pitch - 64)
        paint_track(canvas, track, now, thresholds)
        if now != before:
            _paint_swing(canvas, before, now, top + 20, note)
        elif note and value == before:
            canvas.text(note, track.centerx, top + 18, 28, ALARM, "medium", 0.5, track.width)
        marks = {0, *thresholds[:1], *(-mark for mark in thresholds[:1])}
        ends = {end for end in (-LIMIT, LIMIT) if all(abs(end - mark) > 20 for mark in marks)}
        for mark in marks | ends:
            color = DIM if mark in ends or not mark else TRIUMPH if mark > 0 else DESPERATION
            canvas.text(signed(mark), _x(mark), track.bottom + 20, 24, color, "display", 0.5)
        needle = FRect(0, 0, 78, 38).move_to(center=(_x(now), track.centery))
        canvas.box(needle, TEXT, INK, 8, 2)
        canvas.text(signed(now), *needle.center, 28, INK, "display", 0.5, 72)


def _paint_swing(canvas: Canvas, before: int, now: int, y: float, note: str) -> None:
    color, (left, right) = ALLY if now > before else ALARM, sorted((_x(before), _x(now)))
    width = right - left + 24
    tail, tip, back = (12, width - 12, -10) if now > before else (width - 12, 12, 10)
    path = f"M{tail:.1f} 12H{tip:.1f}m{back} -8l{-back} 8l{back} 8"
    canvas.shape(raster.stroke(path, color, 5), FRect(left - 12, y - 12, width, 24))
    spare = left - _TRACK.x, _TRACK.right - right
    x, align = (left - 18, 1) if spare[0] > spare[1] else (right + 18, 0)
    canvas.text(f"{note} {signed(now - before)}", x, y - 2, 28, color, "medium", align, max(*spare, 60) - 10)


class Ways(NamedTuple):
    # Empty while none has been taken.
    taken: str
    threshold: int | None


def ways_cause(ways: Ways, position: int) -> Cause:
    return wide("ways", 96, _paint_ways, ways, position)


def _paint_ways(canvas: Canvas, ways: Ways, share: float) -> None:
    """In the order of the track: desperation at its low end, and triumph at its high end."""
    mark = ways.threshold
    low, high = (f"Morale {signed(-mark)} or less", f"Morale {signed(mark)} or more") if mark else ("", "")
    each = (
        ("desperation", "falter", low or "Morale far below 0", DESPERATION),
        ("answer", "counter", "Survived a Finisher", ALLY),
        ("triumph", "crown", high or "Morale far above 0", TRIUMPH),
    )
    width = (canvas.rect.width - 14) / len(each)
    for number, (way, icon, words, color) in enumerate(each):
        cell, is_taken = FRect(10 + number * width, 8, width - 6, 80), way == ways.taken and share > 0
        paint_cell(canvas, cell, is_taken, color)
        is_bright = is_taken or not ways.taken
        canvas.icon(icon, cell.x + 38, cell.centery, 48, color if is_bright else DIM)
        canvas.text(way.title(), cell.x + 74, cell.y + 25, 34, color if is_bright else DIM, "medium")
        canvas.text(words, cell.x + 74, cell.y + 58, 24, TEXT if is_bright else DIM, room=cell.width - 82)
