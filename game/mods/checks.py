"""What a mod's code may leave behind it. Checked at once, while the culprit is known."""

from msgspec import ValidationError, convert
from msgspec.structs import asdict

from components.rows import Row
from components.sanity import Sanity
from components.units import Health, Identity, Presence
from systems.core.world import World


def check_units(world: World) -> None:
    for kind in (Health, Sanity, Presence, Row):
        for _, (who, component) in world.get_components(Identity, kind):
            try:
                convert(asdict(component), kind)
            except ValidationError as error:
                raise ValueError(f"the {kind.__name__} of '{who.id}' is now wrong: {error}") from None
    for _, (who, health) in world.get_components(Identity, Health):
        if not 0 <= health.hp <= health.maximum:
            raise ValueError(
                f"'{who.id}' now has {health.hp} HP of {health.maximum}; apply Damage or Heal instead"
            )
