"""Parts a message into orders, however a person lists them in a chat."""

import re
import unicodedata
from collections.abc import Collection
from functools import lru_cache

from systems.core.text import closest, fold

# Brackets are how the rulebook marks a word to fill in; the rest is a chat's quoting.
_DROPPED = str.maketrans('[]`"“”„«»', " " * 9)
_MARKER = re.compile(r"(?:[-*+•◦○●▪‣·–—>] ?|(?:step ?)?\(?\d{1,3}(?:[.):]| [-–—] ) ?)+")
_NUMBERED = re.compile(r"(?:^|(?<= ))(?:step ?)?\(?\d{1,3}[.):] ?(?!step ?\d)(?=[^\W\d])")
_LEADING_THEN = re.compile(r"^(?:and )?then(?: |$)")
_JOINT = re.compile(r"\.? (?:and )?then(?= )|[.!](?= )")
_VERB = re.compile(r" (?:\d+ ?[x×*] ?)?([^\W\d]+)")
# Such as a bot writes: there is nothing to part or to drop.
_ONE_BARE_ORDER = re.compile(r"(?!and|step|.*then)[a-z][a-z0-9 -]*", re.ASCII | re.IGNORECASE)


def split_orders(message: str, verbs: Collection[str]) -> list[str]:
    """Folded, and without bullets, numbering, joining words or a final full stop."""
    if _ONE_BARE_ORDER.fullmatch(message):
        return [fold(message)]
    lines = [line for line in map(_plain, message.splitlines()) if line]
    if len(lines) == 1:
        lines = _numbered_items(lines[0])
    parts = (part for line in lines for part in line.split(","))
    orders = (_bare(order) for part in parts for order in _sentences(_bare(part), verbs))
    return [order for order in orders if order]


def _plain(line: str) -> str:
    line = fold(line.translate(_DROPPED)).replace(";", ",").replace("**", "")
    return line if line.isascii() else "".join(map(_plain_mark, line))


@lru_cache(maxsize=1024)
def _plain_mark(letter: str) -> str:
    if unicodedata.category(letter) == "Po":
        name = unicodedata.name(letter, "")
        if "COMMA" in name or "SEMICOLON" in name:
            return ","
        if "FULL STOP" in name or "DANDA" in name:
            return ". "
    return "-" if letter == "−" else letter


def _numbered_items(line: str) -> list[str]:
    """`1. Move Up 2. Attack Up`: once a line opens with a number, the like of it parts the rest."""
    return _NUMBERED.split(line) if _NUMBERED.match(line.lstrip("-*+• ")) else [line]


def _sentences(part: str, verbs: Collection[str]) -> list[str]:
    """An id may hold `then` or a full stop, so they part two orders only before something like a verb."""
    sentences, start = [], 0
    for joint in _JOINT.finditer(part):
        word = _VERB.match(part, joint.end())
        if word and (word[1] in verbs or ("then" in joint[0] and closest(word[1], verbs))):
            sentences.append(part[start : joint.start()])
            start = joint.end()
    return [*sentences, part[start:]]


def _bare(order: str) -> str:
    order = order.strip()
    if marker := _MARKER.match(order):
        order = order[marker.end() :]
    return _LEADING_THEN.sub("", order.removeprefix("and ")).rstrip(" .!")
