"""The numbers and words that rise from the board, ranked so that neighbours do not cover each other."""

from collections.abc import Sequence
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


def joined(floaters: Sequence[Floater], new: Floater) -> list[Floater]:
    """Without those that are long over."""
    # About how many squares a letter takes.
    letter = 0.27 if new.big else 0.15
    taken = {
        old.rank
        for old in floaters
        if old.time > new.time - 0.75
        and (old.big, old.at[1]) == (new.big, new.at[1])
        and abs(old.at[0] - new.at[0]) < letter * (len(old.text) + len(new.text)) / 2
    }
    rank = next((rank for rank in range(6) if rank not in taken), 0)
    return [*(old for old in floaters if old.time > new.time - 2), new._replace(rank=rank)]
