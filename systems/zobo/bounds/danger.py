"""What the bounds find that nobody was told: where blows could fall, and the worst for each hero."""

from collections.abc import Mapping
from operator import itemgetter
from types import MappingProxyType
from typing import NamedTuple

from components.grid import GAPS, WALKABLE, Square
from systems.zobo.geometry import Rows, open_ground

# The step given to what happens after the last one. What happens before the first has step 0.
END_OF_TURN = 1000


class Toll(NamedTuple):
    """The most HP and SP that one unit, tile or trigger could take."""

    name: str
    hp: int
    sp: int


class Risk(NamedTuple):
    """The most that a hero could be down by at any point of the turn, and from whom."""

    hp: int = 0
    sp: int = 0
    may_die: bool = False
    may_go_insane: bool = False
    tolls: tuple[Toll, ...] = ()


class Danger(NamedTuple):
    # By step, the squares that something untold could strike, with the most damage before suits and levels.
    strikes: Mapping[int, Mapping[Square, int]] = MappingProxyType({})
    risks: Mapping[str, Risk] = MappingProxyType({})
    # The last step with a known order. The turn may close at any later one.
    known: int = 0
    # The last step in `strikes` holds for every later one too.
    repeats: bool = False
    # What it leaves out, if a mod is in play.
    doubt: str = ""

    def at(self, step: int) -> Mapping[Square, int]:
        """The first step has the opening skills too, and those that may be the last have the turn's end."""
        last = max((each for each in self.strikes if each < END_OF_TURN), default=0)
        steps = {min(step, last) if self.repeats and step < END_OF_TURN else step}
        steps |= {0} if step == 1 else set()
        steps |= {END_OF_TURN} if step >= self.known else set()
        found: dict[Square, int] = {}
        for each in steps:
            for square, damage in self.strikes.get(each, {}).items():
                found[square] = found.get(square, 0) + damage
        return found


class StrikeLog:
    """Gathers `Danger.strikes`. One source strikes once in a step, and several sources add up."""

    def __init__(self) -> None:
        self._open: dict[str, dict[frozenset[Square], int]] = {}
        self.steps: dict[int, Mapping[Square, int]] = {}

    def add(self, source: str, squares: frozenset[Square], damage: int) -> None:
        if squares:
            areas = self._open.setdefault(source, {})
            areas[squares] = max(1, damage, areas.get(squares, 0))

    def close(self, step: int, rows: Rows) -> None:
        """Squares on which nobody can be are left out."""
        total: dict[Square, int] = {}
        for areas in self._open.values():
            hardest: dict[Square, int] = {}
            for squares, damage in sorted(areas.items(), key=itemgetter(1)):
                hardest |= dict.fromkeys(squares, damage)
            for square, damage in hardest.items():
                total[square] = total.get(square, 0) + damage
        floor = open_ground(rows, (1, 1), WALKABLE + GAPS)
        self.steps[step], self._open = {at: total[at] for at in floor.intersection(total)}, {}
