"""The bars other than HP that a caption is about, each with how it has just changed."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from pygame import FRect

from components.units import Identity
from game.ui.battle.mechanics.table import meters_of
from game.ui.battle.mechanics.widget import Meter
from game.ui.battle.shared.numbers import signed
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import ALLY, DIM, GOLD, SP, TEXT, side_color
from game.ui.kit.units import paint_face
from game.ui.kit.widgets import bar
from game.ui.slides.slide import Panel
from game.ui.slides.stage.subject import StageSubject
from systems.core.events import BarsChanged, Event, GaugeChanged
from systems.mechanics.drive import DriveChanged
from systems.mechanics.morale import MoraleChanged
from systems.rows.events import ReserveChanged
from systems.rows.state import RowsUnit

_WIDTH, _LINE, _MOST = 760, 66, 3
# A meter's label changes as it fills or empties.
_RESTING = {"Overdrive": "Drive", "Finisher": "Morale", "Mad": "SP"}
# `point` calls every other bar "gauges", as a mod names it.
_BUILT_IN = "Drive", "Morale", "SP", "MP", "LP", "Ammo"


class BarLine(NamedTuple):
    who: Identity
    meter: Meter
    change: int


def _plain(label: str, value: int, most: int, color: str) -> Meter:
    return Meter(label, str(value), most, color, bar, (value, most, color))


def _meters(unit: Any, round_number: int) -> Iterator[tuple[str, Meter]]:
    for meter in meters_of(unit, round_number):
        yield _RESTING.get(meter.label, meter.label), meter
    if isinstance(unit, RowsUnit):
        kit, left = unit.kit, unit.reserves
        for meter in (
            _plain("MP", left.mp, kit.max_mp, SP),
            _plain("LP", left.lp, kit.max_lp, ALLY),
            _plain("Ammo", sum(left.ammo), sum(weapon.ammo or 0 for weapon in kit.weapons), GOLD),
        ):
            if meter.most:
                yield meter.label, meter


def _change(event: Event) -> tuple[tuple[str, str], int] | None:
    """Whose bar and which, and by how much."""
    match event:
        case DriveChanged():
            return (event.unit, "drive"), event.change
        case MoraleChanged():
            return (event.unit, "morale"), event.change
        case GaugeChanged():
            return (event.unit, event.gauge.label.lower()), event.change
        case ReserveChanged():
            return (event.unit, event.reserve), event.change
        case BarsChanged() if event.sp_change:
            return (event.unit, "sp"), event.sp_change
    return None


class BarsPanel:
    """For one caption: the bar that its event changes, and those that it points at."""

    def __init__(self, subject: StageSubject) -> None:
        self._subject, event = subject, subject.step.event
        self._changes = dict(filter(None, map(_change, subject.turn)))
        own = _change(event) if event else None
        units = subject.stage.units
        found = [
            (name, label.lower())
            for name in subject.units()
            for label, _ in _meters(units[name], 0)
            if subject.shows(label.lower() if label in _BUILT_IN else "gauges")
        ]
        # Of several units' bars: those that have just changed, those of whom it points at, or the user's.
        changed = [key for key in found if key in self._changes]
        is_default = subject.step.points == (getattr(event, "unit", None),)
        named = [key for key in found if subject.points_at(key[0]) and not (is_default and subject.use)]
        users = [key for key in found if subject.use and key[0] == subject.use.unit]
        shown = [own[0], *changed] if own else changed or named or users or found
        self._shown = list(dict.fromkeys(shown))[:_MOST]

    def panels(self) -> list[Panel]:
        subject, stage = self._subject, self._subject.stage
        lines = tuple(
            BarLine(
                stage.units[name].identity, meter, self._changes.get((name, kind), 0) * subject.has_landed
            )
            for name, kind in self._shown
            if name in stage.units
            for label, meter in _meters(stage.units[name], stage.markers.round)
            if label.lower() == kind
        )
        size = _WIDTH, len(self._shown) * _LINE + 8
        return [Panel("bars", size, partial(_paint, lines), lines)] if self._shown else []


def _paint(lines: Sequence[BarLine], canvas: Canvas) -> None:
    canvas.panel(canvas.rect)
    for number, (who, meter, change) in enumerate(lines):
        y, color = 4 + (number + 0.5) * _LINE, TEXT if meter.color == DIM else meter.color
        paint_face(canvas, who, FRect(14, y - 27, 54, 54), side_color(who.side))
        canvas.text(meter.label.upper(), 80, y, 28, color, "display", room=150)
        meter.paint(canvas, FRect(238, y - 16, 290, 32))
        numbers = f"{meter.value} / {meter.most}" if meter.most else meter.value
        canvas.text(numbers, 606, y, 34, TEXT, "display", 0.5, 136)
        if change:
            canvas.text(signed(change), _WIDTH - 12, y, 34, GOLD, "display", 1, 72)
