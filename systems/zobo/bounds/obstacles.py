"""Whether a unit may have room on a square."""

from collections import Counter
from functools import lru_cache
from itertools import chain

from components.grid import Square
from systems.zobo.bounds.state import Field, UnitBounds
from systems.zobo.geometry import body, standing_room


@lru_cache(maxsize=128)
def _crowded(places: tuple[frozenset[Square], ...], stack: int) -> tuple[Square, ...]:
    crowds = Counter(chain.from_iterable(places))
    return tuple([at for at, size in crowds.items() if size >= stack])


class Obstacles:
    """What may keep one unit from standing somewhere, as things are now."""

    def __init__(self, field: Field, unit: UnitBounds, others: list[UnitBounds], ground: str = "") -> None:
        """`ground` is the kinds that it may be put on, if not those that it walks on."""
        self._size, self._name, ground = unit.sheet.size, unit.name, ground or unit.sheet.footing
        self._surely_fits = standing_room(field.most_walls, self._size, ground)
        self._may_fit = standing_room(field.fewest_walls, self._size, ground)
        self._maybe: dict[Square, str] = {}
        self._surely: set[Square] = set()
        self._known: dict[Square, tuple[bool, str]] = {}
        others = [other for other in others if other is not unit and not other.dead]
        field.work += len(others) // 4
        allies = [other for other in others if other.side == unit.side == "player"]
        if len(allies) >= field.board.rules.stack:
            crowded = _crowded(tuple([ally.places for ally in allies]), field.board.rules.stack)
            self._maybe = dict.fromkeys(crowded, "a crowd")
            fixed = tuple([ally.places for ally in allies if ally.is_fixed])
            self._surely = set(_crowded(fixed, field.board.rules.stack))
        for other in others:
            if other not in allies:
                self._maybe.update(dict.fromkeys(other.cover, other.name))
                if other.is_fixed:
                    self._surely |= other.cover

    def at(self, to: Square) -> tuple[bool, str]:
        """Whether there may be room, and why there may be none."""
        if to not in self._known:
            self._known[to] = self._check(to)
        return self._known[to]

    def _check(self, to: Square) -> tuple[bool, str]:
        squares, name = body(to, self._size), self._name
        if not self._surely_fits(to):
            is_open = self._may_fit(to) and self._surely.isdisjoint(squares)
            return is_open, f"the terrain may block {name} first"
        for square in squares:
            if square in self._maybe:
                return self._surely.isdisjoint(squares), f"{self._maybe[square]} may block {name} first"
        return True, ""
