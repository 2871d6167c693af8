"""One fight's esper world: sorted queries, ticks, and snapshots."""

import itertools
import weakref
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from operator import itemgetter
from typing import Any, ClassVar, Protocol, TypeVar

import esper
from msgspec import Struct

from components.flow import Decision, Flow, Widened, Winner
from components.units import Identity, Presence
from systems.core.events import Ended, Event
from systems.core.pauses import may_pause
from systems.core.queries import Lookup, run_query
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


class _Scheduled(Struct, frozen=True):
    """A Processor with its place in the list. With only one class to run, Python finds `process` sooner."""

    process: Callable[["World"], None]
    phase: str | None
    repeats: bool
    position: int
    returns_to: int | None


@lru_cache(maxsize=64)
def _schedule(processors: tuple[Processor, ...]) -> Mapping[tuple[str, int], list[_Scheduled]]:
    """By a phase and the cursor, the Processors that are still to run."""
    names = [type(processor).__name__ for processor in processors]
    listed = [
        _Scheduled(
            p.process, p.phase, p.repeats, position, names.index(p.returns_to) if p.returns_to else None
        )
        for position, p in enumerate(processors, start=1)
    ]
    return Lookup(lambda key: [each for each in listed[key[1] :] if each.phase in (key[0], None)])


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


class _Indexer(Protocol):
    def __call__(self, build: Callable[["World"], T], /) -> T: ...


class _Only(Protocol):
    def __call__(self, kind: type[T], /) -> T: ...


class _Select(Protocol):
    def __call__(self, query: type[T], /) -> tuple[T, ...]: ...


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
        "__weakref__", "_cached", "_contents", "_indexes", "_kept", "_last_id", "_name", "_origin",
        "_processors", "_queries", "_schedule", "_singles", "_units", "_weave", "_widened", "close",
        "emit", "events", "flow", "hooks", "index", "only", "resolve",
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
        self,
        rules: Host,
        processors: Sequence[Processor],
        hooks: Hooks,
        entities: Entities,
        weave: Callable[[frozenset[type]], Sequence[Processor]] | None = None,
    ) -> None:
        """`weave` gives the Processors that it would have with more classes of component."""
        self._processors, self._weave = processors, weave
        self._widened: frozenset[type] = frozenset()
        self.rules, self.resolve, self.hooks = rules, rules.resolve, hooks
        # The rolls and effects of the tick under way.
        self.work = 0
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
        # For `esper.get_processor`. `add_processor` would sort the list for each one.
        esper._processors_dict.update(zip(map(type, processors), processors, strict=True))
        for prototypes in entities:
            esper.create_entity(*map(fresh, prototypes))
        self._origin, self._last_id = entities, len(entities)
        self._contents: Contents | None = None
        self._indexes: dict[Any, Any] = Lookup(lambda build: build(world))
        self.index = self._indexes.__getitem__
        self._singles: dict[Any, Any] = Lookup(_only)
        # What each Query, and Contents, has made of each entity. It holds until that entity changes.
        self._kept = Lookup[dict[int, Any]](lambda reader: {})
        self._queries: dict[Any, Any] = Lookup(lambda query: world._run_query(query))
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
        may_pause()
        self.work = 0
        if self.flow.agenda:
            self.resolve(self)
        # esper has no phases, and calling idle Processors made fights a fifth slower.
        listed, esper._processors = esper._processors, self._due()  # type: ignore[assignment]
        try:
            esper.process(self)
        finally:
            esper._processors = listed

    def _due(self) -> Iterator[_Scheduled]:
        """A tick's Processors, one at a time. The effects that each schedules resolve before the next."""
        flow = self.flow
        while not flow.pending:
            phase = flow.phase
            for each in self._schedule[phase, flow.cursor]:
                yield each
                if flow.agenda and not flow.pending:
                    self.resolve(self)
                    if each.returns_to is not None:
                        flow.cursor = each.returns_to
                        break
                    while each.repeats and not flow.pending:
                        yield each
                        if flow.pending or not flow.agenda:
                            break
                        self.resolve(self)
                # A Processor may hand the rest of the tick to another phase.
                if flow.pending or flow.phase != phase:
                    flow.cursor = each.position - 1 if each.repeats and flow.pending else each.position
                    break
            else:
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

    def _run_query(self, query: Any) -> Sequence[Any]:
        self._notice_outside_changes()
        return run_query(query, self._kept[query])

    component_for_entity = staticmethod(esper.component_for_entity)
    try_component = staticmethod(esper.try_component)
    has_component = staticmethod(esper.has_component)

    # Entities and components that come and go

    def create_entity(self, *components: object) -> int:
        for component in components:
            check_component(component)
        self._notice_outside_changes()
        entity = self._last_id = esper.create_entity(*components)
        self._catch_up(entity)
        return entity

    def delete_entity(self, entity: int) -> None:
        """A unit only leaves the field, since events and the result still name it."""
        if entity in self._units:
            self.rules.dismiss(self, entity)
        else:
            self._notice_outside_changes()
            esper.delete_entity(entity, immediate=True)
            self._catch_up(entity)

    def add_component(self, entity: int, component: object) -> None:
        check_component(component)
        self._notice_outside_changes()
        esper.add_component(entity, component)
        self._catch_up(entity)

    def remove_component(self, entity: int, kind: type[T]) -> T:
        self._notice_outside_changes()
        component = esper.remove_component(entity, kind)
        self._catch_up(entity)
        return component

    def widen(self, entity: int, kinds: frozenset[type]) -> None:
        """From now on, run the Processors that need these classes too. A paused tick keeps its place."""
        done = self._processors[: self.flow.cursor]
        self.add_component(entity, Widened(self._widened | kinds))
        later = enumerate([(type(each).__name__, each.phase) for each in self._processors], start=1)
        for old in done:
            self.flow.cursor = next(n for n, new in later if new == (type(old).__name__, old.phase))

    def sync(self) -> None:
        """Catch up with what has come or gone through esper itself."""
        if esper._dead_entities or esper.get_component(Flow) is not self._cached:
            self._notice_outside_changes()
            self._catch_up()

    def _notice_outside_changes(self) -> bool:
        """Whether there are any. They could be to any entity, so nothing that was kept holds."""
        esper.clear_dead_entities()
        # Any change empties esper's cache.
        if esper.get_component(Flow) is self._cached:
            return False
        self._kept.clear()
        self._contents = None
        return True

    def _catch_up(self, *changed: int) -> None:
        known = self._units
        self._forget(changed)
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

    def _forget(self, entities: Iterable[int]) -> None:
        self._contents = None
        for entity in entities:
            for kept in self._kept.values():
                kept.pop(entity, None)

    def _restructure(self) -> None:
        self._forget_queries()
        self._last_id = max(self._last_id, *esper.get_entities())
        self._units = {entity for entity, _ in esper.get_component(Identity)}
        widened = next((each.kinds for _, each in esper.get_component(Widened)), frozenset())
        if self._weave and widened != self._widened:
            self._widened, self._processors = widened, self._weave(widened)
            self._schedule = _schedule(tuple(self._processors))
        # A Processor may be holding an Index, so those are built again in place.
        held = {build: index for build, index in self._indexes.items() if isinstance(index, Index)}
        self._indexes.clear()
        self._indexes.update(held)
        for index in held.values():
            type(index).__init__(index, weakref.proxy(self))

    # Snapshots

    def _current(self) -> Contents:
        if self._contents is None:
            self._contents = Contents(self._origin, self._last_id, self._kept[Contents])
        return self._contents

    def snapshot(self) -> WorldState:
        self.activate()
        self.sync()
        return self._current().snapshot()

    def restore(self, state: WorldState) -> None:
        self.activate()
        is_stale = self._notice_outside_changes()
        now = self._current().structure
        if not is_stale and (state.structure is now or state.structure == now):
            self._current().write(state)
            self.refresh_indexes()
            return
        if state.structure.origin != self._origin:
            raise ValueError("this snapshot is of another scenario")
        self._last_id = state.structure.last_id
        self._forget(rebuild(now, state))
        self._current().write(state)
        self._restructure()


def _only(kind: type[T]) -> T:
    if not (found := esper.get_component(kind)):
        raise IndexError(f"nothing in this fight has a {kind.__name__}")
    return found[0][1]


def _free(name: str) -> None:
    if esper.current_world == name:
        esper.switch_world(World.IDLE)
    esper.delete_world(name)
