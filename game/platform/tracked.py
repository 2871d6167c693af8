"""Writing files that another window or program may have changed, so that no stale copy replaces a newer one.

A file that a window holds whole is a `TrackedFile`. To change only part of one, use `update_file`.
"""

import os
from collections.abc import Callable
from pathlib import Path

from game.errors import ScenarioError
from game.platform.files import make_folder, replace_file, write_beside, write_safely
from game.platform.locks import saving_lock
from game.platform.reading import read_bytes

# Of the largest kind of file, a recording.
MAX_BYTES = 25_000_000


def contents(path: Path, limit: int = MAX_BYTES) -> bytes | None:
    """None if nothing is there, and empty if it cannot be read."""
    if not os.path.exists(path):  # noqa: PTH110 (never raises, unlike Path.exists)
        return None
    try:
        return read_bytes(path, "", limit) if path.is_file() else b""
    except ScenarioError:
        return b""


class TrackedFile:
    def __init__(self, path: Path, seen: bytes | None = None) -> None:
        """`seen` is what it held when this window last read or wrote it. A new file has None."""
        self.path, self.seen = path, seen

    @property
    def has_changed(self) -> bool:
        """Whether writing it would lose something. A file that is gone has nothing to lose."""
        return contents(self.path) not in (self.seen, None)

    def write(self, data: bytes) -> Path:
        """Returns where it went. Raises ScenarioError.

        A file that has changed or cannot be replaced stays, and a new one beside it is tracked from then on.
        """
        with saving_lock():
            make_folder(self.path.parent)
            self.path = (write_beside if self.has_changed else write_safely)(self.path, data)
        self.seen = data
        return self.path


def update_file(
    path: Path, changed: Callable[[], bytes], write: Callable[[Path, bytes], Path] = replace_file
) -> Path:
    """`changed` reads the file afresh and gives its new contents. Raises ScenarioError."""
    with saving_lock():
        make_folder(path.parent)
        return write(path, changed())
