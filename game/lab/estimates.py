"""Confidence intervals, quantiles, and a count of distinct values in bounded memory."""

from array import array
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import accumulate
from math import fsum, hypot, sqrt
from statistics import NormalDist

Interval = tuple[float, float]
Z = NormalDist().inv_cdf(0.975)
EXACT_UP_TO = 10_000


def wilson(rate: float, trials: float) -> Interval:
    """The 95% Wilson score interval."""
    if not trials:
        return 0.0, 1.0
    spread = Z * Z / trials
    middle, half = rate + spread / 2, sqrt(spread * (rate * (1 - rate) + spread / 4))
    return max(0.0, (middle - half) / (1 + spread)), min(1.0, (middle + half) / (1 + spread))


def are_apart(rate: float, trials: int, other: float, other_trials: int) -> bool:
    """Whether Newcombe's 95% interval for the gap between two rates leaves out zero."""
    (low, few), (high, many) = sorted([(rate, trials), (other, other_trials)])
    return high - low > hypot(wilson(low, few)[1] - low, high - wilson(high, many)[0])


def paired_score(quarters: Mapping[int, int]) -> tuple[float, Interval]:
    """The mean score and its interval, from how many seeds scored 0 to 4 quarters over their two fights.

    Fights that share a seed are not independent, so a pair is worth one to two trials, by its variance.
    """
    pairs = sum(quarters.values())
    mean = sum(points * count for points, count in quarters.items()) / (4 * pairs)
    variance = fsum(count * (points / 4 - mean) ** 2 for points, count in sorted(quarters.items())) / pairs
    most = mean * (1 - mean)
    worth = most / max(variance, most / 2) if most else 1
    return mean, wilson(mean, pairs * worth)


def quantile(counts: Mapping[int, int], share: float) -> int:
    """The least value with at least this share of all values at or below it."""
    values, needed = sorted(counts), share * sum(counts.values())
    running = accumulate(counts[value] for value in values)
    return next(value for value, seen in zip(values, running, strict=True) if seen >= needed)


@dataclass(frozen=True)
class Distinct:
    """Keeps the smallest 64-bit hashes. Past its limit, their size gives the count within about 2%."""

    smallest: "array[int]" = field(default_factory=lambda: array("Q"))

    def including(self, hashes: Iterable[int]) -> "Distinct":
        return Distinct(array("Q", sorted({*self.smallest, *hashes})[: EXACT_UP_TO + 1]))

    @property
    def exact(self) -> bool:
        return len(self.smallest) <= EXACT_UP_TO

    @property
    def count(self) -> int:
        if self.exact:
            return len(self.smallest)
        return max(len(self.smallest), round(EXACT_UP_TO * 2**64 / self.smallest[-1]))
