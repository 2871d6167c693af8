"""Stages the big events: the light sinks round one unit, and its look plays behind it and over it.

The light only ever dims, and by degrees, so nothing flashes. With reduced motion none of this shows.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from pygame import FRect

from game.ui.battle.shared.looks import looks
from game.ui.battle.shared.motion import is_calm
from game.ui.battle.shared.particles import Spot, paint_layers
from game.ui.kit.canvas import Canvas, Point
from game.ui.kit.figures import Pose
from game.ui.kit.palette import INK, TEXT, mix

CUT_IN_TIME, BLOW_TIME = 1.25, 0.7
# The share of a change of form for which the old one is still there.
TURNING_POINT = 0.42
_FADE_TIME, _SHADES, _BAR = 0.2, 6, 22
# The looks are laid out for a figure this tall. They grow with a larger one, but only so far.
_FIGURE, _LARGEST = 158, 1.15


class Staged(NamedTuple):
    time: float
    unit: str
    heading: str = ""
    name: str = ""
    lasts: float = CUT_IN_TIME
    # A row of assets/effects/events.toml.
    kind: str = "overdrive"
    # The figure that a change of form leaves behind.
    was: str = ""
    # Seconds for which the light stays down after it, for what it leads to.
    lingers: float = 0

    def blow(self, time: float, target: str, lasts: float = BLOW_TIME) -> "Staged":
        """What an Overdrive or a Finisher stages as it lands."""
        return Staged(time, target, lasts=lasts, kind=f"{self.kind}-blow")


# A unit's feet, its height, and the way that it faces.
Stand = Callable[[str], tuple[Point, float, str]]


def with_staged(events: Iterable[Staged], new: Staged) -> list[Staged]:
    """Less those that are over, and any that a rewind has left in the future."""
    return [*(old for old in events if old.time <= new.time < old.time + old.lasts + 1 and old != new), new]


def under_way(events: Iterable[Staged], time: float) -> Iterator[tuple[Staged, float]]:
    """Each with how far it has got, from 0 to 1."""
    for event in events:
        if 0 <= (share := (time - event.time) / event.lasts) < 1:
            yield event, share


def paint_light(canvas: Canvas, area: FRect, events: Sequence[Staged], time: float, stand: Stand) -> None:
    """Over the scenery, and under the figures."""
    # Seconds from the nearer end of each. They are summed, so that the light stays down from one to the next.
    inside = {
        event: min(time - event.time, event.time + event.lasts + event.lingers - time) for event in events
    }
    if not (lit := [event for event in events if inside[event] > 0]) or is_calm():
        return
    depth, look = min(1, sum(inside[event] for event in lit) / _FADE_TIME), looks("events")[lit[0].kind]
    canvas.shade(area, mix("#ffffff", look.shade, round(depth * _SHADES) / _SHADES))
    for event, share in under_way(lit[-3:], time):
        paint_layers(canvas, looks("events")[event.kind].under, share, _spot(event, stand))
    if look.bars:
        for y in (area.y, area.bottom - _BAR * depth):
            canvas.fill(FRect(area.x, y, area.width, _BAR * depth), INK)


def paint_staged(canvas: Canvas, events: Iterable[Staged], time: float, stand: Stand) -> None:
    """Over the figures."""
    for event, share in () if is_calm() else under_way(events, time):
        if event.was:
            _paint_husk(canvas, event, share, stand)
        paint_layers(canvas, looks("events")[event.kind].over, share, _spot(event, stand))


def _paint_husk(canvas: Canvas, event: Staged, share: float, stand: Stand) -> None:
    """The old form fills with light, and lifts away from the new."""
    (x, y), height, facing = stand(event.unit)
    past = (share - TURNING_POINT) / 0.25
    if past < 1:
        opacity = share / TURNING_POINT if past < 0 else 1 - past
        canvas.figure(event.was, x, y - max(0, past) * height / 5, height, Pose(facing, paint=TEXT), opacity)


def _spot(event: Staged, stand: Stand) -> Spot:
    feet, height, facing = stand(event.unit)
    scale = min(_LARGEST, height / _FIGURE)
    return Spot(feet, looks("events")[event.kind].color, scale, (-1 if facing == "left" else 1, 0))
