"""The numbers and words that rise from the board, ranked so that neighbours do not cover each other."""

from collections.abc import Sequence
from math import dist
from typing import NamedTuple


class Floater(NamedTuple):
    time: float
    at: tuple[float, float]
    text: str
    color: str
    icon: str = ""
    big: bool = False
    size: float = 1
    # How many others rose from here just before.
    rank: int = 0
    # Whose it is, unless it is a square's.
    unit: str = ""


def _width(floater: Floater) -> float:
    """In squares, about. A word has a backing."""
    letters = len(floater.text) + 2 * bool(floater.icon)
    return 0.27 * letters if floater.big else 0.15 * letters + 0.3


def _moves_on(old: Floater, new: Floater) -> bool:
    """A slide says the same on every square, and one word that follows it is enough."""
    is_same = not new.big and (old.text, old.unit) == (new.text, new.unit)
    return is_same and old.time < new.time and dist(old.at, new.at) == 1


def joined(floaters: Sequence[Floater], new: Floater) -> list[Floater]:
    """Without those that are long over."""
    floaters = [old for old in floaters if not _moves_on(old, new)]
    taken = {
        old.rank
        for old in floaters
        if old.time > new.time - 0.75
        and (old.big, old.at[1]) == (new.big, new.at[1])
        and abs(old.at[0] - new.at[0]) < (_width(old) + _width(new)) / 2
    }
    rank = next((rank for rank in range(6) if rank not in taken), 0)
    return [*(old for old in floaters if old.time > new.time - 2), new._replace(rank=rank)]
