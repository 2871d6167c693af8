"""What the lab's tabs have in common, and the two that list the fight itself: its log and its branches."""

import re
from collections.abc import Hashable
from functools import partial
from typing import TYPE_CHECKING

from pygame import FRect

from game.ui.kit.canvas import Canvas, Target
from game.ui.kit.fonts import Face
from game.ui.kit.palette import DIM, EDGE, FAINT, GOLD, RAISED, TEXT
from game.ui.kit.widgets import Scroll
from game.ui.lab.words import outcome
from game.ui.scenes.log import COLORS

if TYPE_CHECKING:
    from game.ui.lab.dock import LabDock


class Tab:
    name: str
    icon: str
    lines_a_notch = 1

    def __init__(self, dock: "LabDock") -> None:
        self.dock, self.scroll = dock, Scroll()

    def key(self) -> Hashable:
        """Changes whenever what it shows does."""
        raise NotImplementedError

    def paint(self, canvas: Canvas, rect: FRect) -> None:
        raise NotImplementedError

    def update(self) -> None:
        """Every frame, open or not."""

    def close(self) -> None:
        pass

    def wheel(self, down: int) -> None:
        self.scroll.by(down * self.lines_a_notch)

    def paint_scroll(self, canvas: Canvas, rect: FRect) -> None:
        self.scroll.draw(canvas, "scroll", FRect(rect.right + 4, rect.y, 4, rect.height))


def paint_heading(canvas: Canvas, text: str, rect: FRect, y: float) -> None:
    used = canvas.text(text.upper(), rect.x, y, 13, GOLD, "display", room=rect.width)
    canvas.fill(FRect(rect.x + used + 8, y, max(0, rect.width - used - 8), 1), EDGE)


def _gist(text: str) -> str:
    """A long line gives up what it was done with, to keep its result."""
    return re.sub(r" (?:from [^:]+(?=: )|(?:\w+ )?with [^,]+(?=, and))", "", text) if len(text) > 40 else text


def _paint_words(canvas: Canvas, text: str, at: FRect, right: float, color: str, face: Face) -> None:
    """Words recur and whole lines do not, so this spares a jump from lettering a screenful."""
    x, space = at.x, canvas.measure(" ", 13, face)
    for word in text.split(" "):
        if x + canvas.measure(word, 13, face) > right - 8:
            canvas.text("…", x - space, at.centery, 13, color)
            return
        x += canvas.text(word, x, at.centery, 13, color, face) + space


class LogTab(Tab):
    name, icon, lines_a_notch = "Log", "log", 3
    _LINE = 20
    _followed: Hashable = None

    def _known(self) -> int:
        """How many lines there are, less those of a live turn that has yet to be shown."""
        scene = self.dock.fight
        branch = scene.tape.branch
        is_new = scene.furthest < len(branch.events) and not scene.deck.is_replaying
        return branch.lines_before(scene.furthest) if is_new else len(branch.lines)

    def key(self) -> Hashable:
        scene = self.dock.fight
        now = scene.tape.branch, scene.tape.branch.lines_before(scene.position)
        if now != self._followed:
            self._followed = now
            self.scroll.total = self._known()
            self.scroll.reveal(min(self.scroll.total - 1, now[1] + 3))
            self.scroll.reveal(max(0, now[1] - 2))
        return now, self._known()

    def paint(self, canvas: Canvas, rect: FRect) -> None:
        scene = self.dock.fight
        branch = scene.tape.branch
        shown = branch.lines_before(scene.position)
        for place, number in enumerate(self.scroll.fit(int(rect.height // self._LINE), self._known())):
            line, row = (
                branch.lines[number],
                FRect(rect.x - 4, rect.y + place * self._LINE, rect.width + 6, self._LINE),
            )
            if number == shown - 1:
                canvas.box(row, GOLD, GOLD, 3, 1, 0.16)
            indent = {"turn": 4, "step": 10}.get(line.weight, 18)
            color = COLORS[line.weight] if number < shown else FAINT
            text = line.text.upper() if line.weight == "turn" else _gist(line.text)
            _paint_words(
                canvas, text, row.move(indent, 0), row.right, color, "display" if indent == 4 else "body"
            )
            tip = f"{line.text}\n{line.working}".strip() * (bool(line.working) or len(line.text) > 40)
            canvas.targets.append(Target(f"line:{number}", row, partial(self._go_to, number), tip=tip))
        self.paint_scroll(canvas, rect)

    def _go_to(self, line: int) -> None:
        scene = self.dock.fight
        if line < len(scene.tape.branch.lines):
            scene.wind_to(scene.tape.branch.position_of(line))


class BranchesTab(Tab):
    name, icon = "Branch", "swap"
    _ROW = 60

    def key(self) -> Hashable:
        tape = self.dock.fight.tape
        return tape.branch, len(tape.branches), len(tape.branch.marks), self._is_told()

    def _is_told(self) -> bool:
        """A live fight's end is not given away while it plays."""
        scene = self.dock.fight
        return scene.deck.is_replaying or scene.furthest >= len(scene.tape.branch.events)

    def paint(self, canvas: Canvas, rect: FRect) -> None:
        scene = self.dock.fight
        tape = scene.tape
        for place, number in enumerate(
            self.scroll.fit(int((rect.height - 60) // self._ROW), len(tape.branches))
        ):
            branch, row = (
                tape.branches[number],
                FRect(rect.x, rect.y + place * self._ROW, rect.width, self._ROW - 6),
            )
            lit = branch is tape.branch
            canvas.box(row, RAISED, GOLD if lit else EDGE, 5, 1 + lit)
            canvas.text(
                branch.name, row.x + 10, row.y + 16, 15, GOLD if lit else TEXT, "medium", room=row.width - 18
            )
            words, color = outcome(branch.winner if self._is_told() or not lit else None)
            used = canvas.text(words, row.x + 10, row.y + 37, 14, color, "medium")
            last = stop.heading if (stop := branch.last_turn) else ""
            _, ours, theirs = branch.strengths[-1]
            facts = f"{last} · HP {ours} to {theirs}".strip(" ·")
            canvas.text(facts, row.right - 8, row.y + 37, 13, DIM, align=1, room=row.width - used - 24)
            switch = partial(scene.deck.switch_to, branch)
            canvas.targets.append(
                Target(f"branch:{number}", row, switch, tip=branch.name * (len(branch.name) > 34))
            )
        note = (
            "Go back to any moment and press Play from here. Every branch is kept, and saved with the fight."
        )
        canvas.paragraph(note, rect.x, rect.bottom - 54, rect.width, 13, DIM)
        self.paint_scroll(canvas, FRect(rect.x, rect.y, rect.width, rect.height - 60))
