"""A whole fight from a seed: drafted, tuned to its grade, and written out."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from game.errors import refuse
from game.generate.file_text import as_text
from game.generate.grid_fights import draft_grid_fight
from game.generate.lineups import draft_lineup
from game.generate.strength import Keys, at_strength
from game.generate.tuning import GOOD_ENOUGH, GradeTuning
from game.platform.executor import Executor, InProcess, report_progress
from game.scenario.validate.models import FORMAT

# The work that a fight may take, as `trials.py` counts it.
GRID_BUDGET, LINEUP_BUDGET = 9000, 8000
# A draft that is not good enough gives way to another, if this share of the work is left.
_WORTH_TRYING = 0.3
_MOST_DRAFTS = 12
# So that a second draft is not in the room of the next seed.
_LAYOUTS_APART = 17
# A seed that nobody chose is below this.
SEEDS = 1_000_000


class Request(NamedTuple):
    rules: str
    grade: int
    seed: int

    @property
    def command(self) -> str:
        return f"fivefold generate FILE --rules {self.rules} --seed {self.seed} --difficulty {self.grade}"


class Generated(NamedTuple):
    title: str
    # The AI win rates, in words.
    rates: str
    text: str


def draft(request: Request, number: int = 0) -> Keys:
    seed = f"{request.rules} {request.grade} {request.seed} {number}"
    # Of all that `Random` does, only this is promised never to change.
    chance = Random(seed).random
    if request.rules == "zobo":
        keys = draft_grid_fight(seed, request.seed + number * _LAYOUTS_APART, request.grade, chance)
    else:
        keys = draft_lineup(request.rules, request.grade, chance)
    return keys | {"format": FORMAT, "place": f"Skirmish {request.seed}", "difficulty": request.grade}


def generate(
    request: Request, executor: Executor | None = None, progress: Callable[[float], object] = report_progress
) -> Generated:
    """The same for any executor. `progress` is told the share that is done. Raises ScenarioError."""
    tuning = _tuned(request, executor or InProcess(), progress)
    strength = tuning.strength
    win = tuning.wins[strength]
    rates = ", ".join(
        f"{level} about {tuning.estimates[level].rate(strength):.0f}% (from {tally.fights} fights)"
        for level, tally in tuning.tallies.items()
    )
    remarks = (
        f"Made by: {request.command}",
        f"Won in: fivefold run FILE --seed {win.seed} --player {win.level}",
        f"AI win rates, estimated from fights with these foes and with weaker or stronger ones: {rates}.",
    )
    return Generated(tuning.draft["title"], rates, as_text(at_strength(tuning.draft, strength), remarks))


def _tuned(request: Request, executor: Executor, progress: Callable[[float], object]) -> GradeTuning:
    budget, done = GRID_BUDGET if request.rules == "zobo" else LINEUP_BUDGET, 0.0

    def spent(work: float) -> None:
        nonlocal done
        done += work
        progress(min(done / budget, 1))

    tried: list[GradeTuning] = []
    for number in range(_MOST_DRAFTS):
        tried.append(GradeTuning(draft(request, number), request.grade, executor, spent))
        tried[-1].run(max(budget - done, budget * _WORTH_TRYING))
        best = max(tried, key=lambda tuning: (tuning.is_won, tuning.confidence))
        if best.is_won and (best.confidence >= GOOD_ENOUGH or budget - done < budget * _WORTH_TRYING):
            break
    if not best.is_won:
        raise refuse(f"seed {request.seed}", "gave no fight that the AI could win; try another seed")
    return best
