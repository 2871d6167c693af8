"""A bot's chance at one decision. Nothing is kept between two, so a rewound fight replays alike."""

from collections.abc import Sequence
from hashlib import blake2b
from random import Random
from typing import TypeVar

from game.battle import View

T = TypeVar("T")


def stream(view: View, seed: int) -> Random:
    return Random(f"{seed}/{view.side}/{view.serial}")


def one_draw(view: View, seed: int) -> float:
    """From 0 up to 1, in a tenth of the time that it takes to start a stream."""
    digest = blake2b(f"{seed}/{view.side}/{view.serial}".encode(), digest_size=6).digest()
    return int.from_bytes(digest) / 2**48


def one_of(options: Sequence[T], view: View, seed: int) -> T:
    return options[int(one_draw(view, seed) * len(options))]
