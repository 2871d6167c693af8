"""Dice as books write them: which to roll, what their faces come to, and the chance of each total."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import accumulate
from math import comb, sqrt
from statistics import NormalDist

from msgspec.structs import replace

from components.effects import Amount, Pool

DIE_SIZES = (4, 6, 8, 10, 12)
# Counting takes about a pool's dice times its faces. A larger pool's totals come from the normal curve.
MOST_FACES, MOST_COUNTING, POINTS = 10_000, 200_000, 400
# How many of the ways that the dice can fall give each total, the lowest first.
Ways = Mapping[int, int]


@lru_cache(maxsize=1024)
def sides_of(amount: Amount) -> tuple[int, ...]:
    """The size of each die, in the order in which they are rolled."""
    return tuple([pool.sides for pool in amount.pools for _ in range(pool.number)])


def dice_total(amount: Amount, faces: Sequence[int]) -> int:
    """What the faces add to the flat part."""
    found = start = 0
    for pool in amount.pools:
        shown = faces[start : start + pool.number]
        if pool.kept < pool.number:
            shown = sorted(shown, reverse=not pool.keeps_lowest)[: pool.kept]
        found += pool.sign * sum(shown)
        start += pool.number
    return found


def amount_of(amount: Amount, faces: Sequence[int]) -> int:
    """An effect's whole amount, which is never under 0."""
    return max(0, amount.flat + dice_total(amount, faces))


@lru_cache(maxsize=4096)
def dice_range(amount: Amount) -> tuple[int, int]:
    """The least and the most that the dice add."""
    low = high = 0
    for pool in amount.pools:
        ends = pool.sign * pool.kept, pool.sign * pool.kept * pool.sides
        low, high = low + min(ends), high + max(ends)
    return low, high


def dice_mean(amount: Amount) -> float:
    found = 0.0
    for pool in amount.pools:
        if pool.kept == pool.number:
            found += pool.sign * pool.number * (pool.sides + 1) / 2
        else:
            found += _mean_kept(pool)
    return found


@lru_cache(maxsize=256)
def _mean_kept(pool: Pool) -> float:
    ways = _pool_ways(pool)
    return sum(total * times for total, times in ways.items()) / sum(ways.values())


@lru_cache(maxsize=256)
def dice_chances(amount: Amount) -> Mapping[int, float]:
    """The chance of each total that the dice add, the lowest first. Shared, so only read it."""
    ways: Ways = {0: 1}
    for pool in amount.pools:
        combined: Counter[int] = Counter()
        for total, times in _pool_ways(pool).items():
            for so_far, before in ways.items():
                combined[so_far + total] += before * times
        ways = combined
    every = sum(ways.values())
    return {total: ways[total] / every for total in sorted(ways)}


def is_counted(amount: Amount) -> bool:
    """Whether `dice_chances` is exact."""
    return not any(map(_is_too_large, amount.pools))


def _is_too_large(pool: Pool) -> bool:
    faces = pool.number * pool.sides
    return faces > MOST_FACES or pool.number * faces > MOST_COUNTING


def _pool_ways(pool: Pool) -> Ways:
    if pool.kept < pool.number:
        ways = _ways_of_highest(pool.number, pool.sides, pool.kept)
        if pool.keeps_lowest:
            # The lowest dice are the highest of dice numbered backwards.
            ways = {pool.kept * (pool.sides + 1) - total: times for total, times in ways.items()}
    else:
        ways = (_normal_curve if _is_too_large(pool) else _ways_of_all)(pool.number, pool.sides)
    return {pool.sign * total: times for total, times in ways.items()}


def _ways_of_all(number: int, sides: int) -> Ways:
    ways = [1]
    for _ in range(number):
        # One more die reaches a total from any of the `sides` totals below it.
        running = list(accumulate(ways + [0] * (sides - 1)))
        ways = [upto - below for upto, below in zip(running, [0] * sides + running, strict=False)]
    return dict(enumerate(ways, start=number))


@lru_cache(maxsize=256)
def _ways_of_highest(number: int, sides: int, kept: int) -> Ways:
    """Goes down the faces, choosing how many of the dice that are left show each."""
    ways: Counter[int] = Counter()
    states = Counter({(0, 0): 1})
    for face in range(sides, 0, -1):
        before, states = states, Counter()
        for (placed, total), times in before.items():
            left = number - placed
            for showing in range(left + 1):
                choices = times * comb(left, showing)
                if placed + showing < kept:
                    states[placed + showing, total + showing * face] += choices
                else:
                    ways[total + (kept - placed) * face] += choices * (face - 1) ** (left - showing)
    return +ways


def _normal_curve(number: int, sides: int) -> Ways:
    curve = NormalDist(number * (sides + 1) / 2, sqrt(number * (sides * sides - 1) / 12) or 1e-9)
    totals = (round(curve.inv_cdf((point + 0.5) / POINTS)) for point in range(POINTS))
    return Counter(max(number, min(number * sides, total)) for total in totals)


def multiplied(amount: Amount, times: int) -> Amount:
    return Amount(
        amount.flat * times, tuple([replace(pool, sign=pool.sign * times) for pool in amount.pools])
    )


def _grown(sides: int, steps: int) -> int:
    for _ in range(steps):
        sides = next((size for size in DIE_SIZES if size > sides), sides)
    return sides


@lru_cache(maxsize=4096)
def boosted(amount: Amount, steps: int, more: int, critical: bool) -> Amount:
    """With every added die `steps` sizes larger, and `more` of the first added die, or fewer down to one.

    A critical then adds one more. An extra die always counts, even beside dice that drop some.
    """
    pools = [replace(p, sides=_grown(p.sides, steps)) if p.sign > 0 else p for p in amount.pools]
    place = next((place for place, pool in enumerate(pools) if pool.sign > 0), None)
    if place is None:
        return amount
    first = pools[place]
    fewer, extra = min(max(0, -more), first.kept - 1), max(0, more) + int(critical)
    if first.kept == first.number:
        fewer, extra = fewer - extra, 0
    pools[place] = replace(first, number=first.number - fewer, kept=first.kept - fewer)
    if extra:
        pools.insert(place + 1, Pool(extra, first.sides, extra))
    return Amount(amount.flat, tuple(pools))


@lru_cache(maxsize=4096)
def dice_text(amount: Amount) -> str:
    """The dice without the flat part, such as `4d6kh3-1d4`."""
    text = ""
    for pool in amount.pools:
        text += f"{'+' if pool.sign > 0 else '-'}{pool.number}d{pool.sides}"
        if pool.kept < pool.number:
            text += f"{'kl' if pool.keeps_lowest else 'kh'}{pool.kept}"
        if abs(pool.sign) > 1:
            text += f"×{abs(pool.sign)}"
    return text.removeprefix("+")


def amount_text(amount: Amount) -> str:
    dice = dice_text(amount)
    if not (dice and amount.flat):
        return dice or str(amount.flat)
    return f"{amount.flat}{dice}" if dice.startswith("-") else f"{dice}{amount.flat:+}"
