"""Units that are created in mid-fight."""

from itertools import count
from typing import Any

from msgspec.structs import replace

from components.grid import GridPos, Square
from components.units import ON_FIELD, FromTemplate, Health, Identity, Presence, Side, Templates
from systems.core.events import Spawned
from systems.core.snapshots import Entities, fresh
from systems.core.text import shorten, suggest
from systems.core.units import Unit
from systems.core.world import World

MOST_ON_FIELD = 200
# What a spawn counts for toward the limit on a tick's effects.
WORK = 50


def template_of(world: World, template: str) -> dict[type, Any]:
    """The components of a catalog entry that the fight may spawn, by class."""
    known = {key: parts for _, each in world.get_component(Templates) for key, parts in each.entries}
    if template not in known:
        hint = suggest(template, known) or "; list it in the fight's `spawns`, or name it with a key"
        raise ValueError(f"'{shorten(template)}' cannot be spawned in this fight{hint}")
    return {type(part): part for part in known[template]}


def is_full(world: World) -> bool:
    return sum(unit.presence.state in ON_FIELD for unit in world.select(Unit)) >= MOST_ON_FIELD


def spawn(
    world: World, template: str, near: int | Square | None = None, side: Side | None = None
) -> int | None:
    """Create a unit from a catalog entry, and return its entity. None if the field is full.

    On the grid it takes the free square that is nearest to `near`, an entity or a square.
    """
    parts = {kind: fresh(part) for kind, part in template_of(world, template).items()}
    units = world.select(Unit)
    if is_full(world):
        return None
    world.spend(WORK, f"Spawning '{template}'")
    who: Identity = parts[Identity]
    taken = {word for unit in units for word in (unit.identity.id, unit.identity.name)}
    key, name = next(
        pair for n in count(1) if taken.isdisjoint(pair := (f"{template}-{n}", f"{who.name} {n}"))
    )
    parts[Identity] = replace(who, id=key, name=name, side=side or who.side)
    if GridPos in parts and near is not None:
        x, y = world.component_for_entity(near, GridPos).at if isinstance(near, int) else near
        parts[GridPos].at = x, y
    return world.create_entity(*parts.values(), FromTemplate(template))


def announce_spawn(world: World, entity: int) -> None:
    who, health = world.component_for_entity(entity, Identity), world.component_for_entity(entity, Health)
    origin = world.try_component(entity, FromTemplate)
    template = origin.template if origin else ""
    world.emit(Spawned(who.id, who.name, who.side, template, who.figure, health.hp, health.maximum))


def stand_in(event: Spawned, entities: Entities) -> list[Any]:
    """The components of a spawned unit as it waits to come, for a view that follows only events.

    One that was made without a template is drawn as the fight's first unit of its side.
    """
    everything = [part for parts in entities for part in parts]
    known = {key: parts for each in everything if isinstance(each, Templates) for key, parts in each.entries}
    alike = (
        parts for parts in entities if any(isinstance(p, Identity) and p.side == event.side for p in parts)
    )
    parts = {type(part): fresh(part) for part in known.get(event.template) or next(alike)}
    parts[Identity] = Identity(event.unit, event.name, event.side, event.figure, parts[Identity].level)
    parts[Presence], parts[Health] = Presence("waiting"), Health(event.hp, event.max_hp)
    return list(parts.values())
