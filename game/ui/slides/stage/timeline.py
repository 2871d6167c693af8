"""The Action Value clock: a lane for each unit, and the same turns in one line."""

from collections.abc import Sequence
from functools import partial

from pygame import FRect

from components.units import Identity
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import GOLD, INK, side_color
from game.ui.kit.units import paint_face
from game.ui.kit.widgets import pill
from game.ui.slides.bouts.causes import CausePanels
from game.ui.slides.bouts.lanes import WIDTH, race_cause
from game.ui.slides.marks import paint_frame
from game.ui.slides.slide import Panel
from game.ui.slides.stage.subject import StageSubject
from systems.turn_order.markers import Slot, upcoming

_QUEUED = 12
lane_panels = CausePanels(race_cause)


def queue_panel(subject: StageSubject) -> Panel:
    """It also settles the ties."""
    stage = subject.stage
    slots = upcoming(stage.markers, _QUEUED)[:_QUEUED]
    queue = tuple((slot, stage.units[slot.unit].identity if slot.unit else None) for slot in slots)
    return Panel("queue", (WIDTH, 116), partial(_paint_queue, queue), queue, is_extra=True)


def _paint_queue(queue: Sequence[tuple[Slot, Identity | None]], canvas: Canvas) -> None:
    paint_frame(canvas, "Turns to come")
    pitch = (canvas.rect.width - 20) / _QUEUED
    for place, (slot, who) in enumerate(queue):
        face = FRect(10 + (place + 0.5) * pitch - 33, 42, 66, 66)
        if who:
            paint_face(canvas, who, face, side_color(who.side))
        else:
            pill(canvas, f"R{slot.round}", *face.center, GOLD, INK, 26, color=INK)
