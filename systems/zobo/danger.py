"""Where hidden orders could strike, from public facts alone."""

from collections.abc import Mapping

from components.grid import Square
from systems.zobo.observation import GridObservation
from systems.zobo.reach import range_of


def hidden_strikes(seen: GridObservation) -> Mapping[int, Mapping[Square, int]]:
    """By step, the squares that hidden orders could strike, each with the most damage."""
    worst: dict[Square, int] = {}
    for foe in seen.on_field("enemy"):
        for square, damage in range_of(seen, foe).strikes.items() if foe.plan is None else ():
            worst[square] = max(damage, worst.get(square, 0))
    return dict.fromkeys(range(1, 11), worst)
