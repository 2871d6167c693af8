"""Which units and zones a fight's objectives are about."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Literal

from components.effects import Condition
from components.objectives import Goal, Objectives
from systems.objectives import base
from systems.objectives.conditions import Below, Fallen
from systems.zobo.observation import GridObservation

Role = Literal["protect", "defeat"]


def _named(condition: Condition, kind: str) -> Iterator[str]:
    """By its keys, so that a mod's conditions count too."""
    for name, key in condition.own_keys().items() if isinstance(condition, base.Condition) else ():
        if key.names == kind:
            value = getattr(condition, name)
            for each in value if isinstance(value, tuple) else (value,):
                yield each[0] if isinstance(each, tuple) else each


def roles(picture: GridObservation) -> Mapping[str, Role]:
    """What the player is to do about each unit that an objective names."""
    found = _roles(picture.objectives) if picture.objectives.goals else {}
    heroes = [unit.id for unit in picture.on_field("player") if not unit.identity.npc] if found else []
    # A mark on every hero would single nobody out.
    if len(heroes) > 1 and all(found.get(hero) == "protect" for hero in heroes):
        return {unit: role for unit, role in found.items() if unit not in heroes}
    return found


@lru_cache(maxsize=8)
def _roles(objectives: Objectives) -> dict[str, Role]:
    found: dict[str, Role] = {}
    for goal in objectives.goals:
        for condition in goal.conditions:
            is_bad_for_it = type(condition) in (Fallen, Below)
            for unit in _named(condition, "unit"):
                found.setdefault(unit, "protect" if is_bad_for_it == (goal.kind == "lose") else "defeat")
    return found


def goals_naming(picture: GridObservation, kind: Literal["unit", "zone"], name: str) -> list[Goal]:
    return [
        goal
        for goal in picture.objectives.goals
        if any(name in _named(condition, kind) for condition in goal.conditions)
    ]
