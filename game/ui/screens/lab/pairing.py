"""Which two branches the lab compares, and what it calls each."""

from game.demos.turns import turn_steps
from game.history.branch import Branch
from game.history.branch_tree import BranchTree
from game.lab.differences import differences
from game.ui.battle.scene.reloading import by_the_ai
from game.ui.screens.lab.versions import notes_of
from game.ui.slides.choosing import DemoRun
from game.ui.slides.recorded import RecordedFight


def _shared_events(one: Branch, other: Branch) -> int:
    pairs = enumerate(zip(one.events, other.events, strict=False))
    return next((n for n, (a, b) in pairs if a != b), min(len(one.events), len(other.events)))


def nearest(tree: BranchTree) -> Branch:
    """The branch that the one on show has most in common with; for a new version, the one before it."""
    branch, place = tree.branch, tree.branches.index(tree.branch)
    others = [*reversed(tree.branches[:place]), *tree.branches[place + 1 :]]
    if place and branch.forked_at is None:
        return others[0]
    kin = [other for other in others if other.scenario is branch.scenario]
    return max(kin, key=lambda other: _shared_events(branch, other), default=others[0])


def has_a_turn(branch: Branch) -> bool:
    return len(turn_steps(branch)) > 1


def label_of(tree: BranchTree, branch: Branch) -> str:
    notes = notes_of(tree)
    version = notes.version_of(branch.scenario)
    return f"{branch.name} (version {version.number})" if len(notes.versions) > 1 else branch.name


def run_of(tree: BranchTree, branch: Branch, beside: Branch) -> DemoRun:
    """A version that has not been played yet is given the orders of the branch beside it."""
    version_of = notes_of(tree).version_of
    version = version_of(branch.scenario)
    is_new = version is not version_of(beside.scenario) and branch.scenario.rules == beside.scenario.rules
    if is_new and not has_a_turn(branch):
        played, _ = beside.adapted(branch.scenario, by_the_ai, branch.name)
        return DemoRun(RecordedFight(played), (), f"The same orders (version {version.number})")
    return DemoRun(RecordedFight(branch), (), label_of(tree, branch))


def changes_between(left: Branch, right: Branch) -> str:
    return "; ".join(differences(left.scenario, right.scenario))
