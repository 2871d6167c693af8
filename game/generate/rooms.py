"""A grid room with its foes, from a seed."""

from collections.abc import Sequence
from random import Random
from typing import Any


def draft_room(seed: str, monsters: Sequence[str], count: int, theme: str | None = None) -> dict[str, Any]:
    """A scenario's keys with no heroes, and under `at`, four squares for them."""
    chance = Random(f"room {seed}")
    squares = chance.sample([[x, y] for x in (6, 8) for y in (0, 2, 4, 6)], count)
    units = [
        {"id": f"foe-{number}", "side": "enemy", "from": chance.choice(monsters), "at": at}
        for number, at in enumerate(squares, start=1)
    ]
    room = {"rules": "zobo", "title": "A Bare Room", "map": "\n".join(["." * 11] * 7), "unit": units}
    return room | {"at": [[2, 3], [1, 2], [1, 4], [0, 3]]} | ({"theme": theme} if theme else {})
