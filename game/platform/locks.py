"""Locks between Fivefold's processes. The system frees one when its holder ends, however that ends."""

import sys
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from game.platform.files import user_folder

if sys.platform == "win32":
    import msvcrt

    def _lock(stream: BinaryIO) -> bool:
        try:
            msvcrt.locking(stream.fileno(), msvcrt.LK_NBLCK, 1)
        except OSError:
            return False
        return True

else:
    import fcntl

    def _lock(stream: BinaryIO) -> bool:
        try:
            fcntl.flock(stream, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:
            # Some network disks have no locks, and saving must still work there.
            return not isinstance(error, BlockingIOError)
        return True


# Seconds. A save takes a few milliseconds, so a holder that takes longer has been suspended.
LONGEST_WAIT, _RETRY = 2.0, 0.002
# A command at the desk may play a turn and draw its post.
_LONGEST_COMMAND = 60.0


def try_lock(path: Path) -> BinaryIO | None:
    """An open file that holds the lock until it is closed, or None if another holds it. Raises OSError."""
    stream = path.open("ab")
    if _lock(stream):
        return stream
    stream.close()
    return None


def saving_lock() -> AbstractContextManager[None]:
    """Keeps other windows from writing between a look at a file and its replacement. Do not nest it."""
    return _holding(".lock", LONGEST_WAIT)


def desk_lock() -> AbstractContextManager[None]:
    """Makes commands that change a game by post take turns, so that each reads what the last one saved."""
    return _holding(".desk.lock", _LONGEST_COMMAND)


@contextmanager
def _holding(name: str, longest_wait: float) -> Iterator[None]:
    held, deadline = None, time.monotonic() + longest_wait
    with suppress(OSError, ValueError):
        user_folder().mkdir(parents=True, exist_ok=True)
        while not (held := try_lock(user_folder() / name)) and time.monotonic() < deadline:
            time.sleep(_RETRY)
    try:
        yield
    finally:
        if held:
            held.close()
