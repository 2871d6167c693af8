"""How often to play each option, when the other side chooses in secret too."""

from collections.abc import Sequence
from math import fsum
from operator import mul
from statistics import fmean

ROUNDS = 80
# How far the other side is taken to pick its best sample against us, and not just any of them.
PESSIMISM = 0.35
# A smaller share is what is left of the first rounds, not a reason to play an option.
LEAST_SHARE = 0.06


def mix(scores: Sequence[Sequence[float]], pessimism: float = PESSIMISM) -> list[float]:
    """Regret matching. `scores` has a row for each option and a column for each sample of the other side."""
    rows = [[(1 - pessimism) * fmean(row) + pessimism * score for score in row] for row in scores]
    columns = list(zip(*rows, strict=True))
    ours, theirs, played = [0.0] * len(rows), [0.0] * len(columns), [0.0] * len(rows)
    for number in range(1, ROUNDS + 1):
        against = _shares(theirs)
        ours = _regrets(ours, [_dot(row, against) for row in rows])
        shares = _shares(ours)
        theirs = _regrets(theirs, [-_dot(column, shares) for column in columns])
        played = [total + number * share for total, share in zip(played, shares, strict=True)]
    return _shares([total if total >= LEAST_SHARE * max(played) else 0 for total in played])


def _dot(values: Sequence[float], weights: Sequence[float]) -> float:
    return fsum(map(mul, values, weights))


def _shares(weights: Sequence[float]) -> list[float]:
    total = fsum(weights)
    return [weight / total for weight in weights] if total else [1 / len(weights)] * len(weights)


def _regrets(regrets: Sequence[float], gains: Sequence[float]) -> list[float]:
    got = _dot(gains, _shares(regrets))
    return [max(0.0, regret + gain - got) for regret, gain in zip(regrets, gains, strict=True)]
