"""What a fight's `difficulty` means, in AI win rates against `normal` monsters."""

from collections.abc import Sequence
from typing import NamedTuple

from game.battle import Battle
from game.match import play
from game.scenario.scenario import Scenario

GRADES = range(1, 6)
# The least percentage that `casual` wins at each of the easier grades.
CASUAL_WINS = {1: 85, 2: 60, 3: 30}
# Where `casual` wins too seldom for those, `normal` wins over this percentage at grade 4, and under it at 5.
NORMAL_WINS = 50


class Rates(NamedTuple):
    casual: float
    # None where the grade does not depend on it.
    normal: float | None

    def fits(self, grade: int) -> bool:
        """A fight may be easier than grade 2 or 3 promises, but never harder."""
        if grade in CASUAL_WINS:
            return self.casual >= CASUAL_WINS[grade]
        if self.normal is None or self.casual >= CASUAL_WINS[3]:
            return False
        return self.normal > NORMAL_WINS if grade == 4 else self.normal < NORMAL_WINS


def is_win(scenario: Scenario, winner: str | None) -> bool:
    """Getting out counts where that is the goal."""
    return winner == "player" or (winner == "escaped" and getattr(scenario.header, "goal", "") == "escape")


def win_rate(scenario: Scenario, level: str, seeds: Sequence[int]) -> float:
    """As a percentage."""
    wins = 0
    for seed in seeds:
        with Battle(scenario, seed) as battle:
            wins += is_win(scenario, play(battle, level, "normal").winner)
    return 100 * wins / len(seeds)


def measure(scenario: Scenario, seeds: Sequence[int]) -> Rates:
    casual = win_rate(scenario, "casual", seeds)
    needs_normal = scenario.header.difficulty not in CASUAL_WINS
    return Rates(casual, win_rate(scenario, "normal", seeds) if needs_normal else None)
