"""What keeps a win from being a clean one."""

from collections.abc import Iterable
from typing import Literal

Help = Literal["plan", "hint", "retry", "edit", "opponent", "dice", "recording"]

_WORDS: dict[str, str] = {
    "plan": "AI plans",
    "hint": "a hint",
    "retry": "a retry",
    "edit": "edits in the lab",
    "opponent": "an easier opponent",
    "dice": "typed dice",
    "recording": "playing on from a recording or an earlier save",
}


def in_words(helped: Iterable[str]) -> str:
    """As in "AI plans, a hint and a retry"."""
    given = set(helped)
    *others, last = [words for kind, words in _WORDS.items() if kind in given] or ["something else"]
    return f"{', '.join(others)} and {last}" if others else last
