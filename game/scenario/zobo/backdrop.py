"""Where a fight's grid lies on its picture."""

from collections.abc import Sequence

from components.grid import Backdrop
from game.scenario.art.backgrounds import background_named
from systems.zobo.geometry import Rows


def backdrop_of(
    name: str | None, square: Sequence[float] | None, offset: Sequence[float] | None, signs: Rows
) -> Backdrop | None:
    """With no size for a square, the picture is stretched over the map, from the offset on."""
    if (picture := background_named(name or "")) is None:
        return None
    (x, y), (width, height) = offset or (0, 0), picture.size
    across, down = square or (max(1, width - x) / len(signs[0]), max(1, height - y) / len(signs))
    return Backdrop(picture.name, (across, down), (x, y), signs)
