"""A designer's changes to a running fight: a unit's live value, the next roll, or all the dice to come."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import esper
from msgspec import Struct

from components.finisher import Mana
from components.flow import Dice
from components.grid import GridSheet, Readiness
from components.rows import Kit, Reserves, Stance
from components.units import Health
from game.registry import MECHANICS
from game.rulings.sentences import VERBS
from systems.core.events import Edited, ValuesChanged
from systems.core.orders import OrderRefused
from systems.core.snapshots import fields_of, is_frozen
from systems.core.text import fold, shorten, suggest
from systems.core.units import Unit
from systems.core.world import World
from systems.zobo.legality import max_charges

MOST = 99_999
_EDIT = re.compile(r"([\w-]+) ([+-]?\d{1,9})")


class Value(NamedTuple):
    """One that can be changed without breaking a rule: nothing here can fell a unit or move it."""

    name: str
    component: Any
    field: str
    least: int
    most: int


def values_of(unit: Unit) -> Iterator[Value]:
    if unit.presence.state != "ok":
        return
    found: tuple[Any, ...] = esper.components_for_entity(unit.entity)
    parts = {type(part): part for part in found}
    yield Value("hp", parts[Health], "hp", 1, unit.health.maximum)
    yield Value("max-hp", parts[Health], "maximum", unit.health.hp, MOST)
    for name, kind, field, least, most in (stat for each in MECHANICS.values() for stat in each.stats):
        if part := parts.get(kind):
            yield Value(name, part, field, least, getattr(part, most) if isinstance(most, str) else most)
    if mana := parts.get(Mana):
        yield Value("mana", mana, "value", 0, mana.maximum)
    if kit := parts.get(Kit):
        yield Value("mp", parts[Reserves], "mp", 0, kit.max_mp)
        yield Value("lp", parts[Reserves], "lp", 0, kit.max_lp)
        yield Value("bubble", parts[Stance], "bubble", 0, MOST)
    if (sheet := parts.get(GridSheet)) and max_charges(sheet):
        yield Value("charges", parts[Readiness], "charges", 0, max_charges(sheet))
    for gauge in unit.gauges.shown if unit.gauges else ():
        owners = (part for part in found if not is_frozen(part) and gauge.key in fields_of(part))
        if owner := next((part for part in owners if not isinstance(part, Struct)), None):
            yield Value(gauge.key.replace("_", "-"), owner, gauge.key, 0, gauge.most or MOST)


def _read(world: World, unit: str, text: str) -> tuple[Value, int]:
    if not (found := _EDIT.fullmatch(fold(text[:80]).replace("−", "-"))):
        raise OrderRefused("an edit is a name and a whole number, as in 'hp 12'")
    dice, name, number = world.only(Dice), found[1], int(found[2])
    values = [Value("roll", dice, "fixed", 0, 1000), Value("dice", dice, "salt", 0, 10**9)]
    if unit:
        who = next((each for each in world.select(Unit) if each.identity.id == unit), None)
        if who is None or who.presence.state != "ok":
            raise OrderRefused(f"'{shorten(unit)}' is not a unit that is standing")
        values = list(values_of(who))
    if (value := next((value for value in values if value.name == name), None)) is None:
        raise OrderRefused(f"'{name}' cannot be edited{suggest(name, (value.name for value in values))}")
    if not value.least <= number <= value.most:
        raise OrderRefused(f"{name} runs from {value.least} to {value.most}")
    return value, number


def is_edit(unit: str, text: str) -> bool:
    """Anything else is taken for a ruling."""
    name = fold(text[:80]).partition(" ")[0]
    return (
        bool(unit) or name in ("roll", "dice") or bool(name not in VERBS and _EDIT.fullmatch(fold(text[:80])))
    )


def check(world: World, unit: str, text: str) -> None:
    _read(world, unit, text)


def apply(world: World, unit: str, text: str) -> str:
    """Returns the edit in standard form. With no unit, `roll N` is the next die, and `dice N` new ones."""
    value, number = _read(world, unit, text)
    setattr(value.component, value.field, number)
    world.emit(Edited(unit, value.name, number))
    world.notify(ValuesChanged())
    return f"{value.name} {number}"
