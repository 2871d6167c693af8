"""Reading a user's file: its bytes, within a limit, and its text."""

import math
from importlib.resources.abc import Traversable

import charset_normalizer

from game.errors import refuse

MAX_BYTES = 1_000_000
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "utf_16_le", "utf_16_be"]


def read_bytes(file: Traversable, name: str, limit: int) -> bytes:
    try:
        with file.open("rb") as stream:
            data: bytes = stream.read(limit + 1)
    except (OSError, ValueError) as error:
        raise refuse(name, f"cannot be read: {getattr(error, 'strerror', None) or error}") from None
    if len(data) > limit:
        raise refuse(name, f"the file is over the limit of {limit // 1_000_000} MB", 1)
    return data


def limit_passed(data: bytes, most_bytes: int, most_values: int) -> str:
    """Of JSON. Found without parsing, as a value of three bytes takes thirty times that in memory."""
    if len(data) > most_bytes:
        return f"{most_bytes // 1_000_000} MB"
    return f"{most_values:,} values" if values_in(data) > most_values else ""


def values_in(data: bytes) -> int:
    """At most."""
    return sum(map(data.count, b",[{"))


def decode(data: bytes, name: str) -> str:
    # A map scores as noise, so the score is no guide: of the encodings that fit, the first is taken.
    fitting = charset_normalizer.from_bytes(
        data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False
    )
    texts = (str(match) for match in sorted(fitting, key=lambda match: _ENCODINGS.index(match.encoding)))
    # Any bytes fit some encoding, but text holds no NUL, and UTF-16 read the wrong way round has no ASCII.
    for text in texts:
        if "\0" not in text and min(text, default="").isascii():
            return text
    raise refuse(name, "this is not a text file; save it as UTF-8", 1)
