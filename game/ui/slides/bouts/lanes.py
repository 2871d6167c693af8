"""Action Value as a race: a lane a unit, with a mark at the time of each of its turns."""

from collections.abc import Iterator, Sequence
from copy import copy
from typing import NamedTuple

from pygame import FRect

from components.turn_order import Markers
from components.units import Identity
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import ALARM, ALLY, DIM, EDGE, GOLD, INK, TEXT, mix, side_color
from game.ui.kit.units import paint_face
from game.ui.slides.bouts.causes import Cause, wide
from game.ui.slides.bouts.chips import paint_title
from game.ui.slides.bouts.moment import Moment
from game.ui.slides.marks import paint_block_arrow
from systems.core.events import Event, Fell
from systems.turn_order import events, markers
from systems.turn_order.clock import ROUND, av_of, wait_of

MOST_LANES, _SPAN, _HEAD, _PITCH = 6, 2 * ROUND, 36, 48
WIDTH, _LEFT, _RIGHT = 1100, 480, 1056


class Lane(NamedTuple):
    who: Identity
    speed: int
    base_av: int
    # The times of its turns, counted from the start of the fight.
    taken: tuple[int, ...]
    coming: tuple[int, ...]
    is_acting: bool
    is_named: bool
    has_fallen: bool
    # Where its next turn was, before the event moved it.
    moved_from: int | None


class LaneRace(NamedTuple):
    lanes: tuple[Lane, ...]
    start: int
    before: int
    now: int

    def time(self, share: float) -> float:
        return self.before + (self.now - self.before) * share

    def x(self, time: float) -> float:
        return _LEFT + (time - self.start) * (_RIGHT - _LEFT) / _SPAN


def _coming(clock: Markers, unit: str) -> tuple[int, ...]:
    """If nothing changes. There is at least one."""
    wait = wait_of(clock, unit)
    assert wait is not None
    due = clock.now + av_of(clock, wait)
    return tuple(range(due, due + _SPAN + 1, wait.base_av))


def _clocks(moment: Moment, position: int) -> Iterator[tuple[Event, Markers]]:
    """Each event up to a position, with the clock as it leaves it. The clock is changed in place."""
    clock, known = Markers("action-value"), moment.branch.marks[moment.mark].events
    for number, event in enumerate(moment.events[:position], 1):
        if isinstance(event, events.TurnOpened):
            # Whoever is passed over has left the clock, as a Dazed foe does.
            for unit in clock.order[: clock.order.index(event.unit)]:
                markers.remove(clock, unit)
        markers.follow(clock, event)
        if isinstance(event, Fell):
            markers.remove(clock, event.unit)
        if number == known:
            clock = copy(moment.state.markers)
        yield event, clock


def race_cause(moment: Moment) -> list[Cause]:
    """None off the clock. Of a crowd, it shows those who are named and then those who are due first."""
    first = moment.next(events.ClockSet)
    position, event = moment.position or (first.position if first else 0), moment.event
    if not markers.is_timed(moment.state.markers):
        return []
    clock = earlier = Markers("action-value")
    taken: dict[str, list[int]] = {}
    before = 0
    for number, (each, clock) in enumerate(_clocks(moment, position), 1):
        if isinstance(each, events.TurnOpened):
            taken.setdefault(each.unit, []).append(clock.now)
        elif isinstance(each, events.WaitChanged) and each.cause == "reposition":
            # The turn is put off, and so has not been taken.
            taken[each.unit].pop()
        if number == position - 1:
            earlier = copy(clock)
        if number <= moment.start:
            before = clock.now
    moved = event.unit if isinstance(event, events.WaitChanged | events.SpeedChanged) else None
    was = _coming(earlier, moved)[0] if moved else None
    if isinstance(event, events.WaitChanged) and event.cause == "reposition":
        was = clock.now
    fallen = wait_of(earlier, event.unit) if isinstance(event, Fell) else None
    waits = [*([fallen] if fallen else ()), *clock.waits]
    named = {w.unit for w in waits if moment.points_at(w.unit) or moment.mentions(moment.who(w.unit).name)}
    shown = sorted(waits, key=lambda wait: (wait.unit != moved, wait.unit not in named))[:MOST_LANES]
    lanes = tuple(
        Lane(
            moment.who(wait.unit),
            wait.speed,
            wait.base_av,
            tuple(taken.get(wait.unit, ())),
            _coming(earlier if wait is fallen else clock, wait.unit),
            is_acting=wait.unit == clock.acting and event is not None,
            is_named=wait.unit in named and len(named) < len(waits),
            has_fallen=wait is fallen,
            moved_from=was if wait.unit == moved else None,
        )
        for wait in sorted(shown, key=lambda wait: wait.rank)
    )
    looks_back = event is None or isinstance(event, events.RoundBegan)
    start = ROUND * max(0, clock.round - 1 - looks_back)
    race = LaneRace(lanes, start, max(start, before), clock.now)
    return [wide("order", _HEAD + 6 + _PITCH * len(lanes), _paint, race, position, WIDTH)] if lanes else []


def _paint(canvas: Canvas, race: LaneRace, share: float) -> None:
    bottom, now, x_of = canvas.rect.bottom - 6, race.time(share), race.x
    canvas.text("Speed", 232, 20, 20, DIM, "medium", 0.5)
    canvas.text("Base AV", 306, 20, 20, GOLD, "medium", 0.5)
    canvas.text("Wait", 408, 20, 20, DIM, "medium", 0.5)
    canvas.fill(FRect(_LEFT, _HEAD, x_of(now) - _LEFT, bottom - _HEAD), mix(GOLD, INK, 0.84))
    for time in range(race.start, race.start + _SPAN + 1, ROUND):
        canvas.fill(FRect(x_of(time) - 1, 8, 2, bottom - 8), DIM)
        if time < race.start + _SPAN:
            canvas.text(f"Round {time // ROUND + 1}", x_of(time + ROUND / 2), 20, 24, TEXT, "medium", 0.5)
    canvas.fill(FRect(x_of(now) - 2, _HEAD - 4, 4, bottom - _HEAD + 4), GOLD)
    for number, lane in enumerate(race.lanes):
        _paint_lane(canvas, race, lane, _HEAD + _PITCH * (number + 0.5), share)


def _paint_lane(canvas: Canvas, race: LaneRace, lane: Lane, y: float, share: float) -> None:
    color, due, now = side_color(lane.who.side), lane.coming[0], race.time(share)
    shift = 0 if lane.moved_from is None else due - lane.moved_from
    if lane.is_named:
        canvas.box(FRect(6, y - _PITCH / 2, WIDTH - 12, _PITCH), TEXT, radius=6, opacity=0.13)
    paint_face(canvas, lane.who, FRect(14, y - 21, 42, 42), color)
    paint_title(canvas, lane.who.name, 66, y, 26, color, 136)
    canvas.text(str(lane.speed), 232, y, 26, TEXT, "display", 0.5, 60)
    canvas.text(str(lane.base_av), 306, y, 30, GOLD, "display", 0.5, 70)
    canvas.fill(FRect(_LEFT, y - 1.5, _RIGHT - _LEFT, 3), EDGE)
    coming = [round(time - shift * (1 - share)) for time in lane.coming]
    wait, tint = str(next((time for time in lane.taken if time > now), coming[0]) - round(now)), TEXT
    if shift and share:
        wait, tint = f"{due - shift - race.now}→{wait}", ALARM if shift > 0 else ALLY
        _paint_move(canvas, [min(race.x(time), _RIGHT + 10) for time in (due - shift, coming[0])], y, shift)
    elif lane.has_fallen and share:
        wait, tint = "falls", ALARM
    elif lane.is_acting and share == 1:
        wait, tint = "acts", GOLD
    canvas.text(wait, 408, y, 28, tint, "medium", 0.5, 120)
    for place, time in enumerate((*lane.taken, *coming)):
        if race.start < time <= race.start + _SPAN + 4:
            is_past = place < len(lane.taken) and time <= now
            is_now = is_past and lane.is_acting and place == len(lane.taken) - 1
            edge = TEXT if is_now or (shift and place == len(lane.taken)) else color
            mark = FRect(0, 0, 56, 34).move_to(center=(race.x(time), y))
            if lane.has_fallen and share and not is_past:
                canvas.box(mark, INK, ALARM, 8, 2.5, dashed=True)
                canvas.icon("close", *mark.center, 26, ALARM)
                continue
            canvas.box(mark, GOLD if is_now else color if is_past else INK, edge, 8, 2.5)
            canvas.text(str(time), *mark.center, 24, INK if is_past else TEXT, "display", 0.5, 50)


def _paint_move(canvas: Canvas, ends: Sequence[float], y: float, shift: int) -> None:
    """A dashed mark where the turn was, and an arrow to where it is."""
    (was, now), color, way = ends, ALARM if shift > 0 else ALLY, 1 if shift > 0 else -1
    canvas.box(FRect(was - 28, y - 17, 56, 34), "none", color, 8, 2.5, dashed=True)
    tip = now - 32 * way
    tail = tip - way * max(14, abs(tip - was) if (tip - was) * way > 0 else 0)
    paint_block_arrow(canvas, (tail, y), (tip, y), color, 6)
