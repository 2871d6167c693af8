"""A question with a few answers, which must be given before anything else."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from pygame import FRect

from game.ui.app import App
from game.ui.kit.canvas import Canvas, leading
from game.ui.kit.palette import GOLD, TEXT
from game.ui.kit.scene import Scene
from game.ui.kit.widgets import Command, button

WIDTH, MARGIN, MOST_LINES = 700, 24, 6


class Question(Scene):
    backdrop = "dimmed"

    def __init__(self, app: App, title: str, text: str, answers: Sequence[Command]) -> None:
        """The first answer is the safe one, which Enter gives."""
        super().__init__(app)
        self.title, self.text, self._answers = title, text, answers
        self.focus = answers[0].id

    def paint(self, canvas: Canvas) -> None:
        lines = min(MOST_LINES, len(canvas.wrap(self.text, WIDTH - 2 * MARGIN, 16)))
        rect = FRect(0, 0, WIDTH, 140 + lines * leading(16))
        rect.center = canvas.rect.center
        canvas.baked(self.regions, "all", rect, None, partial(self._paint, rect), floating=True)

    def _paint(self, rect: FRect, canvas: Canvas) -> None:
        x, room = rect.x + MARGIN, WIDTH - 2 * MARGIN
        canvas.panel(rect, GOLD, cut=0)
        canvas.icon("warning", x + 11, rect.y + 32, 22, GOLD)
        canvas.text(self.title.upper(), x + 32, rect.y + 32, 20, TEXT, "display", room=room - 32)
        canvas.paragraph(self.text, x, rect.y + 58, room, 16, TEXT, MOST_LINES)
        pitch = (room + 8) / len(self._answers)
        for number, answer in enumerate(self._answers):
            at = FRect(x + number * pitch, rect.bottom - 60, pitch - 8, 38)
            button(canvas, at, replace(answer, run=partial(self._answer, answer)), number == 0, 15)

    def _answer(self, answer: Command) -> None:
        self.app.close(self)
        answer.run()
