"""Numbers the units of a fight that would have the same name, so that they can be told apart."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from typing import Any

from game.scenario.formats import Checked
from systems.core.text import fold, titled

# Room is left for a number within the limit on a name.
_STEM = 74


def _arrival(unit: Any) -> float:
    """The round in which it comes. Not every rule set's units can come late."""
    return math.inf if getattr(unit, "summoned", False) else getattr(unit, "arrives", None) or 1


def _numbered(name: str, number: int) -> str:
    return f"{name[:_STEM]} ({number})" if name[-1:].isdecimal() else f"{name[:_STEM]} {number}"


def distinct_names(names: Sequence[str], arrivals: Sequence[float] = ()) -> list[str]:
    """Numbered in the order of their coming, so that no number tells of a unit that is yet to come.

    For the same reason, the first keeps its plain name if it comes alone.
    """
    arrivals = arrivals or [1] * len(names)
    groups: dict[str, list[int]] = {}
    for place in sorted(range(len(names)), key=lambda place: arrivals[place]):
        groups.setdefault(fold(names[place]), []).append(place)
    taken, distinct = set(groups), list(names)
    for group in (group for group in groups.values() if len(group) > 1):
        skipped = 1 if arrivals[group[0]] < arrivals[group[1]] else 0
        numbers = count(1 + skipped)
        for place in group[skipped:]:
            numbered = (_numbered(names[place], number) for number in numbers)
            distinct[place] = next(name for name in numbered if fold(name) not in taken)
            taken.add(fold(distinct[place]))
    return distinct


def told_apart(units: Sequence[Checked[Any]]) -> list[Checked[Any]]:
    names = [titled(unit.value.name, unit.value.id) for unit in units]
    distinct = distinct_names(names, [_arrival(unit.value) for unit in units])
    return [
        unit if new == old else replace(unit, value=unit.value.model_copy(update={"name": new}))
        for unit, old, new in zip(units, names, distinct, strict=True)
    ]
