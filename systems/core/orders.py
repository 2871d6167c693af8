"""What the order notations of all rule sets share."""

import difflib
import unicodedata
from collections.abc import Iterable
from itertools import islice

MOST_COMPARED = 1000


class OrderRefused(ValueError):
    """An illegal order. The message is the reason, and nothing has changed."""


def fold(text: str) -> str:
    """The form in which ids, keywords and orders are compared: no case, no extra spaces."""
    return " ".join(unicodedata.normalize("NFKC", text).lower().split())


def shorten(text: str, most: int = 60) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def closest(word: str, choices: Iterable[str]) -> str | None:
    close = difflib.get_close_matches(fold(word[:80]), islice(choices, MOST_COMPARED), n=1)
    return close[0] if close else None


def suggest(word: str, choices: Iterable[str]) -> str:
    """The tail of an error message: the closest choice, or else what the choices are."""
    options = list(islice(choices, MOST_COMPARED))
    if close := closest(word, options):
        return f"; did you mean '{close}'?"
    return f"; use one of: {shorten(', '.join(options), 300)}" if options else ""
