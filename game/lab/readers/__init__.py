"""What only a rule set can say about its fights. table.py lists the readers."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import compress
from typing import Any, TypeVar

from msgspec import Struct

from components.effects import Conditions, Passive, Passives, StatusBook
from components.grid import Tile
from components.objectives import Objectives
from components.units import Identity, Side, Templates
from game.battle import Battle
from game.scenario.scenario import Scenario
from systems.core.events import Event, Spawned
from systems.core.spawning import stand_in
from systems.core.world import World
from systems.turn_order.events import RoundBegan

T = TypeVar("T")
E = TypeVar("E", bound=Event)
HEAT_KINDS = ("stand", "hit", "die")
# Something that would win the fight for a side. With no conditions, it is to beat every foe.
Aim = tuple[Side, Conditions]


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
    round_event: type[Event] = RoundBegan
    # The `winner` values that mean that the player side did what it came for.
    victories: Sequence[str] = ("player",)
    # The map's rows, if there is one.
    grid: Sequence[str] = ()
    tiles: Sequence[Tile] = ()
    # What the damage of a phase's effects is called.
    phase_labels: frozenset[str] = frozenset()
    # The bonuses that no event names, and the events at which `unseen` finds the passives that gave them.
    unseen_bonuses: frozenset[str] = frozenset()
    unseen_at: tuple[type[Event], ...] = ()

    def __init__(self, scenario: Scenario) -> None:
        self._entities = scenario.entities
        # By unit. A spawned one is added when it is met, in place of any namesake from another fight.
        self.parts: dict[str, Sequence[Any]] = {}
        self.sides: dict[str, Side] = {}
        # The names of what it can use, by id.
        self.abilities: dict[str, dict[str, str]] = {}
        self.passives: dict[str, tuple[Passive, ...]] = {}
        for parts in scenario.entities:
            if any(isinstance(part, Identity) for part in parts):
                self._add(parts)
        everything = [part for parts in scenario.entities for part in parts]
        self.objectives = next((part for part in everything if isinstance(part, Objectives)), Objectives())
        self.statuses = {status.passive.name for status in part_of(everything, StatusBook).statuses}
        # The components of whatever may be spawned.
        self.templates = [parts for t in everything if isinstance(t, Templates) for _, parts in t.entries]
        self.every_passive = {
            each for parts in (*self.parts.values(), *self.templates) for each in self.held(parts)
        }
        goals = self.objectives.goals
        wins: list[Aim] = [("player", goal.conditions) for goal in goals if goal.kind == "win"]
        self.aims: list[Aim] = [*(wins or [("player", ())]), ("enemy", ())]
        self.aims += [("enemy", goal.conditions) for goal in goals if goal.kind == "lose"]

    def _add(self, parts: Sequence[Any]) -> None:
        who = part_of(parts, Identity)
        self.parts[who.id], self.sides[who.id] = parts, who.side
        self.abilities[who.id] = dict(self.known(parts))
        self.passives[who.id] = tuple(self.held(parts))

    def add_spawned(self, event: Spawned) -> None:
        self._add(stand_in(event, self._entities))

    def known(self, parts: Sequence[Struct]) -> Iterator[tuple[str, str]]:
        raise NotImplementedError

    def held(self, parts: Sequence[Struct]) -> Iterator[Passive]:
        """Every passive that a unit has or will have, but for those of statuses and tiles."""
        yield from part_of(parts, Passives).own

    def phases(self, unit: str) -> range:
        """The numbers of those that it may come to."""
        return range(0)

    def unseen(self, world: World, event: Any) -> Iterable[tuple[str, str]]:
        """The unit and the name of each passive with an `unseen_bonuses` that counts as this event comes."""
        return ()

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
