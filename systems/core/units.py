"""The query that shared rules use to see a unit, whatever its rule set."""

from components.drive import Drive
from components.effects import Passives
from components.sanity import Sanity
from components.units import Health, Identity, Presence
from systems.core.world import Row, World


class Unit(Row, eq=False):
    identity: Identity
    presence: Presence
    health: Health
    passives: Passives
    sanity: Sanity | None
    drive: Drive | None


def units_by_entity(world: World) -> dict[int, Unit]:
    return {unit.entity: unit for unit in world.select(Unit)}
