"""A scrolling page of text over the scene beneath: the log, a unit's sheet, the controls."""

from collections.abc import Sequence

from pygame import FRect

from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import DIM, EDGE, GOLD, TEXT
from game.ui.kit.passage import Passage as Passage
from game.ui.kit.popup import Popup
from game.ui.kit.scene import SceneStack
from game.ui.kit.widgets import Command, Scroll, button

LINE, SIZE, LEAD_WIDTH = 21, 15, 170


def heading(text: str) -> Passage:
    return Passage(text.upper(), GOLD, "display")


class Page(Popup):
    backdrop = "dimmed"
    # Room to the left of the text, for a subclass to draw in.
    margin = 0.0
    # And room below it.
    foot = 0.0
    lead_width = LEAD_WIDTH
    # Whether it is only as tall as its text needs.
    shrinks = False

    def __init__(
        self, app: SceneStack, title: str, passages: Sequence[Passage], at_end: bool = False
    ) -> None:
        super().__init__(app)
        self.show(title, passages)
        self._scroll.first = 10**9 if at_end else 0

    def show(self, title: str, passages: Sequence[Passage]) -> None:
        self._title, self._passages = title, passages
        self._lines: list[Passage] = []
        self._scroll = Scroll()

    def resized(self) -> None:
        super().resized()
        self._lines = []

    def paint(self, canvas: Canvas) -> None:
        self.rect = FRect(0, 0, 900, canvas.rect.height - 72)
        self._lines = self._lines or [
            line for passage in self._passages for line in self._wrapped(canvas, passage)
        ]
        if self.shrinks:
            self.rect.height = min(self.rect.height, 82 + self.foot + len(self._lines) * LINE)
        self.rect.center = canvas.rect.center
        shown = self._scroll.fit(int((self.rect.height - 74 - self.foot) // LINE), len(self._lines))
        key = self._title, self._lines[0], shown
        canvas.baked(
            self.regions, "page", self.rect, key, lambda inner: self._paint_page(inner, shown), floating=True
        )

    def _wrapped(self, canvas: Canvas, passage: Passage) -> list[Passage]:
        indent = passage.indent + (self.lead_width if passage.lead else 0)
        lines = canvas.wrap(passage.text, self.rect.width - 60 - self.margin - indent, SIZE, passage.face)
        return [
            passage._replace(text=line, indent=indent, lead="" if n else passage.lead)
            for n, line in enumerate(lines)
        ]

    def _paint_page(self, canvas: Canvas, shown: range) -> None:
        rect = self.rect
        canvas.panel(rect, cut=0)
        canvas.text(self._title.upper(), rect.x + 24, rect.y + 27, 20, TEXT, "display", room=480)
        canvas.fill(FRect(rect.x + 20, rect.y + 51, rect.width - 40, 1), EDGE)
        close = Command("close", "Close", lambda: self.app.close(self), ("escape", "return"))
        button(canvas, FRect(rect.right - 128, rect.y + 12, 108, 30), close)
        for place, number in enumerate(shown):
            line, x, y = self._lines[number], rect.x + 24 + self.margin, rect.y + 72 + place * LINE
            canvas.text(line.lead, x, y, SIZE, DIM, "medium", room=self.lead_width - 10)
            left = x + line.indent
            canvas.text(line.text, left, y, SIZE, line.color, line.face, room=rect.right - 24 - left)
        self._scroll.draw(
            canvas, "scroll", FRect(rect.right - 16, rect.y + 62, 6, rect.height - 78 - self.foot)
        )
        self.paint_more(canvas)

    def paint_more(self, canvas: Canvas) -> None:
        pass

    def controls(self) -> Sequence[Passage]:
        return Passage("Scroll", lead="↑ ↓, PgUp PgDn, wheel"), Passage(
            "The top · the end", lead="Home · End"
        )

    def on_shortcut(self, key: str) -> bool:
        page, whole = self._scroll.shown - 1, self._scroll.total
        steps = {"up": -3, "down": 3, "page up": -page, "page down": page, "home": -whole, "end": whole}
        self._scroll.by(steps.get(key, 0))
        return key in steps or super().on_shortcut(key)

    def on_wheel(self, across: int, down: int) -> None:
        self._scroll.by(3 * down)
