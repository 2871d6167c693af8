"""Playing a candidate, and counting the work that it took. A clock would make a seed's fight vary."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from game.battle import Battle
from game.edit.toml_text import parsed
from game.generate.grades import is_win
from game.load.building import build_scenario
from game.load.library import Library
from game.match import answer_with, bots_for, less_garbage_collection
from game.scenario.scenario import Scenario

# A fight on the grid that lasts longer drags, and counts as lost. Above grade 1 a deadline comes first.
MOST_TURNS = 13
# The work of a fight's set-up, and of one decision in a side view.
_SET_UP, _DECISION = 4, {"rows": 0.2, "highroll": 0.5, "finisher": 0.45, "tempo": 0.45}
# The work of one unit's turn on the grid, by who plans it.
_GRID_TURN = {"casual": 4.5, "normal": 52, "monster": 13}


class TrialTally(NamedTuple):
    wins: int = 0
    fights: int = 0
    # In about a millisecond of one core.
    work: float = 0
    # The seed of the first win.
    won_on: int | None = None

    def plus(self, other: "TrialTally") -> "TrialTally":
        won_on = self.won_on if self.wins else other.won_on
        return TrialTally(self.wins + other.wins, self.fights + other.fights, self.work + other.work, won_on)


@lru_cache(maxsize=8)
def load_text(text: str, name: str = "candidate") -> Scenario:
    """Raises ScenarioError, or TOMLDecodeError."""
    return build_scenario(Library(parsed(text, name), None), name)


@less_garbage_collection()
def try_out(text: str, level: str, seeds: Sequence[int]) -> TrialTally:
    """How heroes of this level fare against `normal` monsters."""
    scenario, tally = load_text(text), TrialTally()
    for seed in seeds:
        tally = tally.plus(_play(scenario, level, seed))
    return tally


def _play(scenario: Scenario, level: str, seed: int) -> TrialTally:
    work, turns = float(_SET_UP), 0
    with Battle(scenario, seed) as battle:
        bots = bots_for(battle, level)
        while decision := battle.pending:
            if scenario.rules != "zobo":
                work += _DECISION[scenario.rules]
            elif (turns := turns + 1 if decision.opens_turn else turns) > MOST_TURNS:
                break
            elif decision.side:
                work += _GRID_TURN[level if decision.side == "player" else "monster"]
            answer_with(battle, bots)
        return TrialTally(1, 1, work, seed) if is_win(scenario, battle.winner) else TrialTally(0, 1, work)
