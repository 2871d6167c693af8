"""What the bounds have been taught. Anything else stops them, so a new key is safe before they know it."""

from functools import lru_cache
from typing import Any

from msgspec import Struct
from msgspec.structs import fields

from components.effects import Effect, Passive, Status
from components.grid import Ability, Attack, GridRules, GridSheet, Reach, Special, Tile, Weapon
from components.objectives import Goal, Objectives, Trigger
from systems.effects.shared import Cleanse, Damage, Dispel, GiveStatus, Heal, Kill
from systems.mechanics.sanity import Drain, Soothe
from systems.objectives.effects import Count
from systems.zobo.effects import EFFECTS, Charge, ColorDamage, LayTile, SpawnOnGrid
from systems.zobo.moving_effects import Pull, Push

# Effects that change HP or SP; that change only the field; and that nothing in the same turn depends on.
ON_BARS = (ColorDamage, Damage, Heal, Soothe, Drain, Kill)
HARMFUL = (ColorDamage, Damage, Drain, Kill)
ON_FIELD = (SpawnOnGrid, LayTile)
FOR_LATER = tuple(kind for kind in EFFECTS if kind.is_for_later)
# Exactly these classes: a subclass may do anything.
KNOWN_EFFECTS = frozenset(
    {*ON_BARS, *ON_FIELD, *FOR_LATER, GiveStatus, Cleanse, Dispel, Charge, Push, Pull, Count}
)
# The fields that the bounds follow, stop at where they apply, or have no need of.
KNOWN_KEYS: dict[type, str] = {
    GridRules: "max_rounds fear black_once linear_levels placement goal mix zones stack tells "
    "asks_escape has_mods",
    GridSheet: "actions max_moves max_attacks weapon resist abilities size suit_level yields madness "
    "mad_abilities stats gear habit text makes combo footing pushable part_of shares heads_for extra_actions",
    Weapon: "attack speed wind_up per_charge flurry specials text",
    Special: "every attack",
    Attack: "name color damage reach effects tell leaves",
    Reach: "shape range offsets targets friendly_fire extreme",
    Ability: "id name kind text attack effects aimed wind_up cooldown distance leap impact recoil conditions "
    "timing every on_demand tier threshold gate",
    Passive: "key name text when every once below effects dealt taken damage holds bonuses applies against "
    "hit_from conditions actions stuns reflects",
    Status: "id harmful passive power stacks most_stacks",
    Tile: "id name mark sign ground text hp lasts becomes passives harmful figure color",
    Objectives: "goals triggers",
    Goal: "kind conditions text id",
    Trigger: "name conditions effects say every",
    Effect: "amount on radius chance units zone color status duration impact direction "
    "name monster side tile replaces unit",
}


def doubt_about(cause: str) -> str:
    return f"{cause} may change how the turn goes"


class Unmodelled(Exception):
    """Something that has no counterpart here may come into play. Its argument names it."""


@lru_cache(maxsize=1024)
def unknown_key(value: Any) -> str:
    """A field that is set and that the bounds were not taught. Effects wait until they fire."""
    if isinstance(value, tuple):
        parts = (part for part in value if isinstance(part, Struct) and not isinstance(part, Effect))
        return next(filter(None, map(unknown_key, parts)), "")
    if not (known := KNOWN_KEYS.get(Effect if isinstance(value, Effect) else type(value), "").split()):
        return ""
    kind: Any = type(value)
    for name, default in _defaults(kind):
        part = getattr(value, name)
        if name not in known and part != default:
            return name
        if isinstance(part, Struct | tuple) and (found := unknown_key(part)):
            return found
    return ""


@lru_cache(maxsize=256)
def _defaults(kind: type[Struct]) -> tuple[tuple[str, object], ...]:
    return tuple((field.name, field.default) for field in fields(kind))
