"""A reader under test, and what counts as a fair answer from it."""

from collections.abc import Callable, Mapping
from pathlib import Path
from random import Random
from typing import NamedTuple

LONGEST_LINE = 1000


class Target(NamedTuple):
    # Makes a random input.
    mutate: Callable[[Random], bytes]
    # Is given the input as a file, in a folder of its own.
    read: Callable[[Path], object]
    # What `read` may raise.
    refusal: type[Exception] | tuple[type[Exception], ...]
    # The worst inputs that we could think of. Each is given the folder, for any other files that it needs.
    extremes: Mapping[str, Callable[[Path], bytes]]
    # Seconds beyond the one that every case has, for work that an honest file asks for too.
    grace: Callable[[Path], float] = lambda path: 0


def check_wording(message):
    assert message.strip(), "a refusal with no words"
    assert max(map(len, message.split("\n"))) < LONGEST_LINE, f"a refusal that runs on: {message[:200]!r}"


def refusal_of(target, path):
    """None if the input is taken. Anything but a result or a clear refusal is raised."""
    try:
        target.read(path)
    except target.refusal as refusal:
        check_wording(str(refusal))
        return str(refusal)
    return None
