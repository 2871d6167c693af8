"""Which unit or ability a person means: by its id, by its name on screen, or by part of either."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Protocol

from systems.core.orders import OrderRefused
from systems.core.text import closest, fold, shorten, suggest
from systems.core.units import Unit
from systems.core.world import World

# What an order would take for one of its own words, or for the start of the next order.
_MISREAD = re.compile(r"[^\w '’-]|(?<= )(?:at|and|then|with|by|combo|luck|protect|react|agile|strong)\b")
_is_misread = lru_cache(maxsize=1024)(_MISREAD.search)


class Named(Protocol):
    @property
    def id(self) -> str: ...

    @property
    def name(self) -> str: ...


@lru_cache(maxsize=4096)
def _words(text: str) -> str:
    """With a space at each end, so that `in` finds whole words."""
    words = re.findall(r"[^\W_]+", re.sub("['’]", "", fold(text)))
    return f" {' '.join(words[1:] if words[:1] == ['the'] and words[1:] else words)} "


def _matches(typed: str, named: Iterable[Named], in_part: bool = False) -> list[Named]:
    """Those that it could mean. Hyphens, dots and a leading "the" do not matter."""
    words = _words(typed)
    forms = [(each, (_words(each.id), _words(each.name))) for each in named]
    whole = [each for each, both in forms if words in both]
    if whole or not in_part:
        return whole
    return [each for each, both in forms if any(words in form for form in both)]


def id_of(typed: str, named: Sequence[Named]) -> str:
    """The one id that it means, or else what was typed, for the rules to refuse."""
    for each in named:
        if each.id == typed:
            return typed
    found = _matches(typed, named)
    return found[0].id if len(found) == 1 else typed


class UnitNames:
    """A fight's units as orders name them. Get it with `world.index`."""

    def __init__(self, world: World) -> None:
        self._units = {unit.identity.id: unit for unit in world.select(Unit)}
        self._ids = frozenset(self._units)
        named = {fold(unit.identity.name): key for key, unit in self._units.items()}
        misread = [name for name in named if _is_misread(name) and name not in self._units]
        self._misread = [(name, named[name]) for name in sorted(misread, key=len, reverse=True)]

    def are_ids(
        self, ability: str | None, abilities: Sequence[Named], targets: Sequence[str], text: str
    ) -> bool:
        """Whether an order names them as a bot does, so that there is nothing to look up."""
        if targets and not (" at " in text and self._ids.issuperset(targets)):
            return False
        for each in abilities if ability else ():
            if each.id == ability:
                return True
        return not ability

    def respelt(self, order: str) -> str:
        """With an id for each name that would be cut up, such as "Man at Arms" or "Ada, the Bold"."""
        for name, key in self._misread:
            if name in fold(order):
                order = re.sub(rf"(?<= ){re.escape(name)}(?![\w-])", key, fold(order))
        return order

    def id_of(self, typed: str, name_first: bool = False) -> str:
        """One unit's id may be another's name. In the standard form, with `at`, the id is meant.

        Only its exact id names a unit that is yet to arrive, so no hint gives one away.
        """
        if typed in self._units and not name_first:
            return typed
        arrived = [unit.identity for unit in self._units.values() if unit.presence.state != "waiting"]
        bare = typed.removeprefix("on ").removeprefix("the ")
        found: list[Named] = [each for each in arrived if fold(each.name) in (typed, bare)]
        if not found and (exact := next((key for key in (typed, bare) if key in self._units), None)):
            return exact
        found = found or _matches(typed, arrived, in_part=True) or _matches(bare, arrived, in_part=True)
        if len(found) == 1:
            return found[0].id
        if found:
            choices = shorten(" or ".join(f"'{fold(each.name)}'" for each in found), 200)
            raise OrderRefused(f"'{shorten(typed)}' could be {choices}; say which")
        standing = [each for each in arrived if self._units[each.id].presence.state != "dead"]
        names = [fold(each.name) for each in standing]
        close = closest(bare, [*names, *(each.id for each in standing)])
        hint = f"; did you mean '{close}'?" if close else suggest(bare, names)
        raise OrderRefused(f"there is no unit '{shorten(typed)}'{hint}")

    def with_ids(
        self, ability: str, abilities: Sequence[Named], targets: tuple[str, ...], text: str
    ) -> tuple[str, tuple[str, ...]]:
        """An order's ability and targets as ids. With no `at`, the ability may run on into its targets."""
        if " " in ability and not targets and not _matches(ability, abilities):
            words = ability.split()[:20]
            for cut in range(len(words) - 1, 0, -1):
                if _matches(head := " ".join(words[:cut]), abilities):
                    ability, targets = head, tuple(" ".join(words[cut:]).split(" and "))
                    break
        name_first = " at " not in text.lower()
        return ability and id_of(ability, abilities), tuple(
            [self.id_of(each, name_first) for each in targets]
        )
