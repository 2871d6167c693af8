"""Looks for the value of one field that gives a win rate: in growing steps, then by bisection."""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from itertools import pairwise
from typing import Any

from game.errors import ScenarioError
from game.lab.batches import Matchup
from game.lab.estimates import wilson
from game.lab.simulation import MatchupRun, Simulation
from game.lab.sweeps import Sweep, about, is_number
from game.lab.values import BadValue, number, read_span
from systems.core.text import fold

# A win rate this near ends the search. At its end, one within NEAR will do if its interval holds the target.
ON_TARGET, NEAR = 0.01, 0.05
DOUBLINGS = 7
_FINE = Decimal("0.01")


class Search:
    """Works in whole steps. `ways` lead outward from `start`, each to the last step allowed."""

    def __init__(self, target: float, start: int, ways: list[list[int]]) -> None:
        self._target, self._start, self._ways = target, start, ways

    def gap(self, rate: float) -> float:
        return round(abs(rate - self._target), 9)

    def bracket(self, rates: Mapping[int, float]) -> tuple[int, int] | None:
        """Two tried steps with the target between their rates, and none tried between them."""
        passing = (
            (a, b)
            for a, b in pairwise(sorted(rates))
            if (rates[a] < self._target) != (rates[b] < self._target)
        )
        return min(passing, key=lambda pair: pair[1] - pair[0], default=None)

    def next_step(self, rates: Mapping[int, float]) -> int | None:
        if not rates:
            return self._start
        if min(map(self.gap, rates.values())) <= ON_TARGET:
            return None
        if pair := self.bracket(rates):
            return sum(pair) // 2 if pair[1] - pair[0] > 1 else None
        leads = []
        for way in self._ways:
            tried = [self._start, *(step for step in way if step in rates)]
            if len(tried) <= len(way):
                leads.append((self.gap(rates[tried[-1]]), len(tried), way[len(tried) - 1]))
        return min(leads)[2] if leads else None


class Tuning:
    """`text` is `FIELD`, or `FIELD=LOW:HIGH[:STEP]`. Raises ScenarioError."""

    def __init__(self, sweep: Sweep, text: str, target: float) -> None:
        name, equals, limits = text.partition("=")
        self.name, self.target, self._sweep = fold(name), target, sweep
        self._trials: dict[int, MatchupRun] = {}
        with about("--tune", text):
            if any(len(values) > 1 for values in sweep.values.values()):
                raise BadValue("beside it, each --vary takes just one value")
            now = [place.value for place in sweep.claim(self.name)]
            unit = _FINE if any(type(value) is float for value in now) else Decimal(1)
            self._search = self._within(limits, unit) if equals else self._around(now, unit)

    def _within(self, limits: str, unit: Decimal) -> Search:
        first, last, step, self._percent = read_span(limits)
        whole = self._percent or (unit == 1 and first == int(first) and last == int(last))
        self._origin, self._step = min(first, last), step or (Decimal(1) if whole else _FINE)
        steps = int(abs(last - first) / self._step)
        if not steps:
            raise BadValue("this range holds only one value; widen it")
        self._matchup(0), self._matchup(steps)
        return Search(self.target, 0, [[steps]])

    def _around(self, now: list[Any], unit: Decimal) -> Search:
        if None in now:
            raise BadValue(f"it has no value to start from; give a range, as in {self.name}=10:200")
        if not all(map(is_number, now)):
            raise BadValue("only a number can be tuned; compare other values with --vary")
        # Fields that differ keep their proportions.
        self._percent = len(set(now)) > 1
        self._origin, self._step = (
            (Decimal(100), Decimal(1)) if self._percent else (Decimal(str(now[0])), unit)
        )
        self._matchup(0)
        stride = max(1, int(abs(self._origin) / self._step / 4), 25 if self._step < 1 else 1)
        return Search(self.target, 0, [list(self._way(stride)), list(self._way(-stride))])

    def _way(self, stride: int) -> Iterator[int]:
        """Doubling strides, as far as the loader allows."""
        good = 0
        for bad in (stride * 2**n for n in range(DOUBLINGS)):
            if not self._allows(bad):
                last = good
                while abs(bad - good) > 1:
                    middle = (good + bad) // 2
                    good, bad = (middle, bad) if self._allows(middle) else (good, middle)
                if good != last:
                    yield good
                return
            yield (good := bad)

    def _allows(self, step: int) -> bool:
        try:
            self._matchup(step)
        except ScenarioError:
            return False
        return True

    def _value(self, step: int) -> int | float | str:
        return number(self._origin + step * self._step, self._percent)

    def _matchup(self, step: int) -> Matchup:
        fixed = {name: values[0] for name, values in self._sweep.values.items()}
        return self._sweep.matchup({self.name: self._value(step), **fixed})

    def _rates(self, seeds: int) -> dict[int, float]:
        return {step: trial.win_rate for step, trial in self._trials.items() if trial.played == seeds}

    def extend(self, simulation: Simulation) -> bool:
        """Give a finished simulation the next value to try. False if the search is over."""
        step = self._search.next_step(self._rates(len(simulation.seeds)))
        if step is not None:
            self._trials[step] = simulation.add(self._matchup(step))
        return step is not None

    @property
    def trials(self) -> list[MatchupRun]:
        return [self._trials[step] for step in sorted(self._trials)]

    def verdict(self, seeds: int) -> dict[str, Any]:
        """`value` is the nearest that was tried, whatever the `outcome`."""
        rates, search = self._rates(seeds), self._search
        data = {
            "field": self.name,
            "target": self.target,
            "outcome": "unfinished",
            "value": None,
            "between": None,
        }
        if not rates:
            return data
        best, pair = min(rates, key=lambda step: (search.gap(rates[step]), abs(step))), search.bracket(rates)
        gap, (low, high) = search.gap(rates[best]), wilson(rates[best], seeds)
        data["value"] = self._value(best)
        if search.next_step(rates) is not None:
            return data
        if gap <= ON_TARGET or (gap <= NEAR and low <= self.target <= high):
            return data | {"outcome": "found"}
        ends = pair or (min(rates), max(rates))
        return data | {
            "outcome": "jumps" if pair else "out-of-reach",
            "between": list(map(self._value, ends)),
        }
