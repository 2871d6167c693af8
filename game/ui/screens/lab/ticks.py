"""The inspector's list of ticks, with the Processors that ran in each."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from game.history.trace import ProcessorRun, Tick
from game.ui.kit.canvas import Canvas, Target
from game.ui.kit.palette import ALLY, DIM, EDGE, FAINT, GOLD, INK
from game.ui.kit.widgets import Scroll
from game.ui.screens.lab.tabs import paint_heading
from systems.core.text import count

PITCH, SHOWN = 38, 4
HEIGHT = PITCH * SHOWN


def _told(run: ProcessorRun) -> str:
    did = *run.changed, *([count(run.events, "event")] if run.events else [])
    return f"{run.processor}: {', '.join(did) or '–'}"


class TickList:
    def __init__(self) -> None:
        self.scroll = Scroll()
        self._lit: object = None

    def paint(
        self, canvas: Canvas, area: FRect, ticks: Sequence[Tick], now: int, go_to: Callable[[int], object]
    ) -> None:
        """`now` is the one on show, or -1. `go_to` takes a position."""
        paint_heading(canvas, "Ticks up to the next decision", area, area.y - 14)
        if not ticks:
            note = "None has run yet. Step back to see the last ones."
            canvas.paragraph(note, area.x, area.y, area.width, 14, DIM)
        if self._lit != (id(ticks), now):
            self._lit, self.scroll.shown = (id(ticks), now), SHOWN
            self.scroll.reveal(max(0, now))
        for number, row in self.scroll.rows(area, PITCH, len(ticks), 3):
            tick = ticks[number]
            lit, x, room = number == now, row.x + 6, row.width - 12
            canvas.box(row, GOLD if lit else INK, GOLD if lit else EDGE, 3, 1, 0.16)
            canvas.text(f"{number + 1} · {tick.phase}", x, row.y + 10, 13, DIM, "display", room=room)
            busy = ", ".join(dict.fromkeys(run.processor for run in tick.runs if run.events or run.changed))
            canvas.text(busy or "No change", x, row.y + 25, 14, ALLY if busy else FAINT, room=room)
            tip = "\n".join(("Each Processor that ran, and what it changed", *map(_told, tick.runs)))
            canvas.targets.append(Target(f"tick:{number}", row, partial(go_to, tick.position), tip=tip))
        self.scroll.draw(canvas, "ticks", FRect(area.right + 4, area.y, 4, area.height))
