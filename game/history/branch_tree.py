"""All the branches of one fight, and which of them is being shown."""

from collections.abc import Iterable

from game.history.branch import Branch
from game.history.receipts import Receipt
from game.platform.tracked import TrackedFile

MOST_REFUSED = 100


class BranchTree:
    def __init__(self, first: Branch) -> None:
        self.branches, self.branch = [first], first
        # Its file among the recent recordings, once it has one.
        self.file: TrackedFile | None = None
        # Likewise the file that the Mastermind's desk keeps it in.
        self.desk_file: TrackedFile | None = None
        self.last_finished: Branch | None = None
        # The text of a recording whose first branch today's rules can no longer make.
        self.original = ""
        # The kinds of help that the player has had, on any branch.
        self.helped: set[str] = set()
        # The desk's messages that were not taken, and how many answers the heroes had given by then.
        self._refused: tuple[int, list[Receipt]] = 0, []

    @property
    def refused(self) -> list[Receipt]:
        """They go once the heroes' question has been answered."""
        if (given := sum(answer.side == "player" for answer in self.branch.answers)) != self._refused[0]:
            self._refused = given, []
        return self._refused[1]

    def note_receipts(self, receipts: Iterable[Receipt]) -> None:
        """A sender's later message takes the place of one that was refused."""

        def sender(receipt: Receipt) -> str:
            return receipt.unit or receipt.name or receipt.text

        refused = self.refused
        for receipt in receipts:
            if receipt.status != "chatter":
                refused[:] = [old for old in refused if sender(old) != sender(receipt)]
            if receipt.status == "refused":
                refused[:] = [*refused, receipt][-MOST_REFUSED:]

    def add(self, branch: Branch) -> None:
        branch.name = f"{len(self.branches) + 1}. {branch.name}"
        self.branches.append(branch)
        self.branch = branch

    def fork(self, mark: int, why: str, in_place: bool = False) -> None:
        """Leave the current branch at a mark. With `in_place` the new one replaces it."""
        old = self.branch
        new = old.cut(mark, f"{why}, from {old.words_at(old.marks[mark].events)}")
        if in_place:
            new.name = old.name
            self.branches[self.branches.index(old)] = self.branch = new
        else:
            self.add(new)
