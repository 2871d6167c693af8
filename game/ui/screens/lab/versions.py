"""The versions that a fight has gone through in one branch tree, and what the lab has learnt of each."""

from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from game.history.branch_tree import BranchTree
from game.lab.batches import Matchup, Players
from game.lab.differences import differences
from game.lab.simulation import MatchupRun
from game.mods.mod import Mod
from game.scenario.scenario import Scenario


@dataclass(eq=False)
class Version:
    number: int
    scenario: Scenario
    # With its mods' code as it was then.
    matchup: Matchup
    # From the first version, with the latest first.
    changes: list[str]
    trials: dict[Players, MatchupRun] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return f"Version {self.number}"

    @property
    def about(self) -> str:
        if self.number == 1:
            return "The fight as it was opened"
        return "; ".join(self.changes) or "Plays as version 1 does"

    def summaries(self) -> list[str]:
        """For one line, from the longest to the shortest."""
        if not self.changes:
            return [self.name]
        more = f", and {len(self.changes) - 1} more" if len(self.changes) > 1 else ""
        return [f"{self.name}. {self.about}", self.changes[0] + more, self.name]


class LabNotes:
    """What the lab keeps of a fight. It outlasts the lab's frame, which a visit to the editor closes."""

    def __init__(self) -> None:
        # The open tab's name, and how many branches have been looked at.
        self.tab, self._read = "", 0
        self._by_text: dict[tuple[bytes, tuple[Mod, ...]], Version] = {}
        self._by_scenario: WeakKeyDictionary[Scenario, Version] = WeakKeyDictionary()

    @property
    def versions(self) -> list[Version]:
        return list(self._by_text.values())

    def read(self, tree: BranchTree) -> None:
        for branch in tree.branches[self._read :]:
            self.version_of(branch.scenario)
        self._read = len(tree.branches)

    def version_of(self, scenario: Scenario) -> Version:
        if scenario not in self._by_scenario:
            matchup = Matchup.of(scenario)
            text = matchup.document, scenario.mods
            if text not in self._by_text:
                self._by_text[text] = Version(
                    len(self._by_text) + 1, scenario, matchup, self._changes(scenario)
                )
            self._by_scenario[scenario] = self._by_text[text]
        return self._by_scenario[scenario]

    def _changes(self, scenario: Scenario) -> list[str]:
        if not (earlier := self.versions):
            return []
        first = earlier[0].scenario
        edited = {mod.id for mod in first.mods if mod not in scenario.mods}
        changes = [
            *differences(first, scenario),
            *(f"{mod.id}.py edited" for mod in scenario.mods if mod.id in edited),
        ]
        return sorted(changes, key=lambda each: each in earlier[-1].changes)


_notes: WeakKeyDictionary[BranchTree, LabNotes] = WeakKeyDictionary()


def notes_of(tree: BranchTree) -> LabNotes:
    if tree not in _notes:
        _notes[tree] = LabNotes()
    _notes[tree].read(tree)
    return _notes[tree]
