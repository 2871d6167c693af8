"""What the four stats add up to."""

from collections.abc import Sequence

from components.grid import Madness

STATS = ("fortitude", "prudence", "temperance", "justice")
EX_ABOVE = 110
_MADNESS: tuple[Madness, ...] = ("frenzy", "despair", "flight", "ruin")


def stat_level(value: int) -> int:
    """Bands of twenty from 10. A value on an edge belongs to the higher band."""
    return max(1, min(5, (value + 10) // 20))


def character_level(stats: Sequence[int]) -> int:
    return stat_level(sum(stats) // len(stats))


def actions_for(justice: int) -> int:
    return max(2, min(10, justice // 10))


def madness_for(stats: Sequence[int]) -> Madness:
    return _MADNESS[stats.index(max(stats))]
