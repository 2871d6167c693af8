"""The Odds tab's comparison of heroes of each level."""

from collections.abc import Mapping

from pygame import FRect

from game.lab.estimates import wilson
from game.lab.simulation import MatchupRun
from game.lab.skill import SKILLS, skill_verdict
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import ALLY, BACKGROUND, DIM, INK, TEXT

_ROW = 30


def paint_skills(canvas: Canvas, rect: FRect, trials: Mapping[str, MatchupRun]) -> None:
    """`trials` lacks the levels that have not been run."""
    for number, level in enumerate(SKILLS):
        row, trial = FRect(rect.x, rect.y + number * _ROW, rect.width, _ROW), trials.get(level)
        scale = FRect(row.x + 56, row.centery - 6, row.width - 146, 12)
        canvas.text(level.title(), row.x, row.centery, 14, TEXT, "medium", room=54)
        canvas.fill(scale, BACKGROUND)
        if trial and trial.played:
            rate, fights = trial.win_rate, trial.tally.battles
            low, high = wilson(rate, fights)
            canvas.fill(FRect(scale.topleft, (scale.width * rate, scale.height)), ALLY)
            spread = FRect(scale.x + scale.width * low, scale.centery - 2, scale.width * (high - low), 4)
            canvas.box(spread, INK, TEXT)
            canvas.text(f"{rate:.0%}", scale.right + 42, row.centery, 15, TEXT, "medium", 1)
            canvas.text(f"of {fights}", row.right, row.centery, 14, DIM, align=1)
            canvas.tip(f"skill:{level}", row, f"95% interval: {low:.0%} to {high:.0%}")
    is_known = len(trials) == len(SKILLS) and all(trial.played for trial in trials.values())
    note = (
        skill_verdict(trials)[1]
        if is_known
        else "Does skill matter? Heroes of each level play the same seeds."
    )
    canvas.paragraph(
        note, rect.x, rect.y + len(SKILLS) * _ROW + 2, rect.width, 14, TEXT if is_known else DIM, 3
    )
