"""A unit's face beside the few facts that matter, with those that the caption names lit."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pygame import FRect

from components.units import Identity
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import DIM, EDGE, GOLD, INK, TEXT, mix, side_color
from game.ui.kit.units import paint_face
from game.ui.slides.bouts.causes import Cause, wide

MOST_ROWS, _MOST_CHIPS, _PITCH, _LEFT = 3, 6, 76, 226


class Chip(NamedTuple):
    label: str
    value: str
    icon: str = ""
    color: str = TEXT
    is_lit: bool = False


class Row(NamedTuple):
    who: Identity
    title: str
    chips: tuple[Chip, ...]


def row(who: Identity, chips: Iterable[Chip], title: str = "") -> Row:
    """Where there are too many, the lit ones stay."""
    given = list(chips)
    kept = sorted(given, key=lambda chip: not chip.is_lit)[:_MOST_CHIPS]
    return Row(who, title or who.name, tuple(chip for chip in given if chip in kept))


def chips_cause(name: str, rows: Sequence[Row]) -> list[Cause]:
    shown = tuple(rows[:MOST_ROWS])
    return [wide(name, 8 + _PITCH * len(shown), _paint, shown)] if shown else []


def paint_who(canvas: Canvas, who: Identity, y: float, size: float, right: float, title: str = "") -> None:
    color = side_color(who.side)
    paint_face(canvas, who, FRect(14, y - size / 2, size, size), color)
    canvas.text(title or who.name, size + 24, y, 28, color, "medium", room=right - size - 30)


def paint_cell(canvas: Canvas, cell: FRect, is_lit: bool, color: str = GOLD) -> None:
    fill, edge, line = (mix(color, INK, 0.76), color, 3) if is_lit else (INK, EDGE, 1.5)
    canvas.box(cell, fill, edge, 6, line)


def _paint(canvas: Canvas, rows: Sequence[Row], share: float) -> None:
    for number, (who, title, chips) in enumerate(rows):
        y = 4 + _PITCH * (number + 0.5)
        paint_who(canvas, who, y, 60, _LEFT, title)
        widths = [
            max(canvas.measure(chip.label, 20, "medium"), canvas.measure(chip.value, 32, "medium"), 56)
            + (74 if chip.icon else 34)
            for chip in chips
        ]
        x, scale = float(_LEFT), min(1.3, (canvas.rect.width - _LEFT - 6) / (sum(widths) or 1))
        for chip, width in zip(chips, widths, strict=True):
            _paint_chip(canvas, FRect(x, y - 33, width * scale - 8, 66), chip)
            x += width * scale


def _paint_chip(canvas: Canvas, cell: FRect, chip: Chip) -> None:
    paint_cell(canvas, cell, chip.is_lit)
    words = cell.inflate(-12, 0)
    if chip.icon:
        canvas.icon(chip.icon, cell.x + 26, cell.centery, 34, chip.color)
        words = FRect(words.x + 38, words.y, words.width - 38, words.height)
    x, room = words.centerx, words.width
    canvas.text(chip.label, x, cell.y + 16, 20, GOLD if chip.is_lit else DIM, "medium", 0.5, room)
    canvas.text(chip.value, x, cell.y + 44, 32, chip.color, "medium", 0.5, room)
