"""The fight in words: the last few lines beside the board, and all of them on a page."""

import re
from collections.abc import Sequence

from pygame import FRect

from game.ui.kit.canvas import Canvas, Target, leading
from game.ui.kit.page import Passage, heading
from game.ui.kit.palette import ALLY, DIM, GOLD, TEXT
from game.ui.kit.widgets import Command, keycap
from systems.core.narration import Line

COLORS = {"turn": GOLD, "step": ALLY, "major": GOLD, "normal": TEXT, "minor": DIM}
MOST_LINES = 6


def log_passages(lines: Sequence[Line]) -> list[Passage]:
    passages = []
    for line in lines:
        if line.weight == "turn":
            passages.append(heading(line.text))
        else:
            passages.append(
                Passage(line.text, COLORS[line.weight], indent=14 if line.weight == "step" else 32)
            )
        if line.working:
            passages.append(Passage(line.working, DIM, indent=56))
    return passages or [Passage("Nothing has happened yet.", DIM)]


def _unbroken(text: str) -> str:
    """Keep `HP 9 → 4` and `[6, 3]` on one line."""
    return re.sub(
        r"\w+ \d+ → \d+|\[\d+, \d+]", lambda found: found[0].replace(" ", "\N{NO-BREAK SPACE}"), text
    )


def paint_recent(canvas: Canvas, rect: FRect, lines: Sequence[Line], open_log: Command) -> None:
    canvas.panel(rect)
    canvas.text("LOG", rect.x + 14, rect.y + 18, 14, DIM, "display")
    width = keycap(canvas, open_log.key_name, rect.right - 12, rect.y + 18)
    canvas.text("All, with the arithmetic", rect.right - 18 - width, rect.y + 18, 13, DIM, align=1)
    canvas.targets.append(open_log.target(FRect(rect.x + 4, rect.y + 4, rect.width - 8, 28)))
    room, height = rect.width - 28, rect.height - 44
    shown: list[tuple[Line, float]] = []
    for line in reversed(lines):
        if line.weight == "minor" or (line.weight == "step" and shown and shown[-1][0].weight == "step"):
            continue
        tall = min(MOST_LINES, len(canvas.wrap(_unbroken(line.text), room, 13))) * leading(13) + 2
        if (height := height - tall) < 0:
            break
        shown.append((line, tall))
    y = rect.y + 36
    for number, (line, tall) in enumerate(reversed(shown)):
        canvas.paragraph(_unbroken(line.text), rect.x + 14, y, room, 13, COLORS[line.weight], most=MOST_LINES)
        if line.working:
            canvas.targets.append(
                Target(f"line:{number}", FRect(rect.x + 8, y, room + 12, tall), tip=line.working)
            )
        y += tall
