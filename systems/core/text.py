"""Wording and matching that every layer shares: plurals, lists, capitals, folding and near misses."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from heapq import nlargest
from itertools import islice

MOST_COMPARED = 400
# The letters of a word times those of its choices.
MOST_WORK = 15_000
_PIECE = re.compile(r"\s++|\S{1,200}")


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def titled(name: str | None, key: str) -> str:
    return name or key.replace("-", " ").replace("_", " ").title()


def listed(words: Sequence[str], joint: str = "and") -> str:
    return f"{', '.join(words[:-1])} {joint} {words[-1]}" if len(words) > 1 else "".join(words)


def capitalized(words: str) -> str:
    return words[:1].upper() + words[1:]


def uncapitalized(words: str) -> str:
    return words if words[:2].isupper() else words[:1].lower() + words[1:]


def shorten(text: str, most: int = 60) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def fold(text: str) -> str:
    """The form in which ids, keywords and orders are compared: no case, no extra spaces."""
    if not text.isascii():
        # In pieces, as a long run of accents takes quadratic time.
        text = "".join([unicodedata.normalize("NFKC", piece) for piece in _PIECE.findall(text)])
    return " ".join(text.lower().split())


def closest(word: str, choices: Iterable[str]) -> str | None:
    return _closest(fold(word[-80:])[-80:], tuple(islice(choices, MOST_COMPARED)))


@lru_cache(maxsize=256)
def _closest(word: str, choices: tuple[str, ...]) -> str | None:
    # Long choices are mostly paths, which differ at their ends.
    by_end = {each[-80:]: each for each in choices}
    ends = list(by_end)
    if len(word) * sum(map(len, ends)) > MOST_WORK:
        # difflib is slow on long words that look alike, so it gets only the likeliest.
        runs, few = _runs(word), max(2, 100 // len(word))
        ends = nlargest(few, ends, key=lambda end: len(runs & _runs(end)))
    close = difflib.get_close_matches(word, ends, n=1)
    return by_end[close[0]] if close else None


@lru_cache(maxsize=2 * MOST_COMPARED)
def _runs(word: str) -> frozenset[str]:
    return frozenset(word[start : start + 3] for start in range(len(word)))


def suggest(word: str, choices: Iterable[str]) -> str:
    """The tail of an error message: the closest choice, or else what the choices are."""
    options = list(islice(choices, MOST_COMPARED))
    if close := closest(word, options):
        return f"; did you mean '{shorten(close, 300)}'?"
    return f"; use one of: {shorten(', '.join(options), 300)}" if options else ""
