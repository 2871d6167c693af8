"""One fight's esper world: sorted queries, ticks, and snapshots."""

import itertools
import weakref
from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from types import NoneType
from typing import Annotated, Any, ClassVar, Protocol, TypeVar, cast, get_args, get_origin, get_type_hints

import esper
from msgspec import Struct
from msgspec.structs import astuple, replace

from components.flow import Decision, Flow, Winner
from systems.core.events import Ended, Event

T = TypeVar("T")
Entities = tuple[tuple[Struct, ...], ...]
# A Rule's position, its `process`, and whether it repeats.
Step = tuple[int, Callable[["World"], None], bool]
_serial = itertools.count()


class EndlessFight(Exception):
    """The fight's own content keeps it from coming to a decision."""


class Processor(esper.Processor):
    """It keeps all its progress in components, so that a question can pause it."""

    # The phase it acts in; None for every phase.
    phase: str | None = None
    # Whether it runs again after the effects that it scheduled or the question that it asked.
    repeats = False

    def process(self, world: "World") -> None:
        raise NotImplementedError


class _Schedule(esper.Processor):
    """Runs the Processors in order, skipping those of other phases."""

    def __init__(self, rules: Sequence[Processor]) -> None:
        self._due = _Lookup(partial(_due_in, rules))

    def process(self, world: "World") -> None:
        flow, due = world.flow, self._due
        cursor = flow.cursor
        while not flow.pending and (step := due[flow.phase][cursor]):
            position, process, repeats = step
            process(world)
            if not (repeats and (flow.agenda or flow.pending)):
                cursor = position
            if flow.agenda:
                world.resolve(world)
        flow.cursor = cursor


def _due_in(rules: Sequence[Processor], phase: str) -> list[Step | None]:
    """For each value of the cursor, the next Processor that acts in a phase."""
    due: list[Step | None] = []
    for position, rule in enumerate(rules, start=1):
        if rule.phase in (phase, None):
            due += [(position, rule.process, rule.repeats)] * (position - len(due))
    return due + [None] * (len(rules) + 1 - len(due))


class _Lookup(dict[Any, T]):
    """Makes each value when it is first asked for. After that, finding it runs no Python."""

    def __init__(self, make: Callable[[Any], T]) -> None:
        self._make = make

    def __missing__(self, key: Any) -> T:
        return self.setdefault(key, self._make(key))


class _Indexer(Protocol):
    def __call__(self, build: Callable[["World"], T], /) -> T: ...


class Query(Struct):
    """A query: subclass it with one field a component, `| None` where it may be missing.

    `name: Annotated[str, Identity]` is a copy of that field of a frozen component.
    """

    entity: int


class Index:
    """A lookup table derived from the values of components."""

    def refresh(self) -> None:
        """Catch up after a restore, which changes the values of components but never which ones exist."""
        raise NotImplementedError


class WorldState(Struct, frozen=True):
    entities: Entities
    values: tuple[tuple[Any, ...], ...]

    def sharing(self, earlier: "WorldState") -> "WorldState":
        """The same, with what has not changed kept only once: for those who keep many."""
        pairs = zip(earlier.values, self.values, strict=True)
        return WorldState(self.entities, tuple([old if old == new else new for old, new in pairs]))


class World:
    """esper keeps its worlds in module globals, so call `activate` before using this one."""

    IDLE: ClassVar[str] = "default"
    # `index(build)` is a lookup table of the rows, built once. Make it an Index if it reads their values.
    index: _Indexer

    def __init__(
        self, rules: Sequence[Processor], resolve: Callable[["World"], None], entities: Entities
    ) -> None:
        self.resolve = resolve
        # The rolls and effects of the tick under way.
        self.work = 0
        self.events: list[Event] = []
        self.emit = self.events.append
        self._name = f"fight-{next(_serial)}"
        self.close = weakref.finalize(self, _free, self._name)
        self.activate()
        esper.add_processor(_Schedule(rules))
        self._build(entities)

    def activate(self) -> None:
        if esper.current_world != self._name:
            if not self.close.alive:
                raise ValueError("this fight has been closed")
            esper.switch_world(self._name)

    def tick(self) -> None:
        """One `esper.process()`, or the rest of one that a question paused."""
        flow, self.work = self.flow, 0
        if flow.agenda:
            self.resolve(self)
        esper.process(self)
        if not flow.pending:
            flow.cursor = 0
            flow.phase = flow.next_phase

    def ask(self, decisions: Iterable[Decision]) -> None:
        self.flow.pending += tuple(decisions)

    def finish(self, winner: Winner) -> None:
        self.flow.winner = winner
        self.emit(Ended(winner))

    def only(self, kind: type[T]) -> T:
        """The component of which the fight has just one."""
        found: T | None = self._singles.get(kind)
        if found is None:
            found = self._singles[kind] = esper.get_component(kind)[0][1]
        return found

    def select(self, row: type[T]) -> tuple[T, ...]:
        """Every entity that fits a Query, in setup order. esper's own order depends on its history."""
        found = self._rows.get(row)
        if found is None:
            columns, needed = _signature(cast(type, row))
            entities = sorted(entity for entity, _ in esper.get_components(*needed))
            make: Callable[..., T] = row
            found = tuple([make(e, *[_cell(e, *column) for column in columns]) for e in entities])
            self._rows[row] = found
        return found

    def snapshot(self) -> WorldState:
        return WorldState(self._entities, tuple(map(astuple, self._live)))

    def restore(self, state: WorldState) -> None:
        if state.entities is not self._entities and state.entities != self._entities:
            raise ValueError("this snapshot is of another scenario")
        # Writing in place keeps esper's query cache, and our rows, valid.
        for component, values in zip(self._live, state.values, strict=True):
            if astuple(component) != values:
                for name, value in zip(component.__struct_fields__, values):  # noqa: B905 (`strict` is slow)
                    setattr(component, name, value)
        for index in self._indexes.values():
            if isinstance(index, Index):
                index.refresh()

    def _build(self, entities: Entities) -> None:
        self._entities = entities
        self._live: list[Struct] = []
        self._rows: dict[type, tuple[Any, ...]] = {}
        # Weakly, so that a fight that is dropped frees its world at once.
        world = weakref.ref(self)
        self._indexes: dict[object, Any] = _Lookup(lambda build: build(world()))
        self.index = self._indexes.__getitem__
        self._singles: dict[type, Any] = {}
        for prototypes in entities:
            parts = [part if part.__struct_config__.frozen else replace(part) for part in prototypes]
            self._live += [part for part in parts if not part.__struct_config__.frozen]
            esper.create_entity(*parts)
        self.flow = self.only(Flow)


def detached(value: T) -> T:
    """A copy of a row, or of a Struct of components, that later changes to the world leave alone."""
    parts = astuple(cast(Struct, value))
    return type(value)(*[part.__copy__() if _MUTABLE[part.__class__] else part for part in parts])


_MUTABLE = _Lookup(lambda kind: issubclass(kind, Struct) and not kind.__struct_config__.frozen)


@cache
def _signature(row: type) -> tuple[list[tuple[Any, str]], list[Any]]:
    """Each column's component, with the field to copy if it is not the whole; and those that must exist."""
    columns, needed = [], []
    for name, hint in list(get_type_hints(row, include_extras=True).items())[1:]:
        if get_origin(hint) is Annotated:
            columns.append((get_args(hint)[1], name))
        elif NoneType in get_args(hint):
            columns.append((get_args(hint)[0], ""))
        else:
            columns.append((hint, ""))
            needed.append(hint)
    return columns, needed


def _cell(entity: int, kind: Any, field: str) -> Any:
    component = esper.try_component(entity, kind)
    return getattr(component, field) if field else component


def _free(name: str) -> None:
    if esper.current_world == name:
        esper.switch_world(World.IDLE)
    esper.delete_world(name)
