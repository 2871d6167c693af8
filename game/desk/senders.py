"""Which unit a message's heading means."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Mapping

from game.desk.pasted_text import visible

LONGEST = 200
# What people write round a name: "Orders for Ada", "Ada's turn 3 orders", "Ada wrote".
_TRIMMINGS = re.compile(
    r"^(?:orders?|actions?|moves?) (?:for|from|of) |^by |['’]s\b(?= (?:turn|round|orders?|actions?|moves?))"
    r"|\b(?:for )?(?:turn|round) ?#?\d{1,4}\b|\b(?:orders?|actions?|moves?|turn|wrote|said|says|writes)\W*$"
    r"|#\d{4}\b|^@\w+,? (?=\w)",
    re.IGNORECASE,
)
_ASIDE = re.compile(r"(.+?) ?[(\[]([^()\[\]]+)[)\]]\W*")
_SMALL_WORDS = frozenset(("the", "of", "and", "then", "a", "an", "i", "to", "at", "in", "on"))


def _words(name: str) -> tuple[str, ...]:
    """Case, accents and punctuation do not matter."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    bare = "".join(letter for letter in letters if not "\u0300" <= letter <= "\u036f" and letter not in "'’")
    words = "".join(each if unicodedata.category(each)[0] in "LNM" else " " for each in bare).split()
    return tuple(words[1:] if words[:1] == ["the"] and words[1:] else words)


class SenderNames:
    """`names` is of the units that the senders may know of. Those `asked` win a tie with the others."""

    def __init__(self, names: Mapping[str, str], asked: Collection[str]) -> None:
        self._asked = frozenset(asked)
        self._exact: dict[str, list[str]] = defaultdict(list)
        self._names: dict[tuple[str, ...], list[str]] = defaultdict(list)
        self._ids: dict[tuple[str, ...], list[str]] = defaultdict(list)
        self._parts: dict[tuple[str, ...], list[str]] = defaultdict(list)
        for unit, name in names.items():
            words = _words(name := visible(name))
            self._exact[name.casefold()].append(unit)
            self._names[words].append(unit)
            self._ids[_words(unit)].append(unit)
            starts = range(min(len(words), 8))
            for part in {words[start : end + 1] for start in starts for end in starts[start:]}:
                if not all(word in _SMALL_WORDS or word.isdecimal() for word in part):
                    self._parts[part].append(unit)

    def exactly(self, typed: str) -> tuple[str, ...]:
        return self._likeliest(self._exact.get(typed.strip().casefold(), ()))

    def find(self, typed: str) -> tuple[str, ...]:
        """Every unit that it could mean: by name, else by id, else by part of a name."""
        if len(typed) > LONGEST:
            return ()
        trimmed = _TRIMMINGS.sub("", typed)
        if found := self.exactly(typed) or self._plainly(typed) or self._plainly(trimmed):
            return found
        if not (aside := _ASIDE.fullmatch(trimmed)):
            return ()
        # "Ada (played by Sam)", or "Sam (Ada)".
        outer, inner = self._plainly(aside[1]), self._plainly(aside[2].removeprefix("as "))
        return tuple(unit for unit in outer if unit in inner) or outer + inner

    def _plainly(self, typed: str) -> tuple[str, ...]:
        if not (words := _words(typed)):
            return ()
        whole = self._names.get(words) or self._ids.get(words) or ()
        in_part = self._parts.get(words, ())
        # A first name that two share may be the id of one of them.
        return self._likeliest(whole if words in self._names else [*dict.fromkeys((*whole, *in_part))])

    def _likeliest(self, units: Collection[str]) -> tuple[str, ...]:
        return tuple([unit for unit in units if unit in self._asked] or units)
