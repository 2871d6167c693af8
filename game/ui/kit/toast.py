"""A message that shows for a few seconds."""

from dataclasses import dataclass

from pygame import FRect

from game.ui.kit.canvas import Canvas, leading
from game.ui.kit.disk import legible
from game.ui.kit.palette import ALARM, ALLY, INK, TEXT

# Below a fight's turn strip and phases.
TOP = 126
ROOM, SIZE, MOST_LINES = 740, 16, 16
SECONDS, LETTERS_A_SECOND = 3.0, 40


@dataclass(frozen=True)
class Toast:
    text: str
    is_good: bool
    since: float

    @property
    def until(self) -> float:
        return self.since + SECONDS + min(15, len(self.text) / LETTERS_A_SECOND)

    def paint(self, canvas: Canvas) -> None:
        text = legible(self.text)
        lines = [line for part in text.split("\n") for line in canvas.wrap(part, ROOM, SIZE, "medium")]
        if len(lines) > MOST_LINES:
            lines[MOST_LINES - 1 :] = ["…"]
        width = min(ROOM, round(max(canvas.measure(line, SIZE, "medium") for line in lines))) + 58
        rect = FRect(canvas.rect.centerx - width / 2, TOP, width, len(lines) * leading(SIZE) + 14)
        color = ALLY if self.is_good else ALARM
        canvas.box(rect, INK, color, 6, 1.5, 0.96)
        canvas.icon("check" if self.is_good else "warning", rect.x + 21, rect.y + 17, 16, color)
        for number, line in enumerate(lines):
            y = rect.y + 7 + (number + 0.5) * leading(SIZE)
            canvas.text(line, rect.x + 38, y, SIZE, TEXT, "medium", room=ROOM + 12)
