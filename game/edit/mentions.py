"""Ids inside text that has a notation of its own: orders, a monster's pattern and a knob's field."""

import re
from collections.abc import Collection

from systems.core.text import fold

# What comes before an id in an order.
_LEADS = {
    "unit": r"at|and|attack|atk|cover|by|second ?:",
    "ability": r"use|quick|item|overdrive|with",
    "status": r"lift ?:|and",
}
_PLACEHOLDER = re.compile(r"(?<=\{)[^{}:]*\.[^{}:]*")


def _spellings(key: str) -> str:
    return r"\s+".join(map(re.escape, key.split()))


def in_orders(line: str, names: str, old: str, new: str, others: Collection[str]) -> str:
    """`others` are the ids of the same kind, as `big rat` is not `big`."""
    if names not in _LEADS:
        return line
    longer = sorted((key for key in others if key.startswith(old)), key=len, reverse=True)
    ids = "|".join(map(_spellings, (*longer, old)))
    mention = re.compile(
        rf"(?<![\w-])((?:{_LEADS[names]})(?:(?<=:)\s*|\s+)[\[`\"“]?)({ids})(?![\w'’-])", re.I
    )
    return mention.sub(lambda found: found[1] + new if fold(found[2]) == old else found[0], line)


def in_pattern(beat: str, old: str, new: str) -> str:
    """With `new` empty, it is left out."""
    names = [name.strip() for name in beat.split(",")]
    if old not in map(fold, names):
        return beat
    return ", ".join(filter(None, (new if fold(name) == old else name for name in names)))


def in_field(field: str, leads: Collection[str], old: str, new: str) -> str:
    """In a name such as `bob.attacks.bite.damage`, where the id follows one of `leads`."""
    starts = "|".join(map(re.escape, leads))
    mention = re.compile(rf"^(\s*(?:{starts})){_spellings(old)}(?=[.\[]|\s*$)", re.I)
    return mention.sub(lambda found: found[1] + new, field) if leads else field


def in_caption(text: str, leads: Collection[str], old: str, new: str) -> str:
    return _PLACEHOLDER.sub(lambda found: in_field(found[0], leads, old, new), text)
