"""The lab's log: every line of the fight, and the way to its moment."""

import re
from bisect import bisect_left
from collections.abc import Hashable
from functools import partial
from itertools import groupby
from operator import itemgetter

from pygame import FRect

from game.ui.battle.shared.log import COLORS
from game.ui.kit.canvas import Canvas, Target
from game.ui.kit.fonts import Face
from game.ui.kit.palette import DIM, FAINT, GOLD, mix
from game.ui.screens.lab.tabs import WIDTH, Lab, Tab
from systems.core.narration import Line

SIZE, PITCH, HANG = 15, 20, 10
# A change such as "HP 53 → 50" stays on one line.
_CHANGE = re.compile(r"(?:\b[A-Z]P )?\S+ → \S+")
_TO_COME = mix(FAINT, DIM, 0.4)


def _style(line: Line) -> tuple[float, Face]:
    """Its indent and its face, which tell the weights apart without their colours."""
    styles: dict[str, tuple[float, Face]] = {
        "turn": (0, "display"),
        "step": (0, "medium"),
        "major": (8, "medium"),
    }
    return styles.get(line.weight, (8, "body"))


def _paint_words(canvas: Canvas, text: str, x: float, y: float, color: str, face: Face) -> None:
    """Words recur and whole lines do not, so this spares a jump from lettering a screenful."""
    space = canvas.measure(" ", SIZE, face)
    for word in text.split():
        x += canvas.text(word, x, y, SIZE, color, face) + space


class LogTab(Tab):
    name, icon, lines_a_notch = "Log", "log", 3

    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        # The lines, wrapped: each row has its line's number and its part of the text.
        self._rows: list[tuple[int, str]] = []
        self._wrapped_for: Hashable = None
        self._followed: Hashable = None

    def _rows_before(self, line: int) -> int:
        return bisect_left(self._rows, line, key=itemgetter(0))

    def _known(self) -> int:
        """How many rows there are, less those of a live turn that has yet to be shown."""
        scene = self.lab.fight
        branch = scene.tree.branch
        is_new = scene.furthest < len(branch.events) and not scene.replay.is_replaying
        return self._rows_before(branch.lines_before(scene.furthest)) if is_new else len(self._rows)

    def _wrap_new_lines(self) -> None:
        canvas, branch = self.lab.app.window_canvas, self.lab.fight.tree.branch
        if self._wrapped_for != (branch, canvas.scale):
            self._wrapped_for, self._rows, self._followed = (branch, canvas.scale), [], None
        for number in range(self._rows[-1][0] + 1 if self._rows else 0, len(branch.lines)):
            line = branch.lines[number]
            (indent, face), text = _style(line), line.text.upper() if line.weight == "turn" else line.text
            text = _CHANGE.sub(lambda change: change[0].replace(" ", "\N{NO-BREAK SPACE}"), text)
            self._rows += [(number, part) for part in canvas.wrap(text, WIDTH - indent - HANG, SIZE, face)]

    def key(self) -> Hashable:
        scene = self.lab.fight
        self._wrap_new_lines()
        now = self._rows_before(scene.tree.branch.lines_before(scene.position))
        # Until it is first painted, it is not known how many rows fit.
        if self.scroll.shown and (now, self.scroll.shown) != self._followed:
            self._followed = now, self.scroll.shown
            self.scroll.reveal(min(self._known() - 1, now + 4))
            self.scroll.reveal(max(0, now - self.scroll.shown // 2))
        return self._wrapped_for, now, self._known()

    def paint(self, canvas: Canvas, rect: FRect) -> None:
        scene, y = self.lab.fight, rect.y
        branch, seen = scene.tree.branch, self.scroll.fit(int(rect.height // PITCH), self._known())
        shown = branch.lines_before(scene.position)
        for number, group in groupby(self._rows[seen.start : seen.stop], itemgetter(0)):
            line, parts = branch.lines[number], [part for _, part in group]
            box = FRect(rect.x - 4, y, rect.width + 6, PITCH * len(parts))
            if number == shown - 1:
                canvas.box(box, GOLD, GOLD, 3, 1, 0.16)
            (indent, face), color = _style(line), COLORS[line.weight] if number < shown else _TO_COME
            for place, part in enumerate(parts):
                _paint_words(
                    canvas, part, rect.x + indent + (HANG if place else 0), y + PITCH / 2, color, face
                )
                y += PITCH
            tip = f"{line.text}\n{line.working}" if line.working else ""
            canvas.targets.append(Target(f"line:{number}", box, partial(self._go_to, number), tip=tip))
        self.paint_scroll(canvas, rect)

    def _go_to(self, line: int) -> None:
        scene = self.lab.fight
        if line < len(scene.tree.branch.lines):
            scene.seek(scene.tree.branch.position_of(line))
