"""Long lists, compressed for a recording, and read a piece at a time so that they cannot fill memory."""

import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

from msgspec import DecodeError, json

from game.platform.reading import limit_passed, values_in

T = TypeVar("T")
# Of one piece, unpacked. The largest event, an attack on every square of the largest map, is far smaller.
PIECE_ITEMS, PIECE_BYTES, PIECE_VALUES = 5000, 4_000_000, 200_000


class Damaged(ValueError):
    """A piece cannot be unpacked."""


class Piece(NamedTuple):
    text: str
    items: int
    weight: int


def _weight(data: bytes) -> int:
    """About the bytes that some JSON takes once it is read."""
    return len(data) + 30 * values_in(data)


def pack(items: Sequence[object]) -> Iterator[Piece]:
    for start in range(0, len(items), PIECE_ITEMS):
        yield from _pieces(items[start : start + PIECE_ITEMS])


def _pieces(items: Sequence[object]) -> Iterator[Piece]:
    data = json.encode(items)
    if len(items) > 1 and limit_passed(data, PIECE_BYTES, PIECE_VALUES):
        yield from _pieces(items[: len(items) // 2])
        yield from _pieces(items[len(items) // 2 :])
    else:
        yield Piece(b64encode(zlib.compress(data)).decode(), len(items), _weight(data))


def unpack(pieces: Iterable[str], kind: Any, most_weight: float = float("inf")) -> Iterator[Any]:
    """The items, each of this kind. Raises Damaged as it comes to a piece that is not sound."""
    for piece in pieces:
        try:
            data = zlib.decompressobj().decompress(b64decode(piece), PIECE_BYTES + 1)
            most_weight -= _weight(data)
            if most_weight < 0 or limit_passed(data, PIECE_BYTES, PIECE_VALUES):
                raise ValueError
            items = json.decode(data, type=list[kind])
        except (ValueError, zlib.error, DecodeError, RecursionError):
            raise Damaged from None
        yield from items


def while_sound(items: Iterable[T]) -> Iterator[T]:
    with suppress(Damaged):
        yield from items
