"""Words that the lab's parts share."""

from game.ui.kit.palette import ALLY, DIM, ENEMY

_OUTCOMES = {
    "player": ("Player side won", ALLY),
    "enemy": ("Enemy side won", ENEMY),
    "draw": ("Drawn", DIM),
    "escaped": ("Escaped", ALLY),
}


def outcome(winner: str | None) -> tuple[str, str]:
    """And its colour."""
    return _OUTCOMES.get(winner or "", ("Unfinished", DIM))
