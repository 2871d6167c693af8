"""The values of the placeholders in `assets/codex`."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from game.ui.screens.codex.readers import reader
from systems.mechanics.drive import PER_TURN
from systems.mechanics.morale import LIMIT
from systems.turn_order import clock, initiative, markers

_SHARED = {
    "drive_a_turn": PER_TURN,
    "most_morale": LIMIT,
    "round": clock.ROUND,
    "least_base": clock.LEAST_BASE,
    "most_base": clock.MOST_BASE,
    "weight_die": initiative.WEIGHT_DIE,
    "percent_a_place": markers.PERCENT_A_PLACE,
}


def _worded(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, Mapping):
            yield from _worded(value, f"{prefix}{key}_")
        elif isinstance(value, list | tuple):
            *most, last = map(str, value)
            yield prefix + key, f"{', '.join(most)} or {last}" if most else last
        else:
            yield prefix + key, str(value)


@cache
def numbers(shelf: str) -> dict[str, str]:
    return dict(_worded({**_SHARED, **reader(shelf).numbers()}))
