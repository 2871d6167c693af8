"""A few paragraphs that must be read, and the buttons that answer them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from pygame import FRect

from game.ui.kit.canvas import Canvas, leading
from game.ui.kit.disk import legible
from game.ui.kit.page import Passage
from game.ui.kit.palette import GOLD, TEXT
from game.ui.kit.scene import Scene, SceneStack
from game.ui.kit.widgets import Command, button

WIDTH, MARGIN, SIZE, GAP, MOST_LINES = 760, 26, 16, 8, 20


class Notice(Scene):
    backdrop = "dimmed"

    def __init__(
        self, app: SceneStack, title: str, passages: Sequence[Passage], answers: Sequence[Command] = (),
        icon: str = "warning",
    ) -> None:  # fmt: skip
        """Enter gives the first answer. Any answer closes it."""
        super().__init__(app)
        self.title, self.passages, self._icon = title, passages, icon
        self._answers = answers or [Command("close", "Go on", lambda: None, ("return", "escape"))]
        self.focus = self._answers[0].id

    def _lines(self, canvas: Canvas) -> list[tuple[Passage, float]]:
        """Each with the distance down to its foot."""
        lines, y = [], 0.0
        for passage in self.passages:
            text = legible(passage.text)
            if not passage.indent:
                y += GAP
            for line in canvas.wrap(text, WIDTH - 2 * MARGIN - passage.indent, SIZE, passage.face):
                lines.append((passage._replace(text=line), y := y + leading(SIZE)))
        if len(lines) > MOST_LINES:
            lines[MOST_LINES - 1 :] = [(Passage("…"), lines[MOST_LINES - 1][1])]
        return lines

    def paint(self, canvas: Canvas) -> None:
        lines = self._lines(canvas)
        rect = canvas.centred(WIDTH, 136 + lines[-1][1])
        canvas.baked(self.regions, "notice", rect, None, partial(self._paint, rect, lines), floating=True)

    def _paint(self, rect: FRect, lines: list[tuple[Passage, float]], canvas: Canvas) -> None:
        x, room = rect.x + MARGIN, WIDTH - 2 * MARGIN
        canvas.panel(rect, GOLD, cut=0)
        canvas.icon(self._icon, x + 11, rect.y + 32, 22, GOLD)
        canvas.text(self.title.upper(), x + 32, rect.y + 32, 20, TEXT, "display", room=room - 32)
        for line, foot in lines:
            y, left = rect.y + 52 + foot - leading(SIZE) / 2, line.indent
            canvas.text(line.text, x + left, y, SIZE, line.color, line.face, room=room - left + 8)
        pitch = min(228, (room + 8) / len(self._answers))
        for number, answer in enumerate(self._answers):
            at = FRect(x + room + 8 - (len(self._answers) - number) * pitch, rect.bottom - 60, pitch - 8, 38)
            button(canvas, at, replace(answer, run=partial(self.answer, answer)), number == 0, 15)

    def answer(self, answer: Command) -> None:
        self.app.close(self)
        answer.run()
