"""The tags that tell look-alikes on the grid apart."""

from collections.abc import Mapping

from game.ui.kit.units import tags_of
from systems.zobo.observation import GridObservation
from systems.zobo.readiness import is_due


def tags_in(picture: GridObservation) -> Mapping[str, str]:
    """By unit. One that has yet to be announced is left out, so that no tag gives it away."""
    return tags_of(
        unit for unit in picture.units.values() if unit.state != "waiting" or is_due(unit, picture.turn)
    )
