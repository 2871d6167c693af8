"""One fight's esper world: sorted queries, ticks, and snapshots."""

import copy
import itertools
import weakref
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from types import NoneType
from typing import Any, ClassVar, TypeVar, cast, get_args, get_type_hints

import esper
from msgspec import Struct
from msgspec.structs import astuple

from components.flow import Decision, Flow
from systems.core.events import Event

T = TypeVar("T")
Entities = tuple[tuple[Struct, ...], ...]
_serial = itertools.count()


class Rule(esper.Processor):
    """A Processor that can stop for a question and resume, with all its progress in components."""

    # The phase it acts in; None for every phase.
    phase: str | None = None
    position = 0

    def run(self, world: "World") -> bool | None:
        """Apply the rule. Return True to run again once the effects it scheduled have resolved."""
        raise NotImplementedError

    def process(self, world: "World") -> None:
        flow = world.flow
        if self.phase != flow.phase and self.phase is not None:
            return
        while flow.cursor < self.position and not flow.pending:
            if not self.run(world):
                flow.cursor = self.position
            if flow.agenda:
                world.resolve(world)


class Row(Struct):
    """A query: subclass it with one field a component, `| None` where it may be missing."""

    entity: int


class WorldState(Struct, frozen=True):
    entities: Entities
    values: tuple[tuple[Any, ...], ...]


class World:
    """esper keeps its worlds in module globals, so call `activate` before using this one."""

    IDLE: ClassVar[str] = "default"

    def __init__(self, rules: Sequence[Rule], resolve: Callable[["World"], None], entities: Entities) -> None:
        self.resolve = resolve
        self.events: list[Event] = []
        self.emit = self.events.append
        self._name = f"fight-{next(_serial)}"
        self.close = weakref.finalize(self, _free, self._name)
        self.activate()
        for position, rule in enumerate(rules, start=1):
            rule.position = position
            esper.add_processor(rule, priority=-position)
        self._build(entities)

    def activate(self) -> None:
        if esper.current_world != self._name:
            if not self.close.alive:
                raise ValueError("this fight has been closed")
            esper.switch_world(self._name)

    def tick(self) -> None:
        """One `esper.process()`, or the rest of one that a question paused."""
        flow = self.flow
        if flow.agenda:
            self.resolve(self)
        esper.process(self)
        if not flow.pending:
            flow.cursor = 0
            flow.phase = flow.next_phase

    def ask(self, decisions: Iterable[Decision]) -> None:
        self.flow.pending += tuple(decisions)

    def only(self, kind: type[T]) -> T:
        """The component of which the fight has just one."""
        return esper.get_component(kind)[0][1]

    def select(self, row: type[T]) -> tuple[T, ...]:
        """Every entity that fits a Row, in setup order. esper's own order depends on its history."""
        found = self._rows.get(row)
        if found is None:
            kinds, needed = _signature(cast(type, row))
            entities = sorted(entity for entity, _ in esper.get_components(*needed))
            make: Callable[..., T] = row
            found = tuple(make(e, *(esper.try_component(e, kind) for kind in kinds)) for e in entities)
            self._rows[row] = found
        return found

    def index(self, build: Callable[["World"], T]) -> T:
        """A lookup table derived from the components, kept until the next restore."""
        found: T | None = self._indexes.get(build)
        if found is None:
            found = self._indexes[build] = build(self)
        return found

    def snapshot(self) -> WorldState:
        return WorldState(self._entities, tuple(map(astuple, self._live)))

    def restore(self, state: WorldState) -> None:
        if state.entities is not self._entities:
            self._build(state.entities)
        # Writing in place keeps esper's query cache, and our rows, valid.
        for component, values in zip(self._live, state.values, strict=True):
            if astuple(component) != values:
                for name, value in zip(component.__struct_fields__, values, strict=True):
                    setattr(component, name, value)
        self._indexes.clear()

    def _build(self, entities: Entities) -> None:
        esper.clear_database()
        self._entities = entities
        self._live: list[Struct] = []
        self._rows: dict[type, tuple[Any, ...]] = {}
        self._indexes: dict[object, Any] = {}
        for prototypes in entities:
            parts = [part if part.__struct_config__.frozen else copy.copy(part) for part in prototypes]
            self._live += [part for part in parts if not part.__struct_config__.frozen]
            esper.create_entity(*parts)
        self.flow = self.only(Flow)


@cache
def _signature(row: type) -> tuple[list[Any], list[Any]]:
    hints = [hint for name, hint in get_type_hints(row).items() if name != "entity"]
    needed = [hint for hint in hints if NoneType not in get_args(hint)]
    return [hint if hint in needed else get_args(hint)[0] for hint in hints], needed


def _free(name: str) -> None:
    if esper.current_world == name:
        esper.switch_world(World.IDLE)
    esper.delete_world(name)
