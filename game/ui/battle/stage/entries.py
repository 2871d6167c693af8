"""The lines of a menu under the stage."""

from collections.abc import Callable
from functools import partial
from typing import Any

from pygame import FRect

from game.ui.battle.stage.chooser import Chooser
from game.ui.kit.canvas import Canvas, Target
from game.ui.kit.palette import FAINT, GOLD, TEXT
from game.ui.kit.widgets import Scroll

# Where a line's label ends.
LABEL_END = 156


def paint_entries(
    canvas: Canvas, area: FRect, chooser: Chooser[Any, Any], scroll: Scroll, lines: int,
    paint_entry: Callable[[FRect, int, bool], str | None],
) -> None:  # fmt: skip
    """`paint_entry` takes a line, its index and whether it is faded, and returns what it had no room for."""
    entries, height = chooser.tabs[chooser.tab], area.height // lines
    for place, index in enumerate(scroll.fit(lines, len(entries))):
        row, refusal = FRect(area.x, area.y + place * height, area.width, height), entries[index].refusal
        if lit := index == chooser.index:
            canvas.box(row, GOLD, GOLD, 4, 1.5, 0.32 if chooser.aiming else 0.14)
            canvas.icon("play", row.x + 2, row.centery, 11, GOLD)
        press = partial(chooser.choose, index)
        target = Target(f"entry:{index}", row, press, refusal=refusal, focusable=False, lights_up=False)
        canvas.targets.append(target)
        target.tip = paint_entry(row, index, bool(refusal) or (chooser.aiming and not lit)) or ""
    scroll.draw(canvas, "entries", FRect(area.right + 2, area.y, 4, area.height - 8))


def paint_label(canvas: Canvas, row: FRect, icon: str, tint: str, label: str, faded: bool) -> None:
    canvas.icon(icon, row.x + 17, row.centery, 15, FAINT if faded else tint)
    canvas.text(label, row.x + 31, row.centery, 16, FAINT if faded else TEXT, "medium", room=LABEL_END - 35)


def paint_remark(
    canvas: Canvas, text: str, row: FRect, x: float, right: float, size: float, color: str
) -> str:
    """As many of its clauses as fit. Returns the whole, if that is not all of them."""
    ends = [n for n in range(len(text), 0, -1) if n == len(text) or text.startswith(("; ", " · "), n)]
    shown = canvas.fitting((text[:end] for end in ends), right - x, size)
    # A designer's own words may have no clause that is short enough.
    canvas.text(shown or (text if right - x > 60 else ""), x, row.centery, size, color, room=right - x)
    return text if shown != text else ""
