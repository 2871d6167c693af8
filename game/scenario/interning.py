"""One object for equal values. The rules' caches match the same object at once, but others field by field."""

from functools import lru_cache
from typing import TypeVar, cast

from msgspec import Struct

from systems.core.snapshots import Entities

S = TypeVar("S", bound=Struct)


@lru_cache(maxsize=1024)
def _first_seen(value: Struct) -> Struct:
    return value


def interned(value: S) -> S:
    """Only what is made to be a cache's key, and so keeps its hash."""
    return (
        cast(S, _first_seen(value))
        if isinstance(value, Struct) and value.__struct_config__.cache_hash
        else value
    )


def with_interned_parts(entities: Entities) -> Entities:
    return tuple(tuple(map(interned, parts)) for parts in entities)
