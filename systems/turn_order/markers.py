"""Whose turn it is and how that changes, the same way on a list of markers and on the clock.

A change is first worked out as an event, which `follow` then applies. The rules, a preview on a copy and
the window's own copy all go through it.
"""

from collections.abc import Iterable
from copy import copy
from typing import NamedTuple

from components.turn_order import Markers
from systems.core.events import Event
from systems.core.world import World
from systems.turn_order import clock, events
from systems.turn_order.events import Cause, MarkerOrder

# One place on a list is this share of Base AV on the clock.
PERCENT_A_PLACE = 10


class Slot(NamedTuple):
    """A turn to come, or with no unit the start of a round. `av` is None off the clock."""

    unit: str | None
    round: int
    av: int | None


def is_timed(markers: Markers) -> bool:
    return markers.method == "action-value"


def next_up(markers: Markers) -> str | None:
    """The top marker that has a turn left, so that no move doubles or drops one. None ends the round."""
    for unit in markers.order:
        if unit not in markers.done:
            return unit
    return None


def begin_round(markers: Markers) -> None:
    markers.now = markers.round * clock.ROUND
    markers.round, markers.history, markers.done = markers.round + 1, (*markers.history, ()), ()
    markers.acting = None
    if markers.waits:
        clock.settle(markers, markers.waits)


def open_turn(markers: Markers, unit: str) -> None:
    markers.acting = unit
    if markers.waits:
        clock.open_turn(markers)


def record_turn(markers: Markers, unit: str) -> None:
    markers.history = (*markers.history[:-1], (*markers.history[-1], unit))


def close_turn(markers: Markers, unit: str) -> None:
    if is_timed(markers):
        clock.re_enter(markers)
    else:
        markers.done += (unit,)
    markers.acting = None


def remove(markers: Markers, unit: str) -> None:
    markers.order = tuple(other for other in markers.order if other != unit)
    markers.waits = tuple(wait for wait in markers.waits if wait.unit != unit)


def shifted(order: MarkerOrder, unit: str, places: int) -> MarkerOrder:
    others = [other for other in order if other != unit]
    others.insert(max(0, order.index(unit) + places), unit)
    return tuple(others)


def in_moving_order(order: MarkerOrder, units: Iterable[str], places: int) -> list[str]:
    """Quicken from the top of the list down, and Slow from the bottom up."""
    return sorted((unit for unit in units if unit in order), key=order.index, reverse=places > 0)


def shifting(markers: Markers, unit: str, percent: int, cause: Cause | None = None) -> Event | None:
    """Sooner if `percent` is negative, else later. None if that changes nothing."""
    if not percent or unit not in markers.order:
        return None
    if wait := clock.wait_of(markers, unit):
        return clock.shifting(markers, wait, percent, cause or ("advance" if percent < 0 else "delay"))
    places = max(1, abs(percent) // PERCENT_A_PLACE)
    before, after = markers.order, shifted(markers.order, unit, places if percent > 0 else -places)
    return (
        events.MarkerMoved(unit, after.index(unit) - before.index(unit), after) if after != before else None
    )


def moving(markers: Markers, unit: str, places: int) -> Event | None:
    return shifting(markers, unit, places * PERCENT_A_PLACE)


def going_last(markers: Markers, unit: str) -> Event | None:
    """The acting unit puts its turn off until the end of the round."""
    if is_timed(markers):
        left = markers.round * clock.ROUND - markers.now
        return events.WaitChanged(unit, "reposition", left, left)
    return moving(markers, unit, len(markers.order))


def follow(markers: Markers, event: Event | None) -> None:
    match event:
        case events.WaitChanged() | events.SpeedChanged():
            clock.follow(markers, event)
        case events.MarkerMoved() | events.MarkersArranged():
            markers.order = event.order
        case events.ClockSet():
            clock.settle(markers, event.waits)
        case events.Joined() if event.wait:
            clock.put(markers, event.wait)
        case events.Joined():
            markers.order += (event.unit,)
        case events.RoundBegan():
            begin_round(markers)
        case events.TurnOpened():
            open_turn(markers, event.unit)
        case events.TurnClosed():
            close_turn(markers, event.unit)


def happen(world: World, markers: Markers, event: Event | None) -> None:
    if event:
        follow(markers, event)
        world.emit(event)


def upcoming(markers: Markers, turns: int) -> list[Slot]:
    """The turn under way and those after it, if nothing changes, with the rounds that start between them."""
    ahead, slots, timed = copy(markers), [], is_timed(markers)
    while turns > 0 and ahead.order:
        if unit := ahead.acting or next_up(ahead):
            if not ahead.acting:
                open_turn(ahead, unit)
            slots.append(Slot(unit, ahead.round, ahead.now - markers.now if timed else None))
            close_turn(ahead, unit)
            turns -= 1
        else:
            ahead.history = ()
            begin_round(ahead)
            slots.append(Slot(None, ahead.round, ahead.now - markers.now if timed else None))
    return slots
