"""Plays matchups on common seeds, a little at each call, so that results can be shown as they fill in."""

import time
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial
from typing import Self

from game.errors import ScenarioError
from game.lab.batches import Batch, Matchup, Played, play_batch
from game.lab.tally import Tally
from game.platform.executor import Executor

BATCH_SECONDS = 0.25
MOST_IN_A_BATCH = 200


@dataclass
class MatchupRun:
    matchup: Matchup
    tally: Tally = field(default_factory=Tally)
    # Seeds handed out, and seeds played.
    given: int = 0
    played: int = 0
    work_seconds: float = 0
    # How many of the simulation's seeds it plays.
    wanted: int = 0

    @property
    def win_rate(self) -> float:
        return sum(self.tally.wins[winner] for winner in self.matchup.reader.victories) / self.tally.battles


class Simulation:
    """Owns its executor. With `Workers`, `poll(0)` does not wait, so a window can call it every frame."""

    def __init__(self, matchups: Iterable[Matchup], seeds: range, executor: Executor) -> None:
        self.seeds, self._executor = seeds, executor
        self.trials: list[MatchupRun] = []
        # On the clock, from the start of the first fight; and on the processors, over all workers.
        self.seconds = self.cpu_seconds = 0.0
        self._began: float | None = None
        self._waiting: deque[int] = deque()
        for matchup in matchups:
            self.add(matchup)

    def add(self, matchup: Matchup, most: int | None = None) -> MatchupRun:
        """With `most`, it plays only so many of the first seeds."""
        self._waiting.append(len(self.trials))
        self.trials.append(MatchupRun(matchup, wanted=len(self.seeds[:most])))
        return self.trials[-1]

    @property
    def progress(self) -> tuple[int, int]:
        """Seeds played, and seeds to play in all."""
        return sum(trial.played for trial in self.trials), sum(trial.wanted for trial in self.trials)

    @property
    def finished(self) -> bool:
        return all(trial.played == trial.wanted for trial in self.trials)

    def poll(self, timeout: float = 0) -> None:
        """Take in what has been played, and hand out more. A failure is raised as a ScenarioError."""
        self._hand_out()
        outcomes = [job.result() for job in self._executor.poll(timeout)]
        for outcome in outcomes:
            if isinstance(outcome, Played):
                self._take(outcome)
        for outcome in outcomes:
            if not isinstance(outcome, Played):
                raise ScenarioError(outcome)
        self._hand_out()

    def close(self) -> None:
        self._executor.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _hand_out(self) -> None:
        """The matchups take turns, so that a sweep that is cut short has some of each."""
        while self._waiting and self._executor.has_room():
            index = self._waiting.popleft()
            trial = self.trials[index]
            seeds = self.seeds[trial.given : trial.given + self._batch_size(trial)]
            trial.given += len(seeds)
            if trial.given < trial.wanted:
                self._waiting.append(index)
            batch = Batch(index, trial.matchup, seeds)
            self._executor.submit(partial(play_batch, batch), f"playing {batch}")

    def _batch_size(self, trial: MatchupRun) -> int:
        fitting = int(BATCH_SECONDS * trial.played / trial.work_seconds) if trial.work_seconds else 1
        fair_share = (trial.wanted - trial.given) // self._executor.size
        return max(1, min(fitting, fair_share, MOST_IN_A_BATCH))

    def _take(self, played: Played) -> None:
        trial, now = self.trials[played.index], time.perf_counter()
        # One assignment of a new tally, so that Ctrl-C cannot leave half a batch counted.
        trial.tally = trial.tally + played.tally
        trial.played += played.seeds
        trial.work_seconds += played.seconds
        self._began = min(self._began or now, now - played.seconds)
        self.seconds = now - self._began
        self.cpu_seconds += played.cpu_seconds
