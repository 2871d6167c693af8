"""Finds the strength at which a draft fits its grade, by a sequential test.

Each trial is played at the strength that then seems best. Results are read in the order of the trials,
a fixed number behind, so the answer does not depend on how many workers play them, or how fast.
"""

from collections import Counter, deque
from collections.abc import Callable
from functools import partial
from math import prod
from typing import NamedTuple

from game.generate.estimate import Estimate, RateBand
from game.generate.file_text import as_text
from game.generate.strength import Keys, at_strength, strengths
from game.generate.trials import TrialTally, try_out
from game.platform.executor import Executor, Job

# What each grade aims at: inside its limits in `grades.py`, and harder than the grade before.
AIMS = {
    1: {"casual": RateBand(88, 97.5)},
    2: {"casual": RateBand(64, 86)},
    3: {"casual": RateBand(35, 62)},
    4: {"casual": RateBand(0, 28), "normal": RateBand(53, 100)},
    5: {"casual": RateBand(0, 28), "normal": RateBand(12, 44)},
}
# The grid can afford few trials, so it aims further from the limits: better too easy than a wall.
_GRID_AIMS = AIMS | {
    1: {"casual": RateBand(90, 98.4)},
    2: {"casual": RateBand(70, 94)},
    3: {"casual": RateBand(42, 78)},
    4: {"casual": RateBand(0, 24), "normal": RateBand(53, 100)},
}
# Before `normal` plays, `casual` finds about this rate, with this share of the work, by grade.
_SCOUTED, _SCOUTING = RateBand(10, 40), {4: 0.35, 5: 0.14}
# The test ends once it is this sure, and has played this many fights at the very strength: a rate can jump
# where one more HP takes one more hit.
_SURE, _CONFIRMING = 0.93, 30
# It gives a draft up that is less sure than this. The bar rises to the other over so many fights.
_HOPELESS, GOOD_ENOUGH, _PATIENCE = 0.12, 0.6, 180
# The share of its work by which a test may run over, while it has been won at no strength near the best.
_OVERTIME = 0.35
# A strength is near the best if it is this share as sure.
_NEARLY = 0.9
# Seeds that nobody is likely to check the grade with.
_FIRST_SEED = 1_000_000
MOST_RUNNING = 3


class _Rules(NamedTuple):
    # First guesses: the strength at which `casual` wins half, by grade, and how much more `normal` can take.
    middles: tuple[int, ...]
    gap: int
    fights_a_trial: int = 5
    # How far out the first may well be.
    spread: int = 10


_RULES = {
    "zobo": _Rules((18, 16, 15, 14, 8), 13, 1, 13),
    "rows": _Rules((-6,) * 5, 22),
    "highroll": _Rules((0,) * 5, 10),
    "finisher": _Rules((-10,) * 5, 10),
    "tempo": _Rules((-5,) * 5, 13),
}
_GAP_SPREAD = 8


class Win(NamedTuple):
    level: str
    seed: int


class _Trial(NamedTuple):
    level: str
    strength: int
    job: Job[TrialTally]


class GradeTuning:
    def __init__(self, draft: Keys, grade: int, executor: Executor, spent: Callable[[float], object]) -> None:
        """`spent` is told of each trial's work."""
        self.draft, self._grade, self._executor, self._spent = draft, grade, executor, spent
        self._rules, self._strengths = _RULES[draft["rules"]], strengths(draft["rules"])
        self.estimates = {"casual": Estimate(self._rules.middles[grade - 1], self._rules.spread)}
        self._final_aims = (_GRID_AIMS if draft["rules"] == "zobo" else AIMS)[grade]
        self.tallies = dict.fromkeys(self._final_aims, TrialTally())
        self._aims = {"casual": _SCOUTED} if "normal" in self._final_aims else self._final_aims
        self._running: deque[_Trial] = deque()
        self._seed = _FIRST_SEED
        # Fights begun, by level and strength.
        self._begun: Counter[tuple[str, int]] = Counter()
        # The first at each strength.
        self.wins: dict[int, Win] = {}

    @property
    def work(self) -> float:
        return sum(round(tally.work) for tally in self.tallies.values())

    @property
    def is_won(self) -> bool:
        return bool(self.wins)

    @property
    def strength(self) -> int:
        """The best of those at which it has been won. There must be one."""
        return max(self.wins, key=self._confidence)

    @property
    def confidence(self) -> float:
        """The chance that at `strength` it is what its grade aims at."""
        return self._confidence(self.strength) if self.is_won else 0

    def run(self, budget: float) -> None:
        if "normal" in self._final_aims:
            self._test(budget * _SCOUTING[self._grade], is_final=False)
            self.estimates["normal"] = Estimate(
                self.estimates["casual"].middle + self._rules.gap, _GAP_SPREAD
            )
            self._aims = self._final_aims
        self._test(budget, is_final=True)

    def _confidence(self, strength: int) -> float:
        return prod(self.estimates[level].chance_within(strength, aim) for level, aim in self._aims.items())

    def _best(self) -> int:
        return max(self._strengths, key=self._confidence)

    def _test(self, budget: float, is_final: bool) -> None:
        overtime, confirming = (budget * _OVERTIME, _CONFIRMING) if is_final else (0, 0)
        while True:
            strength = self._best()
            level, confidence = self._least_known(strength), self._confidence(strength)
            # How well the strengths that have been won can stand in for the best, from 0 to 1.
            proof = self.confidence / confidence if confidence else 0
            has_begun = self.tallies[level].fights > 0
            is_sure = confidence > _SURE and self._begun[level, strength] >= confirming
            is_settled = has_begun and (confidence < self._least_hope() or (proof >= _NEARLY and is_sure))
            # Enough to keep two cores busy. More would waste the costly trials on a stale guess.
            has_room = len(self._running) < (MOST_RUNNING if level == "casual" else 2)
            can_pay = self._committed(level) <= budget + overtime * (1 - proof)
            if has_room and not is_settled and (can_pay or not has_begun):
                self._start(level, strength)
            elif self._running:
                self._read(self._running.popleft())
            else:
                return

    def _least_hope(self) -> float:
        fights = sum(tally.fights for tally in self.tallies.values())
        return max(_HOPELESS, GOOD_ENOUGH * min(fights / _PATIENCE, 1))

    def _least_known(self, strength: int) -> str:
        """The level whose next trial should remove most doubt for its cost."""
        if self._confidence(strength) > _SURE:
            return min(self._aims, key=lambda level: self._begun[level, strength])

        def worth(level: str) -> float:
            doubt = 1 - self.estimates[level].chance_within(strength, self._aims[level])
            return doubt / max(self.tallies[level].work, 1)

        return max(self._aims, key=worth)

    def _committed(self, level: str) -> float:
        """The work done, with that of the running trials and of half of one more."""
        tally = self.tallies[level]
        a_trial = self._rules.fights_a_trial * tally.work / max(tally.fights, 1)
        return self.work + a_trial * (len(self._running) + 0.5)

    def _start(self, level: str, strength: int) -> None:
        seeds = range(self._seed, self._seed + self._rules.fights_a_trial)
        self._seed = seeds.stop
        self._begun[level, strength] += len(seeds)
        call = partial(try_out, as_text(at_strength(self.draft, strength)), level, seeds)
        self._running.append(_Trial(level, strength, self._executor.submit(call, "trying a generated fight")))

    def _read(self, trial: _Trial) -> None:
        while not trial.job.done():
            self._executor.poll(1)
        tally = trial.job.result()
        self.estimates[trial.level].learn(trial.strength, tally)
        self.tallies[trial.level] = self.tallies[trial.level].plus(tally)
        if tally.won_on is not None:
            self.wins.setdefault(trial.strength, Win(trial.level, tally.won_on))
        self._spent(tally.work)
