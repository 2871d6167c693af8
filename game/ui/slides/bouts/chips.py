"""A unit's face beside the few facts that matter, with those that the caption names lit."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pygame import FRect

from components.units import Identity
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import DIM, EDGE, GOLD, INK, TEXT, mix, side_color
from game.ui.kit.units import paint_face
from game.ui.slides.bouts.causes import Cause, wide
from game.ui.slides.bouts.dice import WIDTH

MOST_ROWS, _PITCH, _LEFT, _BRIEF = 3, 76, 226, 620


class FactChip(NamedTuple):
    label: str
    value: str
    icon: str = ""
    color: str = TEXT
    is_lit: bool = False


class FactRow(NamedTuple):
    who: Identity
    title: str
    chips: tuple[FactChip, ...]


def row(who: Identity, chips: Iterable[FactChip], title: str = "") -> FactRow:
    return FactRow(who, title or who.name, tuple(chips))


def chips_cause(name: str, rows: Sequence[FactRow]) -> list[Cause]:
    shown = tuple(each for each in rows if each.chips)[:MOST_ROWS]
    if not shown:
        return []
    # One fact needs no more than half a page, so that two runs still fit side by side.
    is_brief = all(len(each.chips) == 1 for each in shown)
    width = _BRIEF if is_brief else WIDTH
    return [wide(name, 8 + _PITCH * len(shown), _paint, shown, width=width)]


def paint_who(canvas: Canvas, who: Identity, y: float, size: float, right: float, title: str = "") -> None:
    color = side_color(who.side)
    paint_face(canvas, who, FRect(14, y - size / 2, size, size), color)
    paint_title(canvas, title or who.name, size + 24, y, 28, color, right - size - 30)


def paint_title(
    canvas: Canvas, text: str, x: float, y: float, size: float, color: str, room: float, align: float = 0
) -> None:
    """On two smaller lines if it is too long for one."""
    if canvas.fitting((text,), room, size, "medium"):
        canvas.text(text, x, y, size, color, "medium", align, room)
        return
    first, *rest = canvas.wrap(text, room, 21, "medium")
    for line, dy in ((first, -10), (" ".join(rest), 10)) if rest else ((first, 0),):
        canvas.text(line, x, y + dy, 21, color, "medium", align, room)


def paint_cell(canvas: Canvas, cell: FRect, is_lit: bool, color: str = GOLD) -> None:
    fill, edge, line = (mix(color, INK, 0.76), color, 3) if is_lit else (INK, EDGE, 1.5)
    canvas.box(cell, fill, edge, 6, line)


def _paint(canvas: Canvas, rows: Sequence[FactRow], share: float) -> None:
    for number, (who, title, chips) in enumerate(rows):
        y = 4 + _PITCH * (number + 0.5)
        paint_who(canvas, who, y, 60, _LEFT, title)
        room = canvas.rect.width - _LEFT - 6
        widths = {chip: _width(canvas, chip) for chip in chips}
        # Where there are too many, the lit ones stay longest.
        while len(widths) > 1 and sum(widths.values()) > room:
            del widths[min(reversed(widths), key=lambda chip: chip.is_lit)]
        x, scale = float(_LEFT), min(1.3, room / sum(widths.values()))
        for chip, width in widths.items():
            _paint_chip(canvas, FRect(x, y - 33, width * scale - 8, 66), chip)
            x += width * scale


def _width(canvas: Canvas, chip: FactChip) -> float:
    words = max(canvas.measure(chip.label, 20, "medium"), canvas.measure(chip.value, 32, "medium"), 56)
    return words + (62 if chip.icon else 24)


def _paint_chip(canvas: Canvas, cell: FRect, chip: FactChip) -> None:
    paint_cell(canvas, cell, chip.is_lit)
    words = cell.inflate(-12, 0)
    if chip.icon:
        canvas.icon(chip.icon, cell.x + 26, cell.centery, 34, chip.color)
        words = FRect(words.x + 38, words.y, words.width - 38, words.height)
    x, room = words.centerx, words.width
    canvas.text(chip.label, x, cell.y + 16, 20, GOLD if chip.is_lit else DIM, "medium", 0.5, room)
    canvas.text(chip.value, x, cell.y + 44, 32, chip.color, "medium", 0.5, room)
