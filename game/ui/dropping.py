"""Opens a file that was dropped on the window, whatever it turns out to be."""

import os
from pathlib import Path


def is_recording(path: Path) -> bool:
    """A damaged one counts too, so that it is told what is wrong with it as a recording."""
    if path.suffix.lower() in (".json", ".toml") or not os.path.isfile(path):  # noqa: PTH113 (never raises)
        return path.suffix.lower() == ".json"
    try:
        with path.open("rb") as stream:
            return stream.read(64).lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"{")
    except OSError:
        return False
