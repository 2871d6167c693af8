"""The list of what the deciding unit can do, with a chip for each way of doing it."""

from functools import partial
from typing import Any

from pygame import FRect

from game.ui.battle.bouts.chooser import BoutChooser, Entry
from game.ui.battle.stage.entries import LABEL_END, paint_entries, paint_label, paint_remark
from game.ui.kit.canvas import Canvas, Target
from game.ui.kit.palette import ALARM, DIM, EDGE, FAINT, GOLD, INK, PANEL, SP, TEXT
from game.ui.kit.units import paint_face
from game.ui.kit.widgets import Scroll
from systems.core.text import capitalized

HEAD, MOST_LINES, TALLEST = 31, 6, 34


def paint_menu(canvas: Canvas, rect: FRect, chooser: BoutChooser[Any], scroll: Scroll) -> None:
    canvas.panel(rect, EDGE if chooser.is_turn and not chooser.overdrives else GOLD)
    canvas.text(chooser.title.upper(), rect.x + 14, rect.y + 16, 14, GOLD, "display", room=rect.width - 130)
    canvas.fill(FRect(rect.x + 10, rect.y + HEAD - 2, rect.width - 20, 1), EDGE)
    room = rect.height - HEAD - 5
    lines = min(MOST_LINES, max(len(chooser.tabs[chooser.tab]), int(room // TALLEST)))
    area = FRect(rect.x + 6, rect.y + HEAD + 1, rect.width - 16, room)
    paint_entries(canvas, area, chooser, scroll, lines, partial(_paint_entry, canvas, chooser))


def _paint_entry(canvas: Canvas, chooser: BoutChooser[Any], row: FRect, index: int, faded: bool) -> str:
    entry, y = chooser.tabs[chooser.tab][index], row.centery
    paint_label(canvas, row, entry.icon, entry.color, entry.label, faded)
    x, right = row.x + LABEL_END, row.right - 6
    if entry.price:
        right -= 6 + canvas.text(entry.price, right, y, 15, FAINT if faded else SP, "display", 1)
    if entry.refusal:
        return paint_remark(
            canvas, capitalized(entry.refusal), row, x, right, 13, DIM if entry.icon == "lock" else ALARM
        )
    if len(entry.ways) > 1:
        right = _paint_ways(canvas, FRect(x, y - 10, right - x, 20), chooser, entry, index) - 6
    return paint_remark(canvas, capitalized(entry.remark), row, x, right, 14, FAINT if faded else DIM)


def _paint_ways(canvas: Canvas, area: FRect, chooser: BoutChooser[Any], entry: Entry, index: int) -> float:
    """They keep to the right, and lose their words if they must. Returns where they start."""
    # Ways that differ only in who takes them show those units' faces.
    takers = [chooser.state.units[name] for way in entry.ways for name in way.order.targets]
    widths = [canvas.measure(way.label, 13, "medium") + 12 + (15 if way.icon else 0) for way in entry.ways]
    if wordless := bool(takers) or sum(widths) + 3 * len(widths) > area.width:
        widths = [min(22 if takers else 28, area.width / len(widths) - 3)] * len(widths)
    x = start = area.right - sum(widths) - 3 * (len(widths) - 1)
    for number, (way, width) in enumerate(zip(entry.ways, widths, strict=True)):
        chip = FRect(x, area.y, width, area.height)
        on = (index, number) == (chooser.index, chooser.way_number)
        if takers:
            face, is_faded = FRect(x + 1, area.y, 20, 20), index == chooser.index and not on
            paint_face(canvas, takers[number].identity, face, GOLD if on else EDGE, is_faded)
        else:
            canvas.stamp(
                _paint_way, chip, "" if wordless and way.icon else way.label, way.icon, way.color, on
            )
        press, tip = partial(chooser.choose_way, index, number), way.label if wordless else ""
        canvas.targets.append(
            Target(f"way:{index}:{number}", chip, press, tip=tip, focusable=False, lights_up=False)
        )
        x += width + 3
    return start


def _paint_way(canvas: Canvas, rect: FRect, label: str, icon: str, tint: str, on: bool) -> None:
    canvas.box(rect, GOLD if on else PANEL, GOLD if on else EDGE, 4)
    if icon:
        canvas.icon(icon, 12 if label else rect.centerx, rect.centery, 13, INK if on else tint)
    room = rect.width - 6 - (15 if icon else 0)
    canvas.text(label, rect.right - 3 - room / 2, rect.centery, 13, INK if on else TEXT, "medium", 0.5, room)
