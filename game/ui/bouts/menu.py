"""The list of what the deciding unit can do, with a chip for each way of doing it."""

from functools import partial
from typing import Any

from pygame import FRect

from game.ui.bouts.chooser import BoutChooser, Entry
from game.ui.kit.canvas import Canvas, Target
from game.ui.kit.palette import ALARM, DIM, EDGE, FAINT, GOLD, INK, PANEL, SP, TEXT
from game.ui.kit.scene import sentence
from game.ui.kit.widgets import Scroll

HEAD, MOST_LINES, TALLEST = 31, 6, 34


def paint_menu(canvas: Canvas, rect: FRect, chooser: BoutChooser[Any], scroll: Scroll) -> None:
    canvas.panel(rect, EDGE if chooser.is_turn and not chooser.overdrives else GOLD)
    canvas.text(chooser.title.upper(), rect.x + 14, rect.y + 16, 14, GOLD, "display", room=rect.width - 130)
    canvas.fill(FRect(rect.x + 10, rect.y + HEAD - 2, rect.width - 20, 1), EDGE)
    entries = chooser.tabs[chooser.tab]
    height = min(TALLEST, (rect.height - HEAD - 5) // min(MOST_LINES, len(entries)))
    for place, index in enumerate(scroll.fit(MOST_LINES, len(entries))):
        entry, row = (
            entries[index],
            FRect(rect.x + 6, rect.y + HEAD + 1 + place * height, rect.width - 16, height),
        )
        press = partial(chooser.choose, index)
        canvas.targets.append(
            Target(f"entry:{index}", row, press, refusal=entry.refusal, focusable=False, lights_up=False)
        )
        _paint_entry(canvas, row, chooser, entry, index)
    scroll.draw(canvas, "entries", FRect(rect.right - 8, rect.y + HEAD + 2, 4, rect.height - HEAD - 14))


def _paint_entry(canvas: Canvas, row: FRect, chooser: BoutChooser[Any], entry: Entry, index: int) -> None:
    y, lit = row.centery, index == chooser.index
    faded = bool(entry.refusal) or (chooser.aiming and not lit)
    if lit:
        canvas.box(row, GOLD, GOLD, 4, 1.5, 0.32 if chooser.aiming else 0.14)
    canvas.icon(entry.icon, row.x + 15, y, 15, FAINT if faded else entry.color)
    canvas.text(entry.label, row.x + 30, y, 16, FAINT if faded else TEXT, "medium", room=118)
    x, right = row.x + 154, row.right - 6
    if entry.price:
        right -= 6 + canvas.text(entry.price, right, y, 15, FAINT if faded else SP, "display", 1)
    if entry.refusal:
        color = DIM if entry.icon == "lock" else ALARM
        canvas.text(sentence(entry.refusal), x, y, 13, color, room=right - x)
        return
    if len(entry.ways) > 1:
        right = _paint_chips(canvas, FRect(x, y - 10, right - x, 20), chooser, entry, index) - 6
    if right - x > 30:
        canvas.text(sentence(entry.remark), x, y, 14, FAINT if faded else DIM, room=right - x)


def _paint_chips(canvas: Canvas, area: FRect, chooser: BoutChooser[Any], entry: Entry, index: int) -> float:
    """They keep to the right, and lose their words if they must. Returns where they start."""
    widths = [canvas.measure(way.label, 13, "medium") + 12 + 15 * bool(way.icon) for way in entry.ways]
    if wordless := sum(widths) + 3 * len(widths) > area.width:
        widths = [min(28, area.width / len(widths) - 3)] * len(widths)
    x = start = area.right - sum(widths) - 3 * (len(widths) - 1)
    for number, (way, width) in enumerate(zip(entry.ways, widths, strict=True)):
        chip, on = (
            FRect(x, area.y, width, area.height),
            (index, number) == (chooser.index, chooser.way_number),
        )
        canvas.box(chip, GOLD if on else PANEL, GOLD if on else EDGE, 4)
        if way.icon:
            at = chip.centerx if wordless else chip.x + 12
            canvas.icon(way.icon, at, chip.centery, 13, INK if on else way.color)
        if not (wordless and way.icon):
            room = width - 6 - 15 * bool(way.icon)
            canvas.text(
                way.label,
                chip.right - 3 - room / 2,
                chip.centery,
                13,
                INK if on else TEXT,
                "medium",
                0.5,
                room,
            )
        press = partial(chooser.choose_way, index, number)
        canvas.targets.append(Target(f"way:{index}:{number}", chip, press, focusable=False, lights_up=False))
        x += width + 3
    return start
