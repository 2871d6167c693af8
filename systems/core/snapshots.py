"""Snapshots of the active esper world: which entities and components there are, and their values."""

from copy import deepcopy
from itertools import compress, count
from operator import ne
from typing import Any, NamedTuple, TypeVar, cast

import esper
from msgspec import Struct
from msgspec.structs import astuple, replace

from systems.core.queries import Lookup

T = TypeVar("T")
Entities = tuple[tuple[Any, ...], ...]
_PLAIN = (int, float, str, bool, type(None))


def is_frozen(component: object) -> bool:
    """One that never changes is shared instead of copied. A frozen dataclass may still hold a list."""
    if isinstance(component, Struct):
        return component.__struct_config__.frozen
    params = getattr(component, "__dataclass_params__", None)
    if not isinstance(component, tuple) and not (params and params.frozen and params.eq):
        return False
    try:
        hash(component)
    except TypeError:
        return False
    return True


def check_component(component: object) -> None:
    if isinstance(component, tuple | list | dict | set) and not is_frozen(component):
        raise TypeError(f"a {type(component).__name__} could not be rewound; make it a @mod.component")


def fresh(component: Any) -> Any:
    """A copy to put in a world. A Struct's fields are immutable, so a shallow copy of one is enough."""
    if isinstance(component, Struct):
        return component if component.__struct_config__.frozen else replace(component)
    return component if is_frozen(component) else deepcopy(component)


class _Copy:
    """A field that could be changed in place, such as a list, as it was."""

    def __init__(self, value: object) -> None:
        self.value = deepcopy(value)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Copy) and self.value == other.value

    def __hash__(self) -> int:
        return 0


def fields_of(component: object) -> dict[str, Any]:
    """Of a component of any class: a Struct, a dataclass, or a plain object."""
    slots = (name for kind in type(component).__mro__ for name in vars(kind).get("__slots__", ()))
    names = getattr(component, "__struct_fields__", None) or (*getattr(component, "__dict__", ()), *slots)
    return {name: getattr(component, name) for name in names if hasattr(component, name) and name[:2] != "__"}


def _saved(component: object) -> tuple[Any, ...]:
    return tuple([(key, v if type(v) in _PLAIN else _Copy(v)) for key, v in fields_of(component).items()])


def _load(component: object, saved: tuple[Any, ...]) -> None:
    for name in fields_of(component).keys() - dict(saved).keys():
        object.__delattr__(component, name)
    for name, value in saved:
        object.__setattr__(component, name, deepcopy(value.value) if isinstance(value, _Copy) else value)


class Structure(NamedTuple):
    """Each entity with its frozen components, and the classes of its others."""

    # What the fight started from, which tells one scenario from another.
    origin: Entities
    entities: tuple[tuple[int, tuple[Any, ...]], ...]
    # The highest id given so far. A deleted entity's is not used again.
    last_id: int

    def mutable(self) -> list[tuple[int, type]]:
        """In the order of a snapshot's values: Structs first."""
        kinds = [
            (entity, part) for entity, parts in self.entities for part in parts if isinstance(part, type)
        ]
        return sorted(kinds, key=lambda pair: not issubclass(pair[1], Struct))


class WorldState(Struct, frozen=True):
    structure: Structure
    values: tuple[tuple[Any, ...], ...]

    def __hash__(self) -> int:
        return hash(self.values)

    def sharing(self, earlier: "WorldState") -> "WorldState":
        """The same, with what has not changed kept only once: for those who keep many."""
        if self.structure != earlier.structure:
            return self
        pairs = zip(earlier.values, self.values, strict=True)
        return WorldState(earlier.structure, tuple([old if old == new else new for old, new in pairs]))

    def changed_since(self, earlier: "WorldState") -> tuple[str, ...]:
        """The names of the classes of component that were changed, added or removed."""
        old, new = (dict(zip(each.structure.mutable(), each.values, strict=True)) for each in (earlier, self))
        return tuple(dict.fromkeys(key[1].__name__ for key in old | new if old.get(key) != new.get(key)))


def _sorted_out(entity: int) -> tuple[tuple[int, tuple[Any, ...]], list[Any], list[Any]]:
    """An entity as a Structure lists it, its Structs that can change, and its other components that can."""
    parts: list[Any] = []
    structs: list[Any] = []
    others: list[Any] = []
    components: tuple[Any, ...] = esper.components_for_entity(entity)
    for part in components:
        if is_frozen(part):
            parts.append(part)
        else:
            parts.append(type(part))
            (structs if isinstance(part, Struct) else others).append(part)
    return (entity, tuple(parts)), structs, others


class Contents:
    """The components of the active world. Make another whenever one comes or goes."""

    def __init__(self, origin: Entities, last_id: int, kept: dict[int, Any]) -> None:
        """`kept` holds each entity's share of the work for the next time."""
        self._structs: list[Struct] = []
        self._others: list[object] = []
        entities = []
        for entity in sorted(esper.get_entities()):
            outline, structs, others = kept.get(entity) or kept.setdefault(entity, _sorted_out(entity))
            entities.append(outline)
            self._structs += structs
            self._others += others
        self.structure = Structure(origin, tuple(entities), max(last_id, entities[-1][0]))

    def snapshot(self) -> WorldState:
        values = tuple(map(astuple, self._structs))
        return WorldState(
            self.structure, values + tuple(map(_saved, self._others)) if self._others else values
        )

    def write(self, state: WorldState) -> None:
        """Of a snapshot with this structure. Writing in place keeps every query valid."""
        self.structure = state.structure
        differs = map(ne, map(astuple, self._structs), state.values)
        for component, values in compress(zip(self._structs, state.values), differs):  # noqa: B905
            for name, value in zip(component.__struct_fields__, values):  # noqa: B905 (`strict` is slow)
                setattr(component, name, value)
        if self._others:
            for other, saved in zip(self._others, state.values[len(self._structs) :], strict=True):
                _load(other, saved)


def rebuild(now: Structure, state: WorldState) -> list[int]:
    """Give the active world a snapshot's structure, and return the entities that this changes.

    Components that it still has stay the same objects.
    """
    old, new = dict(now.entities), dict(state.structure.entities)
    changed = [entity for entity in old | new if old.get(entity) != new.get(entity)]
    values = dict(zip(state.structure.mutable(), state.values, strict=True)) if new.keys() & changed else {}

    def component(entity: int, kind: type) -> object:
        if (live := esper.try_component(entity, kind)) is not None:
            return live
        return kind(*values[entity, kind]) if issubclass(kind, Struct) else object.__new__(kind)

    for entity in changed:
        parts = [component(entity, part) if isinstance(part, type) else part for part in new.get(entity, ())]
        if entity in old:
            esper.delete_entity(entity, immediate=True)
        if entity in new:
            _number_from(entity)
            esper.create_entity(*parts)
    _number_from(state.structure.last_id + 1)
    return changed


def _number_from(entity: int) -> None:
    """esper has no public way to choose an id."""
    esper._entity_count = count(entity)


def detached(value: T) -> T:
    """A copy of a row, or of a Struct of components, that later changes to the world leave alone."""
    parts = astuple(cast(Struct, value))
    return type(value)(*[part.__copy__() if _MUTABLE[part.__class__] else part for part in parts])


_MUTABLE = Lookup(lambda kind: issubclass(kind, Struct) and not kind.__struct_config__.frozen)
