"""The card of a fight's description and goals. It asks for nothing, and goes at the first input."""

from collections.abc import Mapping
from math import inf

from pygame import FRect

from components.objectives import Goal, Objectives
from game.scenario.scenario import Scenario
from game.ui.battle.shared.objectives import KINDS, with_usual_win
from game.ui.kit.canvas import Canvas, Target, leading
from game.ui.kit.keys import reworded
from game.ui.kit.palette import ALLY, DIM, PANEL, TEXT, mix
from systems.core.text import capitalized, count

SECONDS = 6.0
MOST_OF_A_KIND = 2
_WIDTH, _LEAD, _MOST_LINES = 600, 132, 3
_LEADS = {"win": "TO WIN", "lose": "LOST IF", "bonus": "BONUS"}
# The kind of goal, whether it is the first of its kind, and its text.
Row = tuple[str, bool, str]


def goals_of(scenario: Scenario) -> tuple[Goal, ...]:
    parts = (part for entity in scenario.entities for part in entity)
    return next((part.goals for part in parts if isinstance(part, Objectives)), ())


class Briefing:
    def __init__(self, scenario: Scenario, is_wanted: bool) -> None:
        goals = goals_of(scenario) if is_wanted else ()
        goals = with_usual_win(goals) if goals or (is_wanted and scenario.header.text) else ()
        self._text = scenario.header.text
        self.rows: tuple[Row, ...] = tuple(
            (kind, not place, capitalized(goal.text))
            for kind in _LEADS
            for place, goal in enumerate([each for each in goals if each.kind == kind][:MOST_OF_A_KIND])
        )
        self._more, self._left = len(goals) - len(self.rows), SECONDS
        self._puzzle = scenario if scenario.is_puzzle else None
        if self._puzzle:
            self._left = inf

    def update(self, seconds: float) -> None:
        self._left -= seconds
        if self._left <= 0:
            self.close()

    def close(self) -> None:
        self.rows = ()

    def paint(self, canvas: Canvas, spots: Mapping[str, FRect]) -> None:
        spot = spots["guide"]
        if self._puzzle:
            header = self._puzzle.header
            goal = header.objective or " or ".join(text for kind, _, text in self.rows if kind == "win")
            lines = min(_MOST_LINES, len(canvas.wrap(header.text, spot.width - 32, 15))) if header.text else 0
            rect = FRect(spot.x - 8, spot.y - 4, spot.width + 16, 46 + lines * leading(15))
            canvas.stamp(_paint_puzzle, rect, goal, count(header.last_round, "turn").upper(), header.text)
        else:
            height = 62 + sum(_height(canvas, text) for _, _, text in self.rows)
            height += _text_height(canvas, self._text)
            rect = FRect(spot.centerx - _WIDTH / 2, spot.y + 4, _WIDTH, height)
            if own := spots.get("briefing"):
                rect.bottom = own.bottom
            note = f"Press J for {self._more} more" if self._more else "Press J for the details"
            canvas.stamp(_paint_card, rect, self.rows, reworded(note), self._text)
        # A click that puts it away must not give an order on the square beneath.
        canvas.targets.append(Target("briefing", rect, focusable=False))


def _height(canvas: Canvas, text: str) -> float:
    return min(2, len(canvas.wrap(text, _WIDTH - _LEAD - 16, 17))) * leading(17) + 5


def _text_height(canvas: Canvas, text: str) -> float:
    return min(_MOST_LINES, len(canvas.wrap(text, _WIDTH - 36, 15))) * leading(15) + 4 if text else 0


def _paint_puzzle(canvas: Canvas, rect: FRect, goal: str, turns: str, text: str) -> None:
    canvas.panel(rect, ALLY, mix(ALLY, PANEL, 0.8), line=2)
    canvas.icon("objective", 26, 22, 20, ALLY)
    width = canvas.text(f"IN {turns}", rect.right - 16, 22, 16, ALLY, "display", 1)
    canvas.text(goal, 44, 22, 20, TEXT, "medium", room=rect.width - width - 76)
    canvas.paragraph(text, 16, 38, rect.width - 32, 15, TEXT, _MOST_LINES)


def _paint_card(canvas: Canvas, rect: FRect, rows: tuple[Row, ...], note: str, about: str) -> None:
    canvas.panel(rect, ALLY, mix(ALLY, PANEL, 0.8), line=2)
    canvas.text("THE HEROES' OBJECTIVE", 18, 25, 20, TEXT, "display")
    canvas.text(note, rect.right - 16, 26, 14, DIM, align=1)
    canvas.paragraph(about, 18, 44, _WIDTH - 36, 15, TEXT, _MOST_LINES)
    y = 50 + _text_height(canvas, about)
    for kind, is_first, text in rows:
        icon, color, _ = KINDS[kind]
        if is_first:
            canvas.icon(icon, 28, y + 11, 18, color)
        lead = _LEADS[kind] if is_first else "" if kind == "bonus" else "OR"
        canvas.text(lead, 46, y + 11, 15, color, "display")
        canvas.paragraph(text, _LEAD, y, _WIDTH - _LEAD - 16, 17, TEXT, 2)
        y += _height(canvas, text)
