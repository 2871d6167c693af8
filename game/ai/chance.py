"""A bot's chance at one decision. Nothing is kept between two, so a rewound fight replays alike."""

from hashlib import blake2b
from random import Random

from game.battle import View


def stream(view: View, seed: int) -> Random:
    return Random(f"{seed}/{view.side}/{view.serial}")


def one_draw(view: View, seed: int) -> float:
    """From 0 up to 1, in a tenth of the time that it takes to start a stream."""
    digest = blake2b(f"{seed}/{view.side}/{view.serial}".encode(), digest_size=6).digest()
    return int.from_bytes(digest) / 2**48
