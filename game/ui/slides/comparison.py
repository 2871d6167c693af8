"""Two runs side by side and in step, with what differs marked, and then how each ends."""

from collections.abc import Sequence

from pygame import FRect

from game.demos.captions import Span, Step
from game.demos.comparing import aligned, differences
from game.demos.table import OutcomeTable, table_of
from game.ui.host import AppHost
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import BACKGROUND, DIM, EDGE, INK, PANEL, RAISED, TEXT
from game.ui.slides.choosing import DemoRun
from game.ui.slides.halves import HalfContents, halves_of, share_out
from game.ui.slides.outcome_table import paint_table
from game.ui.slides.page import (
    PicturePainter,
    caption_size,
    paint_caption,
    paint_heading,
    parts_of,
    setting_words,
)
from game.ui.slides.rings import Ring, paint_ring, rings_of
from game.ui.slides.slide import Panel, Picture, Slides
from game.ui.slides.sums import differing_rows, showing_time

# Two captions need more lines than one.
_MORE_FOOT = 16
WAITING, OVER = "Nothing to tell here. It waits.", "It goes no further."


class PairedSlides:
    """Two runs as one. A step's text has a line for each, unless they say the same."""

    def __init__(self, sides: Sequence[Slides], labels: Sequence[str], ending: str) -> None:
        self.sides, self._labels, self.at = sides, labels, 0
        self._pairs = [*aligned(sides[0].steps, sides[1].steps), (None, None)]
        self.captions = [self._captions(n) for n in range(len(self._pairs) - 1)]
        self.steps: Sequence[Step] = [
            *(self._joined(n) for n in range(len(self.captions))),
            Step(len(self.captions), max(side.steps[-1].position for side in sides), ending, ()),
        ]
        self.held: float | None = None

    def steps_at(self, number: int) -> list[Step | None]:
        return [
            None if at is None else side.steps[at]
            for side, at in zip(self.sides, self._pairs[number], strict=True)
        ]

    def is_over(self, side: int, number: int) -> bool:
        return all(pair[side] is None for pair in self._pairs[number:])

    def pair_of(self, side: int, at: int) -> int:
        """The step that shows one of a run's own."""
        return next(n for n, pair in enumerate(self._pairs) if pair[side] == at)

    @property
    def first_difference(self) -> int:
        """The first step at which the captions differ, or else the first."""
        return next((n for n, captions in enumerate(self.captions) if len(captions) > 1), 0)

    def _captions(self, number: int) -> list[tuple[str, Sequence[Span]]]:
        left, right = self.steps_at(number)
        if left is None or right is None:
            silence = OVER if self.is_over(0 if left is None else 1, number) else WAITING
            return [(step.text, step.stress) if step else (silence, ()) for step in (left, right)]
        if left.text == right.text:
            return [(left.text, left.stress)]
        return list(zip((left.text, right.text), differences(left.text, right.text), strict=True))

    def _joined(self, number: int) -> Step:
        slowest = max(filter(None, self.steps_at(number)), key=showing_time)
        if len(self.captions[number]) == 1:
            return slowest
        text, stress = "", list[Span]()
        for label, (words, spans) in zip(self._labels, self.captions[number], strict=True):
            text += f"{label} — "
            stress += [(len(text) + start, len(text) + end) for start, end in spans]
            text += f"{words}\n"
        return slowest._replace(text=text.rstrip(), stress=tuple(stress))

    @property
    def picture(self) -> Picture:
        return self.sides[0].picture

    def jump_to(self, number: int) -> None:
        self.at = number
        for n, side in enumerate(self.sides):
            side.jump_to(max(pair[n] or 0 for pair in self._pairs[: number + 1]))
        self.held = 0

    def play_to_next(self) -> None:
        self.catch_up()
        self.at, self.held = self.at + 1, None
        for side, at in zip(self.sides, self._pairs[self.at], strict=True):
            if at is not None and at > side.at:
                side.play_to_next()

    def catch_up(self) -> None:
        for side in self.sides:
            side.catch_up()
        self.held = self.held or 0

    def update(self, seconds: float) -> None:
        for side in self.sides:
            side.update(seconds)
        if self.held is not None:
            self.held += seconds
        elif all(side.held is not None for side in self.sides):
            self.held = 0

    def log(self) -> Sequence[str]:
        return [
            line
            for label, side in zip(self._labels, self.sides, strict=True)
            for line in (label, *side.log())
        ]

    def close(self) -> None:
        for side in self.sides:
            side.close()


class ComparisonPage:
    """Used as a `SlidePage` is. Raises ScenarioError."""

    def __init__(self, app: AppHost, left: DemoRun, right: DemoRun, note: str = "") -> None:
        """The heading has the `note`, or else the knobs that both runs have alike."""
        self.runs, self.demo, self.setting = (left, right), left.demo, left.setting
        labels = [run.label for run in self.runs]
        self.table: OutcomeTable = table_of("", labels, [run.demo.outcome(run.setting) for run in self.runs])
        sides = [run.demo.slides(app, run.setting) for run in self.runs]
        self.slides = PairedSlides(sides, labels, self.table.summary)
        self._pictures = [PicturePainter(side) for side in sides]
        ours, theirs = (setting_words(run.demo, run.setting) for run in self.runs)
        self.note = note or " · ".join(words for words in ours if words in theirs)
        # The numbers that were ringed in the last painting, and where.
        self.rings: list[Ring] = []

    def paint(self, canvas: Canvas, rect: FRect, has_caption: bool = True) -> None:
        slides, (head, body, foot) = self.slides, parts_of(rect, has_caption)
        share = (slides.at + 1) / len(slides.steps)
        paint_heading(canvas, head, self.demo, self.note)
        if slides.at == len(slides.captions):
            paint_table(canvas, body, self.table)
            if has_caption:
                paint_caption(canvas, foot, self.table.summary, (), share)
            return
        body.height -= _MORE_FOOT * has_caption
        is_stacked = self._paint_pictures(canvas, body)
        if has_caption:
            foot = FRect(body.bottomleft, (foot.width, foot.height + _MORE_FOOT))
            self._paint_captions(canvas, foot, share, is_stacked)

    def _paint_pictures(self, canvas: Canvas, body: FRect) -> bool:
        """Returns whether one went above the other."""
        slides = self.slides
        steps = slides.steps_at(slides.at)
        panels = [
            [_narrowed(panel) for panel in picture.panels(marked) if not panel.is_extra]
            for picture, marked in zip(self._pictures, differing_rows(*steps), strict=True)
        ]
        contents = [
            HalfContents([panel.size for panel in own], side.picture.has_field)
            for own, side in zip(panels, slides.sides, strict=True)
        ]
        is_stacked, halves = share_out(body, contents)
        canvas.fill(body, INK)
        regions = []
        for n, (label, picture, field, places, _) in enumerate(halves):
            canvas.fill(label, RAISED)
            color, size = TEXT if steps[n] else DIM, min(28, label.height - 7)
            canvas.text(self.runs[n].label, *label.center, size, color, "medium", 0.5, label.width - 24)
            placed = list(zip(panels[n], places, strict=True))
            regions.append(self._pictures[n].paint_at(canvas, picture, field, placed))
            # The arithmetic marks whole rows of its own.
            regions[n].pop("sums", None)
            if steps[n] is None:
                _paint_waiting(canvas, picture, slides.is_over(n, slides.at))
        self.rings = rings_of(canvas, regions) if all(steps) and slides.held is not None else []
        for ring in self.rings:
            paint_ring(canvas, ring)
        return is_stacked

    def _paint_captions(self, canvas: Canvas, rect: FRect, share: float, is_stacked: bool) -> None:
        """They lie as their pictures do."""
        captions = self.slides.captions[self.slides.at]
        if len(captions) == 1:
            paint_caption(canvas, rect, *captions[0], share)
            return
        halves = halves_of(rect, is_stacked)
        size = min(caption_size(canvas, halves[0], text) for text, _ in captions)
        shares = (share, 0) if is_stacked else (min(1, 2 * share), max(0, 2 * share - 1))
        canvas.fill(rect, EDGE)
        for half, (text, marks), reached in zip(halves, captions, shares, strict=True):
            paint_caption(canvas, half, text, marks, reached, size, DIM if text in (WAITING, OVER) else TEXT)


def _narrowed(panel: Panel) -> Panel:
    return panel._replace(size=(panel.narrow or panel.size[0], panel.size[1]))


def _paint_waiting(canvas: Canvas, rect: FRect, is_over: bool) -> None:
    canvas.fill(rect, BACKGROUND, 0.68)
    badge = FRect(0, 0, 190, 56).move_to(center=rect.center)
    canvas.box(badge, PANEL, EDGE, 28, 2)
    canvas.icon("skip" if is_over else "pause", badge.x + 36, badge.centery, 26, DIM)
    canvas.text("The end" if is_over else "Waiting", badge.x + 62, badge.centery, 30, TEXT, "medium")
