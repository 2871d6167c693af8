"""A text field for a line of a pattern or a script, under buttons that write it."""

from collections.abc import Callable
from functools import cache, partial

from pygame import FRect

from components.grid import Direction
from game.edit.revision import Revision
from game.ui.battle.zobo.playback.chips import ARROW_TURNS
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import ALLY, ENEMY, GOLD, RAISED, TEXT
from game.ui.kit.prompt import WIDTH, Prompt
from game.ui.kit.scene import SceneStack
from game.ui.kit.widgets import Command, button, icon_button
from game.ui.screens.editor.lines import LineHelper, Word

HEIGHT, GAP, MOST_LABEL, MOST_ROWS = 30, 6, 300, 6
_WAYS: tuple[Direction, ...] = ("left", "up", "down", "right")


class LinePrompt(Prompt):
    # Under the board, whose squares the line may name.
    lift = 180

    def __init__(
        self, app: SceneStack, helper: LineHelper, text: str, written: Callable[[str], Revision],
        why_not: Callable[[str], str], accept: Callable[[str], object],
    ) -> None:  # fmt: skip
        super().__init__(app, helper.title, helper.example, text, why_not, accept)
        self._helper = helper
        self._verdict = cache(lambda line: helper.verdict(written(line), line))

    def _note(self) -> tuple[str, str, str]:
        if self._why_not(self._text):
            return super()._note()
        words, is_warning = self._verdict(self._text)
        return (words, "warning", ENEMY) if is_warning else (words, "check", ALLY)

    def _write(self, line: str) -> None:
        self._splice(0, len(self._text), line)

    def _add(self, text: str) -> None:
        self._write(self._helper.adding(self._text, text))

    def _take_back(self) -> None:
        self._write(self._text.rpartition(",")[0])

    def _paint_panel(self, canvas: Canvas, rect: FRect) -> FRect:
        places, x, row = [], 0.0, 0
        for word in self._helper.words:
            width = min(MOST_LABEL, canvas.measure(word.label, 14, "medium")) + (54 if word.icon else 32)
            width += 4 * HEIGHT - 14 if word.is_aimed else 0
            if x + width > WIDTH - 28 - HEIGHT - GAP:
                x, row = 0, row + 1
            if row < MOST_ROWS:
                places.append((word, FRect(x, row * (HEIGHT + GAP), width, HEIGHT)))
            x += width + GAP
        more = places[-1][1].bottom + GAP + 2 if places else 0
        whole = FRect(rect.x, rect.y - more, rect.width, rect.height + more)
        canvas.panel(whole, GOLD)
        for word, at in places:
            self._paint_word(canvas, at.move(whole.x + 14, whole.y + 36), word)
        if places:
            refusal = "" if self._text else "the line is empty"
            back = Command("take-back", "Take back the last", self._take_back, icon="undo", refusal=refusal)
            icon_button(canvas, FRect(rect.right - 14 - HEIGHT, rect.y - 2, HEIGHT, HEIGHT), back)
        return whole

    def _paint_word(self, canvas: Canvas, rect: FRect, word: Word) -> None:
        if not word.is_aimed:
            add = partial(self._add, word.text)
            button(canvas, rect, Command(f"word:{word.text}", word.label, add, icon=word.icon))
            return
        canvas.box(rect, RAISED, RAISED, 4)
        canvas.icon(word.icon, rect.x + 16, rect.centery, 14, TEXT)
        canvas.text(word.label, rect.x + 29, rect.centery, 14, TEXT, "medium", room=MOST_LABEL)
        for number, way in enumerate(_WAYS):
            text = f"{word.text} {way.title()}"
            command = Command(
                f"word:{text}", text, partial(self._add, text), icon="arrow", turn=ARROW_TURNS[way]
            )
            at = FRect(rect.right - (4 - number) * HEIGHT, rect.y + 1, HEIGHT - 2, HEIGHT - 2)
            icon_button(canvas, at, command)
