"""Whether skill matters: the same fight with heroes of three levels."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import combinations

from game.lab.batches import Players
from game.lab.contenders import Contender
from game.lab.estimates import are_apart, wilson
from game.lab.simulation import MatchupRun

# The weakest first.
SKILLS = ("casual", "normal", "hard")
# Unless more or fewer are asked for, since `hard` is slow.
HARD_BATTLES = 30
# A smaller gap between two win rates is slight; and a rate that is surely this near to 0 or 1 is settled.
SLIGHT, SETTLED = 0.1, 0.25


def with_skill(players: Players, level: str) -> Players:
    return replace(players, player=Contender(level))


def skill_verdict(trials: Mapping[str, MatchupRun]) -> tuple[str, str]:
    """A word for programs and a sentence for people, from each level's trial, the weakest first."""
    rates = {level: (trial.win_rate, trial.tally.battles) for level, trial in trials.items() if trial.played}
    if len(rates) < len(trials):
        return "unclear", "Not every level has played yet."
    gaps = [
        (rates[strong][0] - rates[weak][0], weak, strong)
        for weak, strong in combinations(rates, 2)
        if are_apart(*rates[weak], *rates[strong])
    ]
    if gaps:
        gap, weak, strong = max(gaps, key=lambda each: abs(each[0]))
        figures = f"{weak} heroes win {rates[weak][0]:.0%} of fights, {strong} ones {rates[strong][0]:.0%}"
        if gap < 0:
            return "backwards", f"More skill does not help here: {figures}."
        if gap < SLIGHT:
            return "slight", f"Skill matters only a little here: {figures}."
        return "matters", f"Skill matters here: {figures}."
    intervals = [wilson(*each) for each in rates.values()]
    if all(low >= 1 - SETTLED for low, _ in intervals):
        return "none", "Skill hardly matters here: heroes of every level nearly always win."
    if all(high <= SETTLED for _, high in intervals):
        return "none", "Skill hardly matters here: heroes of every level nearly always lose."
    return (
        "unclear",
        "These fights do not show that skill matters: the levels differ no more than chance allows.",
    )
