"""A one-line text field that checks what is typed as it goes."""

from collections.abc import Callable, Sequence

import pygame
from pygame import FRect

from game.ui.kit.canvas import Canvas
from game.ui.kit.page import Passage
from game.ui.kit.palette import ALARM, ALLY, BACKGROUND, DIM, EDGE, GOLD, SP
from game.ui.kit.scene import Scene, SceneStack
from game.ui.kit.widgets import Command, button
from systems.core.text import capitalized

MOST = 600
WIDTH, NOTE_WIDTH, NOTE_LINES, NOTE_PITCH = 740, 456, 3, 19


class Prompt(Scene):
    backdrop = "live"
    takes_text = True
    # From the foot of the window to its top.
    lift = 314

    def __init__(
        self, app: SceneStack, title: str, example: str, text: str,
        why_not: Callable[[str], str], accept: Callable[[str], object], most: int = MOST,
        fine: str | Callable[[str], str] = "Legal",
    ) -> None:  # fmt: skip
        """`fine` is what it says of a text that it would take."""
        super().__init__(app)
        self._title, self._example, self._why_not, self._accept = title, example, why_not, accept
        self._text, self._caret, self._most, self._fine = text, len(text), most, fine
        # The opening text starts selected, so typing replaces it and an arrow key keeps it.
        self._selected = bool(text)

    def _note(self) -> tuple[str, str, str]:
        """Its words, icon and colour. To have typed nothing yet is no mistake."""
        if refusal := self._why_not(self._text):
            return (
                (capitalized(refusal), "warning", ALARM)
                if self._text
                else (capitalized(refusal), "pencil", DIM)
            )
        return self._fine if isinstance(self._fine, str) else self._fine(self._text), "check", ALLY

    def _paint_panel(self, canvas: Canvas, rect: FRect) -> FRect:
        """Returns the whole of it, which a subclass may extend upward."""
        canvas.panel(rect, GOLD)
        return rect

    def paint(self, canvas: Canvas) -> None:
        note, icon, color = self._note()
        lines = max(1, min(NOTE_LINES, len(canvas.wrap(note, NOTE_WIDTH, 15))))
        rect = FRect(
            canvas.rect.centerx - WIDTH / 2, canvas.rect.bottom - self.lift, WIDTH, 97 + lines * NOTE_PITCH
        )
        top = self._paint_panel(canvas, rect).y + 19
        used = canvas.text(self._title.upper(), rect.x + 14, top, 14, GOLD, "display", room=260)
        canvas.text(self._example, rect.right - 14, top, 14, DIM, align=1, room=WIDTH - used - 44)
        field = FRect(rect.x + 14, rect.y + 36, rect.width - 28, 34)
        canvas.box(field, BACKGROUND, EDGE)
        before, after = self._text[: self._caret] + self.composition, self._text[self._caret :]
        if self._selected and self.composition:
            before, after = self.composition, ""
        caret = canvas.measure(before, 18)
        x = field.x + 10 - max(0, caret - field.width + 24)
        with canvas.clipped(field.inflate(-8, -2)):
            if self._selected and not self.composition:
                canvas.fill(FRect(x, field.y + 5, canvas.measure(self._text, 18), 24), SP, 0.35)
            canvas.text(before + after, x, field.centery, 18)
            self.paint_caret(canvas, x + caret, field.centery, 18)
        canvas.icon(icon, rect.x + 22, rect.y + 92, 15, color)
        canvas.paragraph(note, rect.x + 36, rect.y + 82, NOTE_WIDTH, 15, color, NOTE_LINES)
        cancel = Command("cancel", "Cancel", lambda: self.app.close(self), ("escape",))
        button(canvas, FRect(rect.right - 238, rect.y + 78, 108, 29), cancel)
        use = Command("ok", "Use", self._use, ("return",))
        button(canvas, FRect(rect.right - 124, rect.y + 78, 110, 29), use, True)

    def controls(self) -> Sequence[Passage]:
        return Passage("Move the caret", lead="← →"), Passage("Select all · paste", lead="Ctrl+A · Ctrl+V")

    def _use(self) -> None:
        if not self._why_not(self._text):
            self.app.close(self)
            self._accept(self._text)

    def _splice(self, start: int, end: int, text: str) -> None:
        if self._selected:
            start, end = 0, len(self._text)
        self._text = (self._text[:start] + text + self._text[end:])[: self._most]
        self._caret, self._selected = min(start + len(text), self._most), False

    def on_text(self, text: str) -> None:
        self._splice(self._caret, self._caret, "".join(c if c.isprintable() else " " for c in text))

    def on_key(self, key: str) -> None:
        moves = {"left": self._caret - 1, "right": self._caret + 1, "home": 0, "end": len(self._text)}
        if key in moves:
            self._caret, self._selected = max(0, min(moves[key], len(self._text))), False
        elif key == "backspace":
            self._splice(max(0, self._caret - 1), self._caret, "")
        elif key == "delete":
            self._splice(self._caret, self._caret + 1, "")
        elif key == "ctrl+a":
            self._selected = True
        elif key == "ctrl+v":
            # A pasted list of orders must still be parted on one line.
            self.on_text(", ".join(filter(str.strip, pygame.scrap.get_text().splitlines())))
        else:
            self.on_shortcut(key)
