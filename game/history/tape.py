"""All the branches of one fight, and which of them is being shown."""

from game.history.branch import Branch


class Tape:
    def __init__(self, first: Branch) -> None:
        self.branches, self.branch = [first], first
        # The name of its file among the recent recordings, once it has one.
        self.file_name = ""

    def add(self, branch: Branch) -> None:
        branch.name = f"{len(self.branches) + 1}. {branch.name}"
        self.branches.append(branch)
        self.branch = branch

    def fork(self, mark: int, why: str) -> None:
        """Leave the current branch at a mark. One that has only just left there is used again."""
        old = self.branch
        new = old.cut(mark, f"{why}, from {old.label_at(old.marks[mark].events)}")
        if old.forked_at == mark and len(old.marks) <= mark + 2 and not old.winner:
            new.name = f"{old.name.partition('. ')[0]}. {new.name}"
            self.branches[self.branches.index(old)] = self.branch = new
        else:
            self.add(new)
