"""How a run went, as numbers with plain labels."""

from game.demos.demo import Take
from game.demos.turns import ENDINGS
from game.history.branch import Branch

Outcome = dict[str, float | str]


def take_outcome(take: Take) -> Outcome:
    branch = Branch(take.scenario, take.seed)
    branch.play_these(take.answers)
    return branch_outcome(branch)


def branch_outcome(branch: Branch) -> Outcome:
    _, ours, theirs = branch.strengths[-1]
    return {
        "Result": ENDINGS.get(branch.winner or "", "Unfinished"),
        "Player side's HP": ours,
        "Enemy side's HP": theirs,
    }
