"""The Action Value clock as a lane for each unit, with an arrow for a turn that has moved."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from pygame import FRect
from pygame.math import lerp

from components.turn_order import Markers
from components.units import Identity
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import DIM, EDGE, GOLD, INK, PANEL, TEXT, side_color
from game.ui.kit.units import paint_face
from game.ui.kit.widgets import pill
from game.ui.slides.slide import Panel
from game.ui.slides.stage.marks import paint_arrow, paint_frame
from game.ui.slides.stage.subject import Subject
from systems.core.events import Fell
from systems.turn_order import markers as rules
from systems.turn_order.events import SpeedChanged, WaitChanged
from systems.turn_order.markers import Slot, upcoming

_WIDTH, _LANE, _HEAD, _NAMES, _MOST_LANES, _QUEUED = 900, 58, 42, 236, 6, 11
# How far ahead it looks, in AV: at least, and in turns at most.
_SPAN, _TURNS = 150, 60


class Lane(NamedTuple):
    who: Identity
    pace: str
    # How far off each of its turns is.
    turns: tuple[int, ...]
    is_acting: bool
    is_lit: bool
    # Where its next turn was before it moved.
    was: int | None


def _turns(markers: Markers, name: str) -> tuple[int, ...]:
    return tuple(slot.av or 0 for slot in upcoming(markers, _TURNS) if slot.unit == name)


def next_turn_before(subject: Subject, change: WaitChanged | SpeedChanged) -> int | None:
    """How far off the unit's next turn would be now, but for this change."""
    markers = Markers("action-value")
    for event in subject.past:
        if event is change:
            break
        rules.follow(markers, event)
        if isinstance(event, Fell):
            rules.remove(markers, event.unit)
    ahead = _turns(markers, change.unit)[markers.acting == change.unit :]
    return ahead[0] + markers.now - subject.stage.markers.now if ahead else None


class TimelinePanels:
    """For one caption."""

    def __init__(self, subject: Subject) -> None:
        self._subject = subject
        self._change = subject.event(WaitChanged) or subject.event(SpeedChanged)
        self._count = min(_MOST_LANES, len(subject.scene.fight.scenario.names))

    def lanes(self) -> Panel:
        subject, change, state = self._subject, self._change, self._subject.stage.markers
        moved = change.unit if change and subject.has_landed else None
        lit = {*subject.step.points, moved}
        waits = sorted(state.waits, key=lambda wait: (wait.unit not in lit, wait.due))[: self._count]
        lanes = tuple(
            Lane(
                subject.stage.units[wait.unit].identity,
                f"Base AV {wait.base_av}",
                _turns(state, wait.unit),
                state.acting == wait.unit,
                wait.unit in lit,
                next_turn_before(subject, change) if change and wait.unit == moved else None,
            )
            for wait in sorted(waits, key=lambda wait: wait.rank)
        )
        rounds = tuple(slot for slot in upcoming(state, _TURNS) if not slot.unit)
        values = lanes, rounds, subject.settled if moved else 1
        return Panel("order", (_WIDTH, _HEAD + self._count * _LANE + 6), partial(_paint, *values), values)

    def queue(self) -> Panel:
        """The same turns in one line, which also settles the ties."""
        stage = self._subject.stage
        slots = upcoming(stage.markers, _QUEUED)[:_QUEUED]
        queue = tuple((slot, stage.units[slot.unit].identity if slot.unit else None) for slot in slots)
        return Panel("queue", (_WIDTH, 116), partial(_paint_queue, queue), queue)


def _paint_queue(queue: Sequence[tuple[Slot, Identity | None]], canvas: Canvas) -> None:
    paint_frame(canvas, "Turns to come")
    pitch = (canvas.rect.width - 20) / _QUEUED
    for place, (slot, who) in enumerate(queue):
        face = FRect(10 + (place + 0.5) * pitch - 33, 42, 66, 66)
        if who:
            paint_face(canvas, who, face, side_color(who.side))
        else:
            pill(canvas, f"R{slot.round}", *face.center, GOLD, INK, 26, color=INK)


def _paint(lanes: Sequence[Lane], rounds: Sequence[Slot], share: float, canvas: Canvas) -> None:
    rect = canvas.rect
    paint_frame(canvas, "AV from now")
    nexts = (av for lane in lanes for av in (*lane.turns[: 1 + lane.is_acting], lane.was or 0))
    span, left = max([_SPAN, *nexts]), _NAMES + 36
    scale = (rect.width - left - 44) / span
    for slot in rounds:
        if slot.av is not None and slot.av <= span:
            x = left + slot.av * scale
            canvas.fill(FRect(x - 1, 30, 3, rect.height - 36), GOLD, 0.6)
            pill(canvas, f"R{slot.round}", x, 22, GOLD, INK, 21, color=INK)
    for number, lane in enumerate(lanes):
        y, color = _HEAD + (number + 0.5) * _LANE, side_color(lane.who.side)
        paint_face(canvas, lane.who, FRect(14, y - 25, 50, 50), GOLD if lane.is_lit else color)
        canvas.text(lane.who.name, 74, y - 13, 23, GOLD if lane.is_lit else TEXT, "medium", room=_NAMES - 80)
        canvas.text(lane.pace, 74, y + 13, 23, color, "display", room=_NAMES - 80)
        canvas.fill(FRect(left, y - 1, span * scale, 3), EDGE)
        _paint_turns(canvas, lane, FRect(left, y, span * scale, 0), scale, share)


def _paint_turns(canvas: Canvas, lane: Lane, track: FRect, scale: float, share: float) -> None:
    y, color, free = track.y, side_color(lane.who.side), 0.0
    for turn, av in enumerate(lane.turns):
        x, is_now = track.x + av * scale, lane.is_acting and not turn
        if x > track.right + 1:
            break
        if lane.was is not None and lane.was != av and turn == lane.is_acting:
            old, way = track.x + lane.was * scale, 1 if av > lane.was else -1
            x, is_far = lerp(old, x, share), abs(x - old) > 84
            # Too near for an arrow between them, the old place is drawn one arrow's length away.
            old = old if is_far else x - way * 84
            pill(canvas, str(lane.was), old, y, PANEL, DIM, 22, color=DIM)
            paint_arrow(canvas, (old + way * 24, y), (x - way * 30, y), width=9)
            pill(canvas, str(av), x, y, GOLD, INK, 28, color=INK)
            free = max(x, old) + 52
        elif is_now:
            pill(canvas, "NOW", x, y, TEXT, INK, 20, color=INK)
            free = x + 52
        elif x < free:
            canvas.disc(x, y + 23, 5, color, INK)
        else:
            is_next = turn == lane.is_acting
            pill(canvas, str(av), x, y, color if is_next else INK, color, 26, color=INK if is_next else color)
            free = x + 62
