"""A bot's chance at one decision. Nothing is kept between two, so a rewound fight replays alike."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from hashlib import blake2b
from itertools import chain, repeat
from operator import mul
from random import Random
from struct import Struct
from typing import TypeVar

from game.battle import View

T = TypeVar("T")
# Each call gives a number from 0 up to 1.
Chance = Callable[[], float]
_WORDS, _SCALE = Struct("<32H"), repeat(1 / 65536)
_SHORT_HASHER = blake2b(digest_size=6)


def stream(view: View, seed: int) -> Random:
    return Random(f"{seed}/{view.side}/{view.serial}")


def draws(view: View, seed: int) -> Chance:
    """Coarser than a stream, and started in a fifth of the time."""
    first = blake2b(f"{seed}/{view.side}/{view.serial}".encode()).digest()
    return partial(next, map(mul, chain(_WORDS.unpack(first), _words_after(first)), _SCALE))


def _words_after(key: bytes) -> Iterator[int]:
    while True:
        key = blake2b(key).digest()
        yield from _WORDS.unpack(key)


def one_draw(view: View, seed: int) -> float:
    """From 0 up to 1, in a tenth of the time that it takes to start a stream."""
    hasher = _SHORT_HASHER.copy()
    hasher.update(f"{seed}/{view.side}/{view.serial}".encode())
    return int.from_bytes(hasher.digest()) / 2**48


def one_of(options: Sequence[T], view: View, seed: int) -> T:
    return options[int(one_draw(view, seed) * len(options))]


def pick(options: Sequence[T], chance: Chance) -> T:
    return options[int(chance() * len(options))]


def some_of(options: Sequence[T], number: int, chance: Chance) -> list[T]:
    left = list(options)
    return [left.pop(int(chance() * len(left))) for _ in range(number)]
