"""One fight's esper world: sorted queries, ticks, and snapshots."""

import itertools
import weakref
from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from functools import cache, lru_cache
from operator import itemgetter
from types import NoneType
from typing import Annotated, Any, ClassVar, Protocol, TypeVar, cast, get_args, get_origin, get_type_hints

import esper
from msgspec import Struct
from msgspec.structs import astuple

from components.flow import Decision, Flow, Winner
from components.units import Identity, Presence
from systems.core.events import Ended, Event
from systems.core.snapshots import Contents, Entities, WorldState, check_component, fresh, rebuild

T = TypeVar("T")
MOST_WORK = 15_000
_serial = itertools.count()


class EndlessFight(Exception):
    """The fight's own content keeps it from coming to a decision."""


class Processor(esper.Processor):
    """A rule. It keeps all its progress in components, so that a question can pause the fight."""

    # The phase it acts in; None for every phase.
    phase: str | None = None
    # Whether it runs again after the effects that it scheduled or the question that it asked.
    repeats = False
    # The name of an earlier Processor, from which the list goes on again after the effects that it scheduled.
    returns_to = ""
    # A class of component. It is left out of a fight that starts with none, and can spawn none.
    needs: type | None = None

    def process(self, world: "World") -> None:
        raise NotImplementedError


def _scheduled(processor: Processor, position: int, back: int | None) -> Processor:
    """The copy that esper runs. It resolves the effects that it schedules before the next one runs."""
    process, repeats = processor.process, processor.repeats

    def run(world: World) -> None:
        flow = world.flow
        phase = flow.phase
        process(world)
        while flow.agenda and not flow.pending:
            world.resolve(world)
            if back is not None:
                flow.cursor, world.returning = back, True
                world.due.clear()
                return
            if repeats and not flow.pending:
                process(world)
            else:
                break
        if flow.pending or flow.phase != phase:
            flow.cursor = position - 1 if repeats and flow.pending else position
            # The rest of the list is no longer due, and emptying it ends esper's loop.
            world.due.clear()

    scheduled = copy(processor)
    vars(scheduled)["process"] = run
    return scheduled


@lru_cache(maxsize=64)
def _schedule(processors: tuple[Processor, ...]) -> Mapping[tuple[str | None, int], list[Processor]]:
    """By a phase and the cursor, the Processors that are still to run. With no phase, all of them."""
    names = [type(processor).__name__ for processor in processors]
    listed = [
        _scheduled(each, position, names.index(each.returns_to) if each.returns_to else None)
        for position, each in enumerate(processors, start=1)
    ]
    return _Lookup(
        lambda key: [each for each in listed[key[1] :] if key[0] is None or each.phase in (key[0], None)]
    )


class Host(Protocol):
    """What a world asks of its rule set."""

    def resolve(self, world: "World") -> None:
        """Work through the agenda of effects until it is empty or asks a question."""

    def admit(self, world: "World", entity: int) -> None:
        """Bring a unit that was created in mid-fight onto the field, and into the turn order."""

    def dismiss(self, world: "World", entity: int) -> None:
        """Take a unit out of the fight, with none of what a fall sets off."""

    def acting(self, world: "World") -> Sequence[int]:
        """The entities whose turn it is."""

    def round_number(self, world: "World") -> int:
        """The last round to have begun: on the grid, the turn."""


# Called with the world and an event as it is emitted, or a notice that a Processor gives with `notify`.
Hook = Callable[["World", Any], None]
Hooks = Mapping[type, Sequence[Hook]]


class _Lookup(dict[Any, T]):
    """Makes each value when it is first asked for. After that, finding it runs no Python."""

    def __init__(self, make: Callable[[Any], T]) -> None:
        self._make = make

    def __missing__(self, key: Any) -> T:
        return self.setdefault(key, self._make(key))


class _Indexer(Protocol):
    def __call__(self, build: Callable[["World"], T], /) -> T: ...


class _Only(Protocol):
    def __call__(self, kind: type[T], /) -> T: ...


class _Select(Protocol):
    def __call__(self, query: type[T], /) -> tuple[T, ...]: ...


class Query(Struct):
    """A unit's components by name: subclass it with one field a component, `| None` where it may be missing.

    `name: Annotated[str, Identity]` is a copy of that field of a frozen component.
    """

    entity: int


class Index:
    """A lookup table derived from the values of components. It is built again when any come or go."""

    def __init__(self, world: "World") -> None:
        raise NotImplementedError

    def refresh(self) -> None:
        """Catch up with values that were changed without it, as by a restore."""
        raise NotImplementedError


class World:
    """esper keeps its worlds in module globals, so call `activate` before using this one.

    The methods for entities and components are esper's own, but for results that come in a fixed order.
    """

    # Every Processor reads `flow` in every tick, and a slot is the quickest to read.
    __slots__ = (
        "__weakref__", "_cached", "_contents", "_indexes", "_last_id", "_name", "_origin", "_queries",
        "_schedule", "_singles", "_units", "close", "due",
        "emit", "events", "flow", "hooks", "index", "only", "resolve", "returning",
        "rules", "select", "work",
    )  # fmt: skip
    IDLE: ClassVar[str] = "default"
    # `index(build)` is a lookup table of the queries, built once. Make it an Index if it reads their values.
    index: _Indexer
    # `only(kind)` is the component of which the fight has just one.
    only: _Only
    # `select(query)` is `get_components`, with each result as a Query of named fields.
    select: _Select

    def __init__(
        self, rules: Host, processors: Sequence[Processor], hooks: Hooks, entities: Entities
    ) -> None:
        self.rules, self.resolve, self.hooks = rules, rules.resolve, hooks
        # The rolls and effects of the tick under way.
        self.work, self.returning = 0, False
        self.events: list[Event] = []
        # Weakly, so that a fight that is dropped frees its world at once.
        world: World = weakref.proxy(self)
        self.emit: Callable[[Event], None] = self.events.append
        if any(issubclass(kind, Event) for kind in hooks):
            self.emit = lambda event: world._emit_and_notify(event)
        self._name = f"fight-{next(_serial)}"
        self.close = weakref.finalize(self, _free, self._name)
        self.activate()
        self._schedule = _schedule(tuple(processors))
        for processor in self._schedule[None, 0]:
            esper.add_processor(processor)
        # esper's own list. It has no phases, and calling idle Processors made fights a fifth slower.
        self.due: list[Any] = esper._processors
        for prototypes in entities:
            esper.create_entity(*map(fresh, prototypes))
        self._origin, self._last_id = entities, len(entities)
        self._contents: Contents | None = None
        self._indexes: dict[Any, Any] = _Lookup(lambda build: build(world))
        self.index = self._indexes.__getitem__
        self._singles: dict[Any, Any] = _Lookup(lambda kind: esper.get_component(kind)[0][1])
        self._queries: dict[Any, Any] = _Lookup(_run_query)
        self.only, self.select = self._singles.__getitem__, self._queries.__getitem__
        self._forget_queries()
        self._units = {entity for entity, _ in esper.get_component(Identity)}
        self.flow: Flow = self.only(Flow)

    def activate(self) -> None:
        if esper.current_world != self._name:
            if not self.close.alive:
                raise ValueError("this fight has been closed")
            esper.switch_world(self._name)

    def tick(self) -> None:
        """Have esper run the Processors of this phase, or those that a question left."""
        flow, self.work = self.flow, 0
        if flow.agenda:
            self.resolve(self)
        while not flow.pending:
            phase = flow.phase
            self.due[:] = self._schedule[phase, flow.cursor]
            esper.process(self)
            if self.returning:
                self.returning = False
            # A Processor may hand the rest of the tick to another phase.
            elif flow.phase == phase and not flow.pending:
                flow.cursor, flow.phase = 0, flow.next_phase
                return

    def spend(self, work: int, label: str) -> None:
        """Count rolls and effects, so that a chain of them that never ends is stopped."""
        self.work += work
        if self.work > MOST_WORK:
            raise EndlessFight(
                f"{label} makes over {MOST_WORK:,} rolls and effects at once;"
                " use fewer, or look for effects that set each other off"
            )

    def ask(self, decisions: Iterable[Decision]) -> None:
        self.flow.pending += tuple(decisions)

    def finish(self, winner: Winner) -> None:
        self.flow.winner = winner
        self.emit(Ended(winner))

    def notify(self, notice: object) -> None:
        for hook in self.hooks.get(type(notice), ()):
            hook(self, notice)

    def _emit_and_notify(self, event: Event) -> None:
        self.events.append(event)
        self.notify(event)

    # Queries

    def get_component(self, kind: type[T]) -> list[tuple[int, T]]:
        """In the order of the entities. esper's own depends on its history, which a restore changes."""
        return sorted(esper.get_component(kind), key=itemgetter(0))

    def get_components(self, *kinds: type) -> list[tuple[int, tuple[Any, ...]]]:
        found: list[tuple[int, tuple[Any, ...]]] = self._queries[kinds]
        return found

    component_for_entity = staticmethod(esper.component_for_entity)
    try_component = staticmethod(esper.try_component)
    has_component = staticmethod(esper.has_component)

    # Entities and components that come and go

    def create_entity(self, *components: object) -> int:
        for component in components:
            check_component(component)
        entity = self._last_id = esper.create_entity(*components)
        self.sync()
        return entity

    def delete_entity(self, entity: int) -> None:
        """A unit only leaves the field, since events and the result still name it."""
        if entity in self._units:
            self.rules.dismiss(self, entity)
        else:
            esper.delete_entity(entity, immediate=True)
            self.sync()

    def add_component(self, entity: int, component: object) -> None:
        check_component(component)
        esper.add_component(entity, component)
        self.sync()

    def remove_component(self, entity: int, kind: type[T]) -> T:
        component = esper.remove_component(entity, kind)
        self.sync()
        return component

    def sync(self) -> None:
        """Catch up with what has come or gone, even through esper itself."""
        esper.clear_dead_entities()
        # Any such change empties esper's cache.
        if esper.get_component(Flow) is not self._cached:
            known = self._units
            self._restructure()
            if known - self._units:
                raise ValueError("a unit keeps its entity and its Identity; use world.delete_entity")
            for entity in sorted(self._units - known):
                if esper.component_for_entity(entity, Presence).state != "waiting":
                    self.rules.admit(self, entity)

    def refresh_indexes(self) -> None:
        for index in self._indexes.values():
            if isinstance(index, Index):
                index.refresh()

    def _forget_queries(self) -> None:
        self._cached = esper.get_component(Flow)
        self._singles.clear()
        self._queries.clear()

    def _restructure(self) -> None:
        self._contents = None
        self._forget_queries()
        self._last_id = max(self._last_id, *esper.get_entities())
        self._units = {entity for entity, _ in esper.get_component(Identity)}
        # A Processor may be holding an Index, so those are built again in place.
        held = {build: index for build, index in self._indexes.items() if isinstance(index, Index)}
        self._indexes.clear()
        self._indexes.update(held)
        for index in held.values():
            type(index).__init__(index, weakref.proxy(self))

    # Snapshots

    def _current(self) -> Contents:
        if self._contents is None:
            self._contents = Contents(self._origin, self._last_id)
        return self._contents

    def snapshot(self) -> WorldState:
        self.activate()
        self.sync()
        return self._current().snapshot()

    def restore(self, state: WorldState) -> None:
        self.activate()
        esper.clear_dead_entities()
        is_current = esper.get_component(Flow) is self._cached
        structure = self._current().structure if is_current else None
        if state.structure is structure or state.structure == structure:
            self._current().write(state)
            self.refresh_indexes()
            return
        if state.structure.origin != self._origin:
            raise ValueError("this snapshot is of another scenario")
        rebuild(state)
        self._last_id = state.structure.last_id
        Contents(self._origin, self._last_id).write(state)
        self._restructure()


def detached(value: T) -> T:
    """A copy of a row, or of a Struct of components, that later changes to the world leave alone."""
    parts = astuple(cast(Struct, value))
    return type(value)(*[part.__copy__() if _MUTABLE[part.__class__] else part for part in parts])


_MUTABLE = _Lookup(lambda kind: issubclass(kind, Struct) and not kind.__struct_config__.frozen)


@cache
def _signature(query: type) -> tuple[list[Any], list[tuple[int, str]], list[Any]]:
    """Each column's component; the columns that copy one field of theirs; the components that must exist."""
    kinds, copied, needed = [], [], []
    for column, (name, hint) in enumerate(list(get_type_hints(query, include_extras=True).items())[1:]):
        if get_origin(hint) is Annotated:
            kinds.append(get_args(hint)[1])
            copied.append((column, name))
        elif NoneType in get_args(hint):
            kinds.append(get_args(hint)[0])
        else:
            kinds.append(hint)
            needed.append(hint)
    return kinds, copied, needed


def _run_query(query: Any) -> Sequence[Any]:
    """Of a tuple of classes, or of a Query."""
    if isinstance(query, tuple):
        return sorted(esper.get_components(*query), key=itemgetter(0))
    kinds, copied, needed = _signature(query)
    found = []
    for entity, _ in sorted(esper.get_component(needed[-1]), key=itemgetter(0)):
        components: tuple[Any, ...] = esper.components_for_entity(entity)
        parts = dict(zip(map(type, components), components))  # noqa: B905 (`strict` is slow)
        if all(map(parts.__contains__, needed)):
            cells = [*map(parts.get, kinds)]
            for column, field in copied:
                cells[column] = getattr(cells[column], field)
            found.append(query(entity, *cells))
    return tuple(found)


def _free(name: str) -> None:
    if esper.current_world == name:
        esper.switch_world(World.IDLE)
    esper.delete_world(name)
