"""The form of one part of a talk: its words, or its knobs and captions."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from pygame import FRect

from game.demos.talk import MOST_NOTES, Part
from game.ui.host import AppHost
from game.ui.kit.canvas import Canvas, Target
from game.ui.kit.palette import ALLY, BACKGROUND, DIM, EDGE, FAINT, GOLD, TEXT
from game.ui.kit.prompt import Prompt
from game.ui.kit.toggles import chip
from game.ui.screens.demos import knobs
from game.ui.slides.talk_pages import Section, knob_keys

Change = Callable[[Mapping[str, Any]], object]
PITCH, _LABEL, _MOST_TITLE, _MOST_TEXT = 34, 150, 80, 600
# A field has one line, so this stands for the end of one.
_BREAK = "¶"


def ask_title(app: AppHost, heading: str, title: str, accept: Callable[[str], object]) -> None:
    def why_not(text: str) -> str:
        return "" if text.strip() else "it needs a few words"

    app.open(
        Prompt(app, heading, "", title, why_not, lambda text: accept(text.strip()), _MOST_TITLE, "Ready")
    )


class PartForm:
    def __init__(self, app: AppHost, part: Part, section: Section | None, total: int, change: Change) -> None:
        """It shows `total` captions at these knobs. With no `section`, its demo has mistakes."""
        self._app, self._part, self._section, self._total, self._change = app, part, section, total, change

    def paint(self, canvas: Canvas, rect: FRect) -> None:
        part, section = self._part, self._section
        rows = (FRect(rect.x, rect.y + n * PITCH, rect.width, PITCH - 6) for n in range(9))

        def row(label: str) -> FRect:
            place = next(rows)
            canvas.text(label, place.x, place.centery, 15, DIM, "medium", room=_LABEL - 10)
            return FRect(place.x + _LABEL, place.y, place.width - _LABEL, place.height)

        if not part.demo:
            ask = partial(
                ask_title, self._app, "Title", part.title, lambda text: self._change({"title": text})
            )
            _paint_field(canvas, row("Title"), "title", part.title, ask)
            _paint_field(canvas, row("Beneath it"), "text", part.text, partial(self._ask, "text", _MOST_TEXT))
        elif section:
            if section.demo.knobs:
                self._paint_ways(canvas, row("Show"), section)
            for number, knob in enumerate(section.demo.knobs):
                self._paint_knob(canvas, row(knob.label), section, number)
            if section.outcomes is None:
                self._paint_range(canvas, row("Captions"), section)
        _paint_field(canvas, row("Notes"), "notes", part.notes, partial(self._ask, "notes", MOST_NOTES))

    def _ask(self, key: str, most: int) -> None:
        def accept(text: str) -> None:
            self._change({key: "\n".join(line.strip() for line in text.split(_BREAK)).strip()})

        text = getattr(self._part, key).replace("\n", _BREAK)
        hint = f"{_BREAK} ends a line" if _BREAK in text else ""
        self._app.open(Prompt(self._app, key, hint, text, lambda text: "", accept, most, "Ready"))

    def _turn(self, section: Section) -> None:
        no_range = {} if section.outcomes is None else {"from": None, "to": None}
        self._change(knob_keys(section) | no_range)

    def _paint_ways(self, canvas: Canvas, rect: FRect, section: Section) -> None:
        alone = section._replace(against=None, outcomes=None)
        ways = {
            "One run": alone,
            "Two, side by side": section if section.against else knobs.compared(alone),
            **{f"Outcomes: {k.label}": alone._replace(outcomes=n) for n, k in enumerate(section.demo.knobs)},
        }
        widths = [canvas.measure(label, 14, "medium") + 28 for label in ways]
        x, share = rect.x, min(1, rect.width / sum(widths))
        for number, (label, way) in enumerate(ways.items()):
            cell = FRect(x, rect.y, round(widths[number] * share) - 3, rect.height)
            chip(canvas, Target(f"way:{number}", cell, partial(self._turn, way)), label, way == section)
            x = cell.right + 3

    def _paint_knob(self, canvas: Canvas, rect: FRect, section: Section, number: int) -> None:
        def choose(beside: bool, place: int) -> None:
            self._turn(knobs.turned(section, number, place, beside))

        knob = section.demo.knobs[number]
        if section.against:
            rect = rect.move_to(w=rect.width / 2 - 28)
            canvas.text("beside", rect.right + 27, rect.centery, 14, DIM, align=0.5)
            right, chosen = rect.move(rect.width + 59, 0), section.against[number]
            knobs.paint_values(canvas, right, f"against:{number}", knob, chosen, partial(choose, True), ALLY)
        knobs.paint_values(
            canvas, rect, f"knob:{number}", knob, section.setting[number], partial(choose, False)
        )

    def _paint_range(self, canvas: Canvas, rect: FRect, section: Section) -> None:
        shown, half = section.captions(self._total), rect.width / 2

        def choose(key: str, number: int) -> None:
            first = number if key == "from" else min(number, shown[0] + 1)
            last = number if key == "to" else max(number, shown[-1] + 1)
            self._change({"from": None if first == 1 else first, "to": None if last == self._total else last})

        pitch = min(34, (half - 56) / self._total)
        for x, key, end in ((rect.x, "from", shown[0]), (rect.x + half, "to", shown[-1])):
            canvas.text(key, x + 36, rect.centery, 14, DIM, align=1)
            for n in range(self._total):
                cell = FRect(x + 44 + n * pitch, rect.y, max(2, pitch - 3), rect.height)
                chip(
                    canvas, Target(f"{key}:{n + 1}", cell, partial(choose, key, n + 1)), str(n + 1), n == end
                )


def _paint_field(canvas: Canvas, rect: FRect, name: str, text: str, edit: Callable[[], object]) -> None:
    canvas.box(rect, BACKGROUND, EDGE, 4)
    words, color = (" ".join(text.split()), TEXT) if text else ("None yet", FAINT)
    canvas.text(words, rect.x + 10, rect.centery, 15, color, room=rect.width - 44)
    canvas.icon("pencil", rect.right - 16, rect.centery, 14, GOLD)
    canvas.targets.append(Target(name, rect, edit))
