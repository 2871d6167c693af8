"""Taking back the last thing that the Mastermind did: a ruling, or a side's orders."""

from collections.abc import Collection
from typing import NamedTuple

from game.battle import EDIT
from game.history.branch import Branch
from game.history.branch_tree import BranchTree

_WHAT = {"place": "the heroes' places", "escape": "the answer", "turn": "the last turn"}


class UndoStep(NamedTuple):
    # How many answers came before it.
    start: int
    what: str
    # What was given, by unit. It is entered again, to be changed.
    orders: dict[str, str]
    # Whether the fight has moved on since.
    was_played: bool


def last_step(branch: Branch, humans: Collection[str]) -> UndoStep | None:
    """An AI's orders and a turn's typed dice go back with whatever led to them."""
    answers = branch.answers
    own = (n for n, a in enumerate(answers) if a.kind == EDIT or (a.side in humans and a.kind != "roll"))
    if (end := max(own, default=None)) is None:
        return None
    last, start, mark = answers[end], end, branch.marks[_mark_before(branch, end)]
    if last.kind == EDIT:
        return UndoStep(end, "the ruling", {}, False)
    while start > mark.answers and (answers[start - 1].kind, answers[start - 1].side) == (
        last.kind,
        last.side,
    ):
        start -= 1
    orders = {answer.unit: answer.order for answer in answers[start : end + 1] if answer.order}
    if (last.kind, last.side) == ("turn", "enemy"):
        return UndoStep(start, "the monsters' orders", orders, False)
    return UndoStep(start, _WHAT[last.kind], orders, True)


def _mark_before(branch: Branch, answer: int) -> int:
    return max(n for n, mark in enumerate(branch.marks) if mark.answers <= answer)


def take_back(tree: BranchTree, step: UndoStep) -> None:
    """What has been played stays as a branch of its own, so that the lab can still show it."""
    old, mark = tree.branch, _mark_before(tree.branch, step.start)
    tree.fork(mark, "Taken back", in_place=not step.was_played)
    with tree.branch.new_battle() as battle:
        tree.branch.rewind(battle, mark)
        for answer in old.answers[old.marks[mark].answers : step.start]:
            battle.redo(answer, advance=False)
        tree.branch.follow(battle)
    tree.branch.plans = step.orders if step.was_played else old.plans | step.orders
