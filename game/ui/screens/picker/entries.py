"""What the picker lists: the shipped fights of a rule set or the puzzles, and then the user's own."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from game.errors import ScenarioError
from game.load.shelf import fights, numbers_under, shipped_fight, shipped_puzzle
from game.load.shipped import puzzle_listings
from game.progress.model import Progress
from game.scenario.scenario import Scenario
from game.ui.screens.picker.own_fights import OwnFight

# In place of a rule set's name.
PUZZLES = "puzzles"


class Entry(NamedTuple):
    id: str
    load: Callable[[], Scenario | ScenarioError]
    # A shipped one has a name, and the user's has a file.
    name: str = ""
    file: OwnFight | None = None

    @property
    def key(self) -> str:
        """What its wins are remembered under."""
        return self.file.key if self.file else self.name


def shipped_on(shelf: str) -> list[Entry]:
    if shelf == PUZZLES:
        puzzles = enumerate(puzzle_listings())
        return [Entry(f"puzzle:{n}", partial(shipped_puzzle, n), each.name) for n, each in puzzles]
    return [Entry(f"fight:{n}", partial(shipped_fight, n), fights()[n].name) for n in numbers_under(shelf)]


def own_on(shelf: str, files: Sequence[OwnFight]) -> list[Entry]:
    """They are numbered on from the shipped fights."""
    return [
        Entry(f"fight:{n}", partial(getattr, file, "loaded"), file=file)
        for n, file in enumerate(files, len(fights()))
        if (file.is_puzzle if shelf == PUZZLES else file.belongs_under(shelf) and not file.is_puzzle)
        and not file.is_demo
    ]


def first_unwon(names: Sequence[str], progress: Progress) -> int:
    """The first of all, if every one is won."""
    return next((number for number, name in enumerate(names) if not progress.has_won(name)), 0)
