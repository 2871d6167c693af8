"""What the fights so far say of one AI's win rate at every strength.

The rate is taken to fall along a logistic curve, whose middle and slope are not known. Each such curve has
a weight, which every result changes by Bayes' rule. It uses no `exp` or float power, whose last digits differ
between machines.
"""

from fractions import Fraction
from functools import cache
from math import fsum
from typing import NamedTuple

from game.generate.trials import TrialTally

# The strengths at which the AI may win half of its fights.
_MIDDLES = range(-60, 81)
# By how much a step of strength may divide the odds of a win.
_SLOPES = (Fraction("1.1"), Fraction("1.18"), Fraction("1.3"), Fraction("1.45"))
# No strength rules out a fluke.
_FLUKES = 0.015


class RateBand(NamedTuple):
    """Win rates, as percentages."""

    low: float
    high: float


@cache
def _rate(slope: int, steps_past_middle: int) -> float:
    return _FLUKES + (1 - 2 * _FLUKES) / float(1 + _SLOPES[slope] ** steps_past_middle)


@cache
def _rates(strength: int) -> list[float]:
    return [_rate(slope, strength - middle) for middle in _MIDDLES for slope in range(len(_SLOPES))]


@cache
def _curves_within(strength: int, band: RateBand) -> list[int]:
    return [curve for curve, rate in enumerate(_rates(strength)) if band.low <= 100 * rate <= band.high]


class Estimate:
    def __init__(self, middle: float, spread: float) -> None:
        """The first guess at the curve's middle, and how far out that may well be."""
        bells = (1 + (each - middle) * (each - middle) / (6 * spread * spread) for each in _MIDDLES)
        self._set([1 / (bell * bell * bell * bell) for bell in bells for _ in _SLOPES])

    def _set(self, weights: list[float]) -> None:
        total = fsum(weights)
        self._weights = [weight / total for weight in weights]

    def learn(self, strength: int, tally: TrialTally) -> None:
        for fight in range(tally.fights):
            pairs = zip(self._weights, _rates(strength), strict=True)
            self._set([weight * (rate if fight < tally.wins else 1 - rate) for weight, rate in pairs])

    @property
    def middle(self) -> float:
        return fsum(weight * _MIDDLES[curve // len(_SLOPES)] for curve, weight in enumerate(self._weights))

    def rate(self, strength: int) -> float:
        """As a percentage."""
        return 100 * fsum(weight * rate for weight, rate in zip(self._weights, _rates(strength), strict=True))

    def chance_within(self, strength: int, band: RateBand) -> float:
        return fsum(self._weights[curve] for curve in _curves_within(strength, band))
