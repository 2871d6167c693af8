"""The player's buttons, and the speaker's notes."""

from collections.abc import Callable, Mapping
from functools import partial

from pygame import FRect

from game.ui.kit.canvas import Canvas, Target, leading
from game.ui.kit.palette import ALLY, DIM, EDGE, GOLD, INK, RAISED, TEXT
from game.ui.kit.widgets import Command, button, icon_button, keycap
from game.ui.screens.demos.knobs import paint_values
from game.ui.screens.demos.playback import Playback

HEIGHT = 80
_ROW, _KNOB = 30, 410
_BUTTONS = ("compare", "outcomes", "try", "share", "notes", "auto", "loop", "present")
_ICONS = ("leave", "codex", "lab", "editor", "talk", "log", "later", "earlier")


def paint_bar(
    canvas: Canvas, rect: FRect, playback: Playback, commands: Mapping[str, Command], lit: frozenset[str],
    turn: Callable[[int, int], object],
) -> None:  # fmt: skip
    canvas.fill(rect, RAISED)
    for y in (rect.y, rect.bottom - 1):
        canvas.fill(FRect(rect.x, y, rect.width, 1), EDGE)
    # It takes the clicks that miss a button.
    canvas.targets.append(Target("bar", rect, focusable=False))
    row = FRect(rect.x + 12, rect.y + 7, rect.width - 24, _ROW)
    icon_button(canvas, row.move_to(w=34), commands["back"])
    icon_button(canvas, row.move_to(w=34).move(38, 0), commands["replay"])
    button(canvas, row.move_to(w=104).move(76, 0), commands["next"], True)
    section = playback.section
    right = row.right - _KNOB * len(section.demo.knobs)
    _paint_captions(canvas, FRect(row.x + 194, row.y, right - row.x - 204, _ROW), playback)
    is_beside = section.against is not None and section.outcomes is None
    for number, knob in enumerate(section.demo.knobs):
        x, chosen = right + _KNOB * number, (is_beside and section.against) or section.setting
        label = f"{knob.label}, right" if is_beside else knob.label
        keycap(canvas, str(number + 1), x + 26, row.centery)
        used = 40 + canvas.text(label, x + 32, row.centery, 15, TEXT, "medium", room=170)
        values = FRect(x + used, row.y, _KNOB - used + 3, _ROW)
        choose = partial(turn, number)
        paint_values(
            canvas, values, f"knob:{number}", knob, chosen[number], choose, ALLY if is_beside else GOLD
        )
    row.y += _ROW + 6
    for number, name in enumerate(name for name in _BUTTONS if name in commands):
        button(canvas, row.move_to(w=118).move(122 * number, 0), commands[name], name in lit)
    for number, name in enumerate(name for name in _ICONS if name in commands):
        icon_button(canvas, FRect(row.right - 30 - 34 * number, row.y, 30, _ROW), commands[name])


def _paint_captions(canvas: Canvas, rect: FRect, playback: Playback) -> None:
    captions, at, parts = playback.captions, playback.slides.at, len(playback.talk.parts)
    where = f"{at + 1} / {len(playback.slides.steps)}"
    used = max(58, 12 + canvas.text(where, rect.x, rect.centery, 16, GOLD, "display"))
    pitch = min(36, (rect.width - used) / len(captions))
    for place, number in enumerate(captions):
        cell = FRect(rect.x + used + place * pitch, rect.y + 3, pitch * 0.86, 24)
        color = GOLD if number == at else DIM if number < at else EDGE
        canvas.fill(cell.inflate(0, -8 if number == at else -18), color)
        canvas.targets.append(Target(f"caption:{number}", cell, partial(playback.go_to, number)))
    used += pitch * len(captions) + 10
    if parts > 1:
        words = canvas.fitting([f"Part {playback.place + 1} of {parts}"], rect.width - used)
        canvas.text(words, rect.x + used, rect.centery, 14, DIM)


def paint_notes(canvas: Canvas, room: FRect, notes: str) -> float:
    """Along the foot of `room`, as large as fits in it. Returns the height that they take."""
    paragraphs = (notes or "This part has no notes.").split("\n")
    for size in range(22, 9, -2):
        lines = [line for each in paragraphs for line in canvas.wrap(each, room.width - 130, size)]
        if len(lines) * leading(size) + 24 <= room.height:
            break
    rect = room.move_to(h=min(room.height, len(lines) * leading(size) + 24))
    rect.bottom = room.bottom
    canvas.fill(rect, INK)
    canvas.fill(rect.move_to(h=2), ALLY)
    canvas.text("NOTES", rect.x + 16, rect.y + 12 + leading(size) / 2, 16, ALLY, "display")
    with canvas.clipped(rect):
        for number, line in enumerate(lines):
            y = rect.y + 12 + (number + 0.5) * leading(size)
            canvas.text(line, rect.x + 100, y, size, TEXT if notes else DIM)
    return rect.height
