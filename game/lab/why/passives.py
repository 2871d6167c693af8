"""What a passive does, and so how it can be seen to come about."""

from functools import lru_cache
from typing import NamedTuple

from components.effects import ONE, Passive
from systems.effects.resolver import PERCENTILE

# The bonuses that change what is done to their holder, and those that are simply in force.
_INCOMING = frozenset({"taken", "evasion", "healed", "kinetic_taken", "elemental_taken"})
_STEADY = frozenset({"speed", "drive"})


class Signs(NamedTuple):
    """The names of one unit's passives, by where they show."""

    every: tuple[str, ...]
    # In a `Triggered`; or, with only effects that hang on a roll, not at all.
    announced: frozenset[str]
    chancy: frozenset[str]
    # As a term of what it does, or of what is done to it; and as the label of damage that it causes.
    outgoing: frozenset[str]
    incoming: frozenset[str]
    labelling: frozenset[str]


@lru_cache(maxsize=1024)
def signs_of(passives: tuple[Passive, ...]) -> Signs:
    found: list[set[str]] = [set() for _ in range(5)]
    every: dict[str, None] = {}
    for passive in passives:
        bonuses = {name for name, _ in passive.bonuses}
        is_sure = any(effect.chance == PERCENTILE for effect in passive.effects)
        shows = (
            is_sure,
            bool(passive.effects) and not is_sure,
            bool(passive.dealt or bonuses - _INCOMING - _STEADY),
            bool(passive.taken != ONE or bonuses & _INCOMING),
            bool(passive.reflects or "damage_over_time" in bonuses),
        )
        for names, is_shown in zip(found, shows, strict=True):
            if is_shown:
                names.add(passive.name)
        if any(shows) or is_steady(passive):
            every[passive.name] = None
    return Signs(tuple(every), *map(frozenset, found))


@lru_cache(maxsize=1024)
def is_steady(passive: Passive) -> bool:
    """Whether it does something just by being in force, as a change of Speed does."""
    has_bonus = any(name in _STEADY for name, _ in passive.bonuses)
    return bool(passive.holds or passive.stuns or passive.actions or has_bonus)
