"""Reads a ruling for its form alone."""

import re
from typing import NamedTuple

from systems.core.orders import OrderRefused, check_length
from systems.core.text import fold, shorten, suggest
from systems.zobo.squares import NAME

MOST_LENGTH = 600
_SIDE = r"(?: (?:as|for)(?: an?| the)? (?P<side>\w+))?"
_SQUARES = rf"(?P<where>{NAME}(?:(?:,| to| and|, and|-|:| ) ?{NAME})*)"
_TURNS = r"(?: for (?P<turns>\S+) (?:turns?|rounds?))?"
# By verb: an example, and the forms that it takes.
_FORMS = {
    "move": (
        "Move Ogre to C4",
        r"(?P<unit>.+) (?:to|onto) (?P<where>.+)",
        rf"(?P<unit>.+) (?P<where>{NAME})",
    ),
    "give": (
        "Give Stunned to Ogre for 2 turns",
        rf"(?P<what>.+?) to (?P<unit>.+?){_TURNS}",
        rf"(?P<both>.+? .+?){_TURNS}",
    ),
    "lift": ("Lift Stunned from Ogre", r"(?P<what>.+?) (?:from|off) (?P<unit>.+)"),
    "add": (
        "Add Ogre at C4 as enemy",
        rf"(?P<what>.+) (?:at|on|to) (?P<where>{NAME}){_SIDE}",
        rf"(?P<what>.+?){_SIDE}",
    ),
    "remove": ("Remove Ogre", r"(?P<unit>.+)"),
    "paint": (
        "Paint Debris at C4",
        rf"(?P<what>.+?) (?:at|on|over|from) {_SQUARES}",
        rf"{_SQUARES}(?: as| with)? (?P<what>.+)",
        rf"(?P<what>.+?) {_SQUARES}",
    ),
}
VERBS = tuple(_FORMS)


class Sentence(NamedTuple):
    """Each part as it was typed, but folded."""

    verb: str
    unit: str = ""
    what: str = ""
    # A unit and then a status, with no word between them.
    both: str = ""
    where: str = ""
    turns: str = ""
    side: str = ""


def read_sentence(text: str) -> Sentence:
    check_length(text)
    verb, _, rest = fold(text).removeprefix("ruling:").strip('`"“”.! ').partition(" ")
    if verb not in _FORMS:
        raise OrderRefused(f"'{shorten(text.strip())}' is not a ruling{suggest(verb, VERBS)}")
    if len(rest) > MOST_LENGTH:
        raise OrderRefused(f"a ruling holds at most {MOST_LENGTH} characters")
    example, *forms = _FORMS[verb]
    for form in forms:
        if found := re.fullmatch(form, rest):
            return Sentence(verb, **found.groupdict(""))
    raise OrderRefused(f"write it as in '{example}'")
