"""The query that shared rules use to see a unit, whatever its rule set."""

from typing import Annotated

from components.drive import Drive
from components.effects import Passives
from components.gauges import Gauges
from components.morale import Morale
from components.sanity import Sanity
from components.units import Health, Identity, Presence, Side
from systems.core.queries import Query
from systems.core.world import World


class Unit(Query, eq=False):
    identity: Identity
    presence: Presence
    health: Health
    passives: Passives
    sanity: Sanity | None
    drive: Drive | None
    morale: Morale | None
    gauges: Gauges | None


class NamedUnit(Unit, eq=False):
    id: Annotated[str, Identity]
    name: Annotated[str, Identity]
    side: Annotated[Side, Identity]


def rival(side: Side) -> Side:
    return "enemy" if side == "player" else "player"


def fighters_by_side(world: World) -> list[list[Presence]]:
    return [
        [u.presence for u in world.select(Unit) if u.identity.side == side and not u.identity.npc]
        for side in ("player", "enemy")
    ]


def can_fight(world: World, side: Side) -> bool:
    """Whether a side has a unit that is "ok", or one that the fight waits for."""
    presences = world.index(fighters_by_side)[0 if side == "player" else 1]
    return any(presence.state == "ok" or presence.awaited for presence in presences)


def units_by_entity(world: World) -> dict[int, Unit]:
    return {unit.entity: unit for unit in world.select(Unit)}


def units_by_id(world: World) -> dict[str, Unit]:
    return {unit.identity.id: unit for unit in world.select(Unit)}
