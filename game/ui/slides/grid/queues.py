"""Both sides' queues as a large panel, with the step that is being played."""

from collections.abc import Sequence
from functools import partial

from pygame import FRect

from game.ui.battle.zobo.panels.lanes import Lane
from game.ui.battle.zobo.playback.chips import HIDDEN, paint_chip
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import DIM, EDGE, GOLD, INK, TEXT, side_color
from game.ui.kit.units import paint_face, paint_name
from game.ui.slides.slide import Panel
from systems.zobo.bounds.danger import END_OF_TURN

MOST_LANES = 4
_MOST_STEPS, _LEAST_STEPS = 10, 4
# The timeline's own chips are drawn at this many times their size.
_POWER = 1.8
_LANE, _HEAD, _NAMES, _WIDTH, _NARROW = 25, 21, 100, 620, 430
_COLUMN, _NUMBERS, _HEIGHT = 104, 28, 280


def queues_panel(lanes: Sequence[Lane], room: int, step: int, is_upright: bool) -> Panel:
    """It has `room` for so many lanes. Upright, the steps run down it, and it goes beside a tall board."""
    size = (_NUMBERS + _COLUMN * room + 6, _HEIGHT) if is_upright else (_WIDTH, _HEAD + _LANE * room + 6)
    key = step, tuple((lane.unit.id, *lane.chips.items(), lane.note) for lane in lanes)
    paint = partial(_paint, lanes[:room], step, is_upright)
    return Panel(
        "queues", (size[0] * _POWER, size[1] * _POWER), paint, key, None if is_upright else _NARROW * _POWER
    )


def steps_shown(lanes: Sequence[Lane], step: int) -> range:
    known = (n for lane in lanes for n, chip in lane.chips.items() if n < END_OF_TURN and chip is not HIDDEN)
    last = max([_LEAST_STEPS, step, *known])
    first = max(1, min(step - _MOST_STEPS // 2, last - _MOST_STEPS + 1))
    return range(first, min(last, first + _MOST_STEPS - 1) + 1)


def _paint(lanes: Sequence[Lane], now: int, is_upright: bool, slide: Canvas) -> None:
    canvas = Canvas(slide.surface, slide.scale * _POWER)
    rect, steps = canvas.rect, steps_shown(lanes, now)
    canvas.panel(rect, cut=6)
    if is_upright:
        pitch = min(44, (rect.height - _LANE - 12) / len(steps))
        bands = [FRect(3, _LANE + 8 + n * pitch, rect.width - 6, pitch) for n in range(len(steps))]
        strips = [FRect(_NUMBERS + n * _COLUMN, 5, _COLUMN, rect.height) for n in range(len(lanes))]
    else:
        pitch = (rect.width - _NAMES - 6) / len(steps)
        bands = [FRect(_NAMES + n * pitch, 3, pitch, rect.height - 6) for n in range(len(steps))]
        strips = [FRect(4, _HEAD + 3 + n * _LANE, rect.width, _LANE) for n in range(len(lanes))]
    for step, band in zip(steps, bands, strict=True):
        head = band.move_to(w=_NUMBERS - 4) if is_upright else band.move_to(h=_HEAD - 2)
        if step == now:
            canvas.box(band, GOLD, GOLD, 4, 1.5, 0.18)
            canvas.box(head, GOLD, radius=4)
        label = str(step) if band.width < 60 or is_upright else f"STEP {step}"
        canvas.text(label, *head.center, 15, INK if step == now else DIM, "display", 0.5, head.width)
    for lane, strip in zip(lanes, strips, strict=True):
        unit, width = lane.unit, _COLUMN if is_upright else _NAMES - 4
        face = FRect(strip.x + 3, strip.y + 2, _LANE - 4, _LANE - 4)
        paint_face(canvas, unit, face, tag=lane.tag)
        paint_name(canvas, unit.name, face.right + 5, face.centery, 14, side_color(unit.side), width - 36)
        if lane.note and not lane.chips:
            cell = bands[0].clip(strip)
            room = _COLUMN - 8 if is_upright else rect.width - _NAMES
            canvas.paragraph(lane.note, cell.x + 5, cell.y + 5, room, 15, TEXT)
            continue
        for step, band in zip(steps, bands, strict=True):
            cell = band.clip(strip).inflate(-6, -4)
            if chip := lane.chips.get(step):
                paint_chip(canvas, cell, chip, None, False, False)
            else:
                canvas.disc(*cell.center, 1.5, EDGE)
