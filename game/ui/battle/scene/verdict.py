"""Which goals ended a fight, and what became of its bonuses, for the result screen."""

from collections.abc import Sequence
from typing import NamedTuple

from pygame import FRect

from components.objectives import Goal
from game.ui.battle.shared.objectives import USUAL_WIN
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import ALARM, ALLY, DIM, GOLD, TEXT
from systems.core.events import Event
from systems.core.text import capitalized
from systems.objectives.events import GoalMet

_REASON, _BONUS, _MOST_ROWS = 26, 21, 4


class Remark(NamedTuple):
    icon: str
    color: str
    label: str
    text: str


class Verdict:
    """Empty for a fight with no goals."""

    def __init__(
        self, goals: Sequence[Goal], events: Sequence[Event], winner: str | None, heroes_stand: bool
    ) -> None:
        self.reasons: list[Remark] = []
        self.bonuses: list[Remark] = []
        if not (goals and winner):
            return
        met = {event.goal for event in events if isinstance(event, GoalMet)}
        won, lost = (
            " · ".join(goal.text for n, goal in enumerate(goals, start=1) if n in met and goal.kind == kind)
            for kind in ("win", "lose")
        )
        # With no win of its own, a fight that is lost and yet drawn was also cleared.
        if not won and (winner == "player" or (winner == "draw" and lost)):
            won = USUAL_WIN.text
        if not lost and not heroes_stand and winner in ("enemy", "draw"):
            lost = "No hero can fight on"
        if won:
            self.reasons.append(Remark("objective", ALLY, "The heroes' objective is met", won))
        if lost:
            label = "But at the same moment" if won else "The heroes have lost"
            self.reasons.append(Remark("skull", ALARM, label, lost))
        if not self.reasons:
            why = "The heroes left the fight" if winner == "escaped" else "Time ran out"
            self.reasons.append(Remark("objective", DIM, "No objective was met", why))
        self.bonuses = [
            Remark("star", GOLD, "Bonus", goal.text)
            if n in met
            else Remark("close", DIM, "Missed", goal.text)
            for n, goal in enumerate(goals, start=1)
            if goal.kind == "bonus"
        ]

    @property
    def _columns(self) -> int:
        return 1 if len(self.bonuses) <= _MOST_ROWS else 2

    @property
    def height(self) -> int:
        return len(self.reasons) * _REASON + -(-len(self.bonuses) // self._columns) * _BONUS

    def paint(self, canvas: Canvas, rect: FRect) -> None:
        y = rect.y
        for remark in self.reasons:
            paint_remark(canvas, FRect(rect.x, y, rect.width, _REASON), remark, 17, True)
            y += _REASON
        width = rect.width / self._columns
        for number, remark in enumerate(self.bonuses):
            row, column = divmod(number, self._columns)
            cell = FRect(rect.x + column * width + 6, y + row * _BONUS, width - 12, _BONUS)
            paint_remark(canvas, cell, remark, 14, self._columns == 1)


def paint_remark(canvas: Canvas, rect: FRect, remark: Remark, size: int, is_centred: bool) -> None:
    label, text = f"{remark.label}:", capitalized(remark.text)
    lead = size + 12 + canvas.measure(label, size, "medium")
    width = min(rect.width, lead + canvas.measure(text, size) + 2)
    x, y = rect.centerx - width / 2 if is_centred else rect.x, rect.centery
    canvas.icon(remark.icon, x + size / 2, y, size, remark.color)
    canvas.text(label, x + size + 6, y, size, remark.color, "medium")
    canvas.text(text, x + lead, y, size, DIM if remark.label == "Missed" else TEXT, room=width - lead)
    if width == rect.width:
        canvas.tip(f"verdict:{rect.x}:{rect.y}", rect, f"{remark.label}\n{text}")
