"""One trial: an order, then a few turns of `normal` play by both sides, on dice of the search's own."""

from collections.abc import Hashable
from math import tanh
from random import Random
from statistics import fmean
from typing import Any
from zlib import crc32

from game.ai.search.dice import SEEDS, trial_seed
from game.ai.search.guide import Guide
from game.ai.stakes import Stakes
from game.battle import Sandbox, View

# No evaluation is surer than these log-odds, so that a real win always beats a likely one.
_SUREST, _BESIDE_GOALS = 12.0, 6.0


def chance(odds: float) -> float:
    return (1 + tanh(odds / 2)) / 2


class Trials:
    def __init__(self, sandbox: Sandbox, view: View, guide: Guide[Any], rng: Random, doubt: float) -> None:
        """`doubt` is how many points of HP change the log-odds by one."""
        self._stakes, self._doubt = Stakes(view), doubt
        self._sandbox, self._side, self._guide = sandbox, view.side, guide
        self._start = sandbox.snapshot()
        self._first, self._seed = rng.randrange(SEEDS), rng.getrandbits(31)
        # Trials often pass through the same position, so each has a number, and is thought about once.
        self._positions: dict[Hashable, int] = {}
        self._answers: dict[int, str] = {}
        self._chances: dict[int, float] = {}
        # A node is one answer given in the sandbox.
        self.nodes = 0

    def run(self, order: str, trial: int) -> float:
        """The deciding side's chance of a win. Trials of the same number have the same dice."""
        sandbox, guide = self._sandbox, self._guide
        sandbox.restore(self._start)
        sandbox.reseed(trial_seed(self._first + trial, guide.HIT_DIE))
        position = self._play(0, order)
        turns: list[str] = []
        seen: list[float] = []
        while decision := sandbox.pending:
            if decision.opens_turn:
                if len(turns) in guide.LOOKS:
                    seen.append(self._chance(position))
                if len(seen) == len(guide.LOOKS):
                    return fmean(seen)
                turns.append(decision.unit)
                # A unit's turn keeps its dice, however many were rolled before it.
                offset = crc32(f"{decision.unit}/{turns.count(decision.unit)}".encode())
                sandbox.reseed(trial_seed(self._first + trial + offset, guide.HIT_DIE))
            if position not in self._answers:
                self._answers[position] = guide.usual(
                    sandbox._glance(decision.side or self._side), self._seed
                )
            position = self._play(position, self._answers[position])
        result = 0.5 if sandbox.winner == "draw" else float(sandbox.winner == self._side)
        return fmean(seen + [result] * (len(guide.LOOKS) - len(seen)))

    def _play(self, position: int, order: str) -> int:
        events, passing = self._sandbox.events, self._guide.PASSING
        events.clear()
        self._sandbox.submit(order)
        self.nodes += 1
        step = (position, order, *[event for event in events if not isinstance(event, passing)])
        return self._positions.setdefault(step, len(self._positions) + 1)

    def _chance(self, position: int) -> float:
        if position not in self._chances:
            odds = self._guide.odds(self._sandbox.observe(self._side))
            if self._stakes.has_goals:
                # Squeezed first, so that a goal still counts for a side that would lose a fight to the last.
                odds = _BESIDE_GOALS * tanh(odds / _BESIDE_GOALS)
                odds += self._stakes.lead(self._sandbox.world) / self._doubt
            # Squeezed and not cut off, so that a side far ahead or behind still tells better from worse.
            odds = _SUREST * tanh(odds / _SUREST)
            self._chances[position] = chance(odds if self._side == "player" else -odds)
        return self._chances[position]
