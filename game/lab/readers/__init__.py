"""What only a rule set can say about its fights. table.py lists the readers."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import compress
from typing import Any, TypeVar

from msgspec import Struct

from components.units import Identity, Side
from game.battle import Battle
from game.scenario.scenario import Scenario
from systems.core.events import Event, Spawned
from systems.core.spawning import stand_in

T = TypeVar("T")
E = TypeVar("E", bound=Event)
HEAT_KINDS = ("stand", "hit", "die")


@dataclass
class Reading:
    rounds: int = 0
    # By unit, and the ability's id and name.
    uses: Counter[tuple[str, str, str]] = field(default_factory=Counter)
    # By kind, side and square.
    heat: Counter[tuple[str, str, tuple[int, int]]] = field(default_factory=Counter)


class Reader:
    # What a length is counted in.
    round_word = "round"
    # The `winner` values that mean that the player side did what it came for.
    victories: Sequence[str] = ("player",)
    # The map's rows, if there is one.
    grid: Sequence[str] = ()

    def __init__(self, scenario: Scenario) -> None:
        self._entities = scenario.entities
        # By unit. A spawned one is added when it is met, in place of any namesake from another fight.
        self.parts: dict[str, Sequence[Any]] = {}
        self.sides: dict[str, Side] = {}
        # The names of what it can use, by id.
        self.abilities: dict[str, dict[str, str]] = {}
        for parts in scenario.entities:
            if any(isinstance(part, Identity) for part in parts):
                self._add(parts)

    def _add(self, parts: Sequence[Any]) -> None:
        who = part_of(parts, Identity)
        self.parts[who.id], self.sides[who.id] = parts, who.side
        self.abilities[who.id] = dict(self.known(parts))

    def add_spawned(self, event: Spawned) -> None:
        self._add(stand_in(event, self._entities))

    def known(self, parts: Sequence[Struct]) -> Iterator[tuple[str, str]]:
        raise NotImplementedError

    def read(self, battle: Battle) -> Reading:
        raise NotImplementedError


def part_of(parts: Sequence[Struct], kind: type[T]) -> T:
    return next(part for part in parts if isinstance(part, kind))


def events_of(battle: Battle, *kinds: type[E]) -> Iterator[E]:
    """The events of exactly these types. Filtered in C, since a fight has thousands."""
    events: list[Any] = battle.events
    return compress(events, map(frozenset(kinds).__contains__, map(type, events)))


def sides_of(battle: Battle) -> dict[str, Side]:
    spawned = {event.unit: event.side for event in events_of(battle, Spawned)}
    return {unit.id: unit.side for unit in battle.scenario.units} | spawned
