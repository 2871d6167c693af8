"""The looks of weapons, of damage and of events, as assets/effects has them. Its files explain the fields."""

import re
from functools import cache, lru_cache

import msgspec

import assets

# Values that are run through evenly over a layer's life.
Curve = tuple[float, ...]


class Layer(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    shape: str
    lasts: float
    size: Curve
    at: float = 0
    stagger: float = 0
    count: int = 1
    more: int = 0
    thick: Curve = (1,)
    aim: float = 0
    fan: float = 0
    out: Curve = (0,)
    rise: Curve = (0,)
    turn: Curve = (0,)
    upright: bool = False
    fixed: bool = False
    travel: Curve = (1,)
    strung: bool = False
    scatter: float = 0
    color: str = ""


class Look(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    words: tuple[str, ...] = ()
    flight: tuple[Layer, ...] = ()
    under: tuple[Layer, ...] = ()
    over: tuple[Layer, ...] = ()
    color: str = ""
    shade: str = ""
    bars: bool = False


@cache
def looks(file: str) -> dict[str, Look]:
    """`file` is "weapons", "damage" or "events"."""
    rows = assets.read_toml("effects", f"{file}.toml")
    return msgspec.convert(rows, dict[str, Look])


def damage_look(damage: str) -> Look:
    return looks("damage").get(damage) or looks("damage")["plain"]


@lru_cache(maxsize=512)
def weapon_kind(*names: str, default: str) -> str:
    """By the first of the names that has a known word."""
    kinds = {word: kind for kind, look in looks("weapons").items() for word in look.words}
    words = (word for name in names for word in reversed(re.findall(r"[a-z]+", name.lower())))
    return next((kinds[word] for word in words if word in kinds), default)
