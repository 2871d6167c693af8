"""A knob's outcome at every value, as one slide."""

from collections.abc import Sequence

from pygame import FRect

from game.demos.captions import Step
from game.demos.comparing import told_apart
from game.demos.knobs import Setting, value_names
from game.demos.table import OutcomeTable, table_of
from game.ui.kit.canvas import Canvas
from game.ui.slides.choosing import turned
from game.ui.slides.outcome_table import paint_table
from game.ui.slides.page import paint_caption, paint_heading, parts_of, setting_words
from game.ui.slides.slide import Panel, Presentable


class TableSlides:
    """One caption, and nothing that moves."""

    has_field = False

    def __init__(self, table: OutcomeTable) -> None:
        self._table, self.at = table, 0
        self.steps: Sequence[Step] = [Step(0, 0, table.summary, ())]
        self.held: float | None = 0

    @property
    def picture(self) -> "TableSlides":
        return self

    def paint_field(self, canvas: Canvas, rect: FRect) -> None:
        paint_table(canvas, rect, self._table)

    def panels(self) -> Sequence[Panel]:
        return ()

    def jump_to(self, number: int) -> None:
        self.held = 0

    def play_to_next(self) -> None:
        pass

    def catch_up(self) -> None:
        pass

    def update(self, seconds: float) -> None:
        self.held = (self.held or 0) + seconds

    def log(self) -> Sequence[str]:
        rows = [
            (self._table.title, self._table.columns),
            *((row.label, row.texts) for row in self._table.rows),
        ]
        return [f"{label}: {' | '.join(texts)}" for label, texts in rows]

    def close(self) -> None:
        pass


class OutcomePage:
    """Used as a `SlidePage` is. The other knob stays as `setting` has it. Raises ScenarioError."""

    def __init__(self, demo: Presentable, setting: Setting, knob: int) -> None:
        self.demo, self.setting, self.knob = demo, setting, knob
        names = value_names(demo.knobs[knob])
        settings = [turned(demo, setting, knob, place).setting for place in range(len(names))]
        outcomes = [demo.outcome(each) for each in settings]
        self.table = table_of(demo.knobs[knob].label, names, outcomes)
        if not any(row.differs for row in self.table.rows):
            told = table_of(self.table.title, names, told_apart([demo.steps(each) for each in settings]))
            self.table = told if told.rows else self.table
        self.slides = TableSlides(self.table)

    def paint(self, canvas: Canvas, rect: FRect, has_caption: bool = True) -> None:
        head, body, foot = parts_of(rect, has_caption)
        others = (words for n, words in enumerate(setting_words(self.demo, self.setting)) if n != self.knob)
        paint_heading(canvas, head, self.demo, " · ".join(others))
        paint_table(canvas, body, self.table, self.setting[self.knob])
        if has_caption:
            paint_caption(canvas, foot, self.table.summary, (), 1)
