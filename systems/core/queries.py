"""Running a query on the active esper world."""

from collections.abc import Callable, Sequence
from functools import cache
from operator import itemgetter
from types import NoneType
from typing import Annotated, Any, TypeVar, get_args, get_origin, get_type_hints

import esper
from msgspec import Struct

T = TypeVar("T")


class Query(Struct):
    """A unit's components by name: subclass it with one field a component, `| None` where it may be missing.

    `name: Annotated[str, Identity]` is a copy of that field of a frozen component.
    """

    entity: int


class Lookup(dict[Any, T]):
    """Makes each value when it is first asked for. After that, finding it runs no Python."""

    def __init__(self, make: Callable[[Any], T]) -> None:
        self._make = make

    def __missing__(self, key: Any) -> T:
        return self.setdefault(key, self._make(key))


@cache
def _signature(query: type) -> tuple[list[Any], list[tuple[int, str]], set[Any]]:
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
    return kinds, copied, set(needed)


def run_query(query: Any, rows: dict[int, Any]) -> Sequence[Any]:
    """Of a tuple of classes, or of a Query. `rows` keeps each entity's for the next time."""
    if isinstance(query, tuple):
        return sorted(esper.get_components(*query), key=itemgetter(0))
    kinds, copied, needed = _signature(query)
    # esper's own table has each entity's components by class, which it has no public way to give.
    for entity in esper._entities.keys() - rows.keys():
        parts = esper._entities[entity]
        rows[entity] = None
        if parts.keys() >= needed:
            cells = [*map(parts.get, kinds)]
            for column, field in copied:
                cells[column] = getattr(cells[column], field)
            rows[entity] = query(entity, *cells)
    return tuple([row for entity in sorted(rows) if (row := rows[entity]) is not None])
