"""The habits of chats and forums, taken off pasted text: markup, timestamps and invisible characters."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from systems.core.orders import MAX_LENGTH

_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?"
    r"|oct(?:ober)?|(?:nov|dec)(?:ember)?)\.?"
)
_DAY = r"(?:today|yesterday|(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?)"
_DATE = (
    rf"(?:\d{{1,4}}[-/.]\d\d?[-/.]\d{{2,4}}|{_MONTH} \d\d?(?:st|nd|rd|th)?(?:,? \d{{4}})?"
    rf"|\d\d? {_MONTH}(?:,? \d{{4}})?)"
)
_TIME = r"(?:\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]\.?m\b\.?)?|\d\d? ?[ap]m\b)(?:z\b| utc| gmt)?"
_AGO = r"(?:\d\d?|an?) ?(?:[mhd]|(?:min|minute|hr|hour|day|week)s?\.?) ago"
_STAMP = re.compile(
    rf"[\[(]?(?<![\w:])(?:(?:{_DAY},? )?(?:{_DATE}(?:,? |t))?(?:at )?{_TIME}(?:,? {_DATE})?"
    rf"|(?:{_DAY},? )?{_DATE}|{_AGO})(?!\w)[\])]?",
    re.IGNORECASE,
)
_STRUCK = re.compile(r"~~[^~]*~~|\[(s|strike)\][^\[]*\[/\1\]", re.IGNORECASE)
_QUOTE_TAG = re.compile(r"\[(/?)quote(?:[= ]([^\]]{0,200}))?\]", re.IGNORECASE)
_MARKUP = re.compile(
    r"\[/?(?:[biu]|code|spoiler|ispoiler|list|color|size|font|center)(?:=[^\]]{0,60})?\]"
    r"|\*\*+|__+|\|\||>!|!<|^```\w*$|`|^#{1,6} |\(edited\)$",
    re.IGNORECASE,
)
_COLOUR = re.compile(r"\x1b\[[\d;]{0,30}m")
_QUOTED = re.compile(r"(?:>(?!!) ?)+")
# Letters that draw nothing, though Unicode does not class them as formatting.
_BLANKS = dict.fromkeys((0x034F, 0x115F, 0x1160, 0x2800, *range(0xFE00, 0xFE10)))
_LOOKALIKES = {**_BLANKS, 0x2236: ":", 0xA789: ":", 0x02D0: ":"}
EDGES = " -–—·•|,:»"


class PastedRow(NamedTuple):
    number: int
    # Still with its markup, which may be part of a name.
    raw: str
    text: str
    is_quoted: bool


def visible(text: str) -> str:
    """On one line, in ordinary letters, with nothing that does not show."""
    # In pieces, as a long run of accents takes quadratic time.
    pieces = (unicodedata.normalize("NFKC", text[at : at + 200]) for at in range(0, len(text), 200))
    text = "".join(pieces).translate(_LOOKALIKES)
    if not text.isprintable():
        spaced = (" " if letter.isspace() else letter for letter in text)
        text = "".join(letter for letter in spaced if unicodedata.category(letter) not in ("Cc", "Cf", "Cs"))
    return " ".join(text.split())


def rows_of(block: str) -> Iterator[PastedRow]:
    """Words that are struck out are gone, and a forum's `[quote=Ada]` is a row of its own: `Ada:`."""
    depth = 0
    block = _STRUCK.sub(lambda struck: "\n" * struck[0].count("\n"), _COLOUR.sub("", block))
    for number, line in enumerate(block.splitlines(), 1):
        if len(line) > MAX_LENGTH or len(line := visible(line)) > MAX_LENGTH:
            # Merely cut short, it could pass for a legal order.
            line = visible(line[:100]).ljust(2 * MAX_LENGTH, "…")
        marks = _QUOTED.match(line)
        pieces = _QUOTE_TAG.split(line[marks.end() :] if marks else line)
        for at in range(0, len(pieces), 3):
            if at:
                depth = max(0, depth + (-1 if pieces[at - 2] else 1))
                if author := re.split("[,;]| post_id=| date=", pieces[at - 1] or "")[0]:
                    heading = f"{author.removeprefix('author=')}:"
                    yield PastedRow(number, heading, heading, True)
            raw = pieces[at].strip()
            if text := " ".join(_MARKUP.sub("", raw.replace("[*]", "- ")).split()):
                yield PastedRow(number, raw, text, bool(marks or depth))


def around_stamp(text: str) -> tuple[str, str] | None:
    """What stands before and after a line's timestamp, if it has one."""
    if found := _STAMP.search(text[:200]):
        return text[: found.start()].strip(EDGES), text[found.end() :].strip(EDGES)
    return None
