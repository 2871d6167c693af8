"""Which unit or ability a person means: by its id, by its name on screen, or by part of either."""

import re
from collections.abc import Mapping

from systems.core.orders import OrderRefused, fold, shorten, suggest
from systems.core.units import Unit
from systems.core.world import World

# What an order would take for one of its own words, or for the start of the next order.
_MISREAD = re.compile(r"[^\w '’-]|(?<= )(?:at|and|then|with|by|combo|luck|protect|react|agile|strong)\b")


def _words(text: str) -> str:
    """With a space at each end, so that `in` finds whole words."""
    words = re.findall(r"[^\W_]+", re.sub("['’]", "", fold(text)))
    return f" {' '.join(words[1:] if words[:1] == ['the'] and words[1:] else words)} "


def matches(typed: str, names: Mapping[str, str], in_part: bool = False) -> list[str]:
    """The ids that it could mean, of those in `names`. Hyphens, dots and a leading "the" do not matter."""
    if typed in names:
        return [typed]
    words = _words(typed)
    forms = {key: (_words(key), _words(name)) for key, name in names.items()}
    whole = [key for key, both in forms.items() if words in both]
    if whole or not in_part:
        return whole
    return [key for key, both in forms.items() if any(words in form for form in both)]


def id_of(typed: str, names: Mapping[str, str]) -> str:
    """The one id that it means, or else what was typed, for the rules to refuse."""
    found = matches(typed, names)
    return found[0] if len(found) == 1 else typed


class UnitNames:
    """A fight's units as orders name them. Get it with `world.index`."""

    def __init__(self, world: World) -> None:
        self._units = {unit.identity.id: unit for unit in world.select(Unit)}
        named = {fold(unit.identity.name): key for key, unit in self._units.items()}
        misread = [name for name in named if _MISREAD.search(name) and name not in self._units]
        self._misread = [(name, named[name]) for name in sorted(misread, key=len, reverse=True)]

    def respelt(self, order: str) -> str:
        """With an id for each name that would be cut up, such as "Man at Arms" or "Ada, the Bold"."""
        for name, key in self._misread:
            if name in fold(order):
                order = re.sub(rf"(?<= ){re.escape(name)}(?![\w-])", key, fold(order))
        return order

    def id_of(self, typed: str) -> str:
        """Only its exact id names a unit that is yet to arrive, so no hint gives one away."""
        if typed in self._units:
            return typed
        arrived = {k: u.identity.name for k, u in self._units.items() if u.presence.state != "waiting"}
        found = matches(typed, arrived, in_part=True)
        if len(found) == 1:
            return found[0]
        if found:
            choices = shorten(" or ".join(f"'{fold(arrived[key])}'" for key in found), 200)
            raise OrderRefused(f"'{shorten(typed)}' could be {choices}; say which")
        standing = [key for key in arrived if self._units[key].presence.state != "dead"]
        raise OrderRefused(f"there is no unit '{shorten(typed)}'{suggest(typed, standing)}")

    def with_ids(
        self, ability: str, abilities: Mapping[str, str], targets: tuple[str, ...]
    ) -> tuple[str, tuple[str, ...]]:
        """An order's ability and targets as ids. With no `at`, the ability may run on into its targets."""
        if ability and not targets and not matches(ability, abilities):
            words = ability.split()[:20]
            for cut in range(len(words) - 1, 0, -1):
                if matches(head := " ".join(words[:cut]), abilities):
                    ability, targets = head, tuple(" ".join(words[cut:]).removeprefix("on ").split(" and "))
                    break
        return ability and id_of(ability, abilities), tuple(map(self.id_of, targets))
