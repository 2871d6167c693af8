"""The Morale track: from desperation at −100 to triumph at 100."""

from collections.abc import Iterator

from pygame import FRect

from game.mechanics.morale.zobo import finisher_way
from game.ui.battle.mechanics.widget import Badge, Callout, Meter, Moment, Widget
from game.ui.battle.shared.numbers import signed
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import DIM, GOLD, INK, MADNESS, TEXT, mix
from systems.core.events import Event
from systems.core.units import NamedUnit
from systems.mechanics import morale
from systems.rows.state import RowsUnit
from systems.turn_order.events import TurnClosed
from systems.zobo.board import GridUnit
from systems.zobo.legality import lent
from systems.zobo.readiness import barred

TRIUMPH, DESPERATION = GOLD, MADNESS
FINISHER_TIME = 1.7
_TROUGH = "#070910"


def paint_track(canvas: Canvas, rect: FRect, value: int, thresholds: tuple[int, ...]) -> None:
    """Filled from the middle. Beyond the nearer threshold the trough is tinted."""
    scale = rect.width / 2 / morale.LIMIT
    canvas.fill(rect, _TROUGH)
    for mark in thresholds[:1]:
        width = (morale.LIMIT - mark) * scale
        canvas.fill(FRect(rect.x, rect.y, width, rect.height), mix(DESPERATION, INK, 0.68))
        canvas.fill(FRect(rect.right - width, rect.y, width, rect.height), mix(TRIUMPH, INK, 0.68))
    filled = FRect(rect.centerx + min(0, value) * scale, rect.y, abs(value) * scale, rect.height)
    canvas.fill(filled, TRIUMPH if value > 0 else DESPERATION)
    for mark in (*thresholds, *(-mark for mark in thresholds)):
        canvas.fill(FRect(rect.centerx + mark * scale - 1, rect.y, 2, rect.height), TEXT)
    canvas.fill(FRect(rect.centerx - 0.5, rect.y, 1, rect.height), DIM)


def _thresholds(unit: NamedUnit) -> tuple[int, ...]:
    """Of its borrowed Finishers. The Finisher rules paint their own track."""
    if isinstance(unit, GridUnit | RowsUnit):
        abilities = unit.sheet.abilities if isinstance(unit, GridUnit) else unit.kit.abilities
        return tuple(sorted({ability.threshold for ability in abilities if ability.threshold}))
    return ()


def _way_in(unit: NamedUnit, round_number: int) -> str | None:
    """How it could use a borrowed Finisher now."""
    if isinstance(unit, GridUnit):
        return finisher_way(unit, round_number)
    if unit.morale is None or unit.presence.state != "ok" or morale.is_banned(unit.morale, round_number):
        return None
    return next((morale.way_in(unit.morale, threshold) for threshold in _thresholds(unit)), None)


class MoraleWidget(Widget):
    durations = (
        (morale.FinisherCalled, FINISHER_TIME),
        (morale.AnswerEarned, 0.55),
        (morale.MoraleChanged, 0.22),
    )
    instant = (morale.MoraleChanged, morale.AnswerEarned)

    def meters(self, unit: NamedUnit, round_number: int) -> Iterator[Meter]:
        if unit.morale and (thresholds := _thresholds(unit)):
            value, way = unit.morale.value, _way_in(unit, round_number)
            label, values = "Finisher" if way else "Morale", (value, thresholds)
            color = DESPERATION if way == "desperation" else TRIUMPH if way else DIM
            icon = label.lower()
            yield Meter(label, signed(value), None, color, paint_track, values, icon, bool(way), False)

    def badges(self, unit: NamedUnit, round_number: int) -> Iterator[Badge]:
        if isinstance(unit, RowsUnit) and (way := _way_in(unit, round_number)):
            yield Badge("finisher", "", GOLD, f"Finisher\nIt may use one as its Action, {morale.WAYS[way]}.")

    def describe(self, unit: NamedUnit, round_number: int) -> Iterator[tuple[str, str]]:
        for meter in self.meters(unit, round_number):
            if isinstance(unit, GridUnit) and (finisher := lent(unit.sheet, "finisher")):
                state = dict(barred(unit, round_number)).get(finisher.id, "ready")
                yield "Morale", f"{meter.value}. {finisher.name}: {state}"
            else:
                yield "Morale", meter.value

    def follow(self, event: Event, unit: NamedUnit, moment: Moment) -> Callout | None:
        match event:
            case morale.MoraleChanged() if unit.morale:
                unit.morale.value = event.morale
                color = TRIUMPH if event.change > 0 else DESPERATION
                return Callout(f"{signed(event.change)} {event.label}", color, "morale", is_minor=True)
            case morale.AnswerEarned() if unit.morale:
                unit.morale.may_answer = True
                return Callout("May answer", GOLD, "finisher")
            case morale.FinisherCalled() if unit.morale and _thresholds(unit):
                unit.morale.fired_in = moment.round
            case TurnClosed():
                morale.lapse(unit)
        return None
