"""The round's markers, large, with an arrow for one that has moved."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from pygame import FRect
from pygame.math import lerp

from components.units import Identity
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import DIM, EDGE, GOLD, INK, TEXT, side_color
from game.ui.kit.units import paint_face
from game.ui.kit.widgets import pill
from game.ui.slides.marks import paint_block_arrow, paint_frame
from game.ui.slides.slide import Panel
from game.ui.slides.stage.subject import StageSubject
from systems.core.events import Rolled
from systems.core.text import count
from systems.turn_order.events import MarkerMoved, MarkersArranged

_PITCH, _FACE, _OLD_FACE, _LEAD, _MOST = 132, 88, 60, 84, 12


class Marker(NamedTuple):
    who: Identity
    is_now: bool
    is_done: bool
    # Under its name.
    note: str


def order_before(moved: MarkerMoved) -> list[str]:
    order = [name for name in moved.order if name != moved.unit]
    order.insert(moved.order.index(moved.unit) - moved.places, moved.unit)
    return order


def _totals(subject: StageSubject) -> Mapping[str, str]:
    """What put each marker in its place."""
    if not (arranged := subject.event(MarkersArranged)):
        return {}
    rolls = (e for e in reversed(subject.past) if isinstance(e, Rolled) and e.purpose == "initiative")
    first = {roll.unit: roll.value for roll in rolls}
    return {
        name: f"{first[name]}+{total - first[name]} = {total}" if arranged.method == "weight" else str(total)
        for name, total in zip(arranged.order, arranged.totals, strict=False)
    }


def order_panel(subject: StageSubject) -> Panel:
    stage, moved, totals = subject.stage, subject.event(MarkerMoved), _totals(subject)
    state = stage.markers
    order: Sequence[str] = moved.order if moved else state.order
    around = order.index(moved.unit) if moved else order.index(state.acting) if state.acting in order else 0
    first = max(0, min(around - _MOST // 2, len(order) - _MOST))
    # Outside a turn it is only the order that matters.
    is_live = bool(subject.step.event and state.acting)
    markers = tuple(
        Marker(
            stage.units[name].identity,
            is_live and name == state.acting,
            is_live and name in state.done and name != state.acting,
            totals.get(name, "") if subject.has_landed else "",
        )
        for name in order[first : first + _MOST]
        if name in stage.units
    )
    width = max(4, min(_MOST, len(subject.scene.fight.scenario.names))) * _PITCH + 32
    if moved:
        values = markers, first, moved, subject.settled
        return Panel("order", (width + _LEAD + 40, 262), partial(_paint_move, *values), values)
    arranged = subject.event(MarkersArranged)
    note = "" if not (arranged and totals) else "d6 + weight" if arranged.method == "weight" else "High Roll"
    title = f"Turn order · round {state.round}" if state.round else "Turn order"
    paint = partial(_paint_order, markers, first, title, note)
    return Panel("order", (width, 212 if totals else 180), paint, (markers, title, note))


def _paint_marker(canvas: Canvas, marker: Marker, place: int, face: FRect, room: float, is_lit: bool) -> None:
    who, is_faded = marker.who, marker.is_done and not is_lit
    if is_lit:
        canvas.box(face.inflate(10, 10), GOLD, radius=7)
    paint_face(canvas, who, face, EDGE if is_faded else side_color(who.side), is_faded)
    pill(canvas, str(place + 1), face.x + 2, face.bottom - 12, INK, DIM, 20)
    if marker.is_now:
        pill(canvas, "NOW", face.right - 14, face.bottom - 12, GOLD, INK, 17, color=INK)
    color = GOLD if is_lit else DIM if marker.is_done else TEXT
    canvas.text(who.name, face.centerx, face.bottom + 22, 25, color, "medium", 0.5, room)
    canvas.text(marker.note, face.centerx, face.bottom + 54, 26, GOLD, "display", 0.5, room)


def _paint_order(markers: Sequence[Marker], first: int, title: str, note: str, canvas: Canvas) -> None:
    paint_frame(canvas, title, note)
    pitch = min(_PITCH * 1.2, (canvas.rect.width - 32) / max(1, len(markers)))
    side = min(_FACE, pitch - 14)
    for place, marker in enumerate(markers):
        x = canvas.rect.centerx + (place - (len(markers) - 1) / 2) * pitch
        _paint_marker(
            canvas, marker, first + place, FRect(x - side / 2, 48, side, side), pitch - 8, marker.is_now
        )
        if place and pitch > _FACE + 24:
            canvas.icon("play", x - pitch / 2, 48 + side / 2, 16, DIM)


def _paint_move(
    markers: Sequence[Marker], first: int, moved: MarkerMoved, share: float, canvas: Canvas
) -> None:
    rect, before = canvas.rect, order_before(moved)
    canvas.panel(rect)
    pitch = min(_PITCH * 1.2, (rect.width - _LEAD - 40) / len(markers))
    side, old_side = min(_FACE, pitch - 14), min(_OLD_FACE, pitch - 14)

    def across(place: int) -> float:
        return _LEAD + 24 + (max(0, min(len(markers) - 1, place - first)) + 0.5) * pitch

    canvas.text("BEFORE", 14, 42, 22, DIM, "display")
    canvas.text("AFTER", 14, 176, 22, TEXT, "display")
    for place, marker in enumerate(markers, first):
        was, is_mover = before.index(marker.who.id), marker.who.id == moved.unit
        old = FRect(across(was) - old_side / 2, 12, old_side, old_side)
        if first <= was < first + len(markers):
            paint_face(canvas, marker.who, old, GOLD if is_mover else side_color(marker.who.side))
        face = FRect(lerp(across(was), across(place), share) - side / 2, 132, side, side)
        _paint_marker(canvas, marker, place if share else was, face, pitch - 8, is_mover)
    if share:
        start, end = across(before.index(moved.unit)), across(moved.order.index(moved.unit))
        paint_block_arrow(canvas, (start, 80), (lerp(start, end, share), 120), width=10)
        places, way = abs(moved.places), "sooner" if moved.places < 0 else "later"
        is_left = min(start, end) > rect.width - max(start, end)
        x = min(start, end) - 26 if is_left else max(start, end) + 26
        room = max(60, x - 14 if is_left else rect.width - x - 14)
        words = canvas.fitting([f"{count(places, 'place')} {way}"], room, 28, "medium") or f"{places} {way}"
        canvas.text(words, x, 100, 28, GOLD, "medium", is_left, room, outlined=True)
