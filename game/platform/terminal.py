"""Standard output and standard error, made safe for whatever a user's file or its name holds."""

import errno
import io
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any, TextIO, cast

# C0 but for tab and newline, DEL, C1, and the controls that reorder text.
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
# Windows reports a closed pipe as EINVAL.
_READER_LEFT = (errno.EPIPE, errno.EINVAL)


def escape_controls(text: str) -> str:
    """Spells out, as TOML and JSON do, each character that a terminal would obey."""
    return _CONTROLS.sub(lambda control: f"\\u{ord(control[0]):04x}", text)


class TolerantStream:
    """Drops what cannot be written, so that a command still saves its files and gives its own status."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        # Why output was lost. A reader that has seen enough, such as `head`, is no failure.
        self.failure: OSError | None = None
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")

    def write(self, text: str) -> int:
        with self._tolerating():
            self._stream.write(text)
        return len(text)

    def flush(self) -> None:
        with self._tolerating():
            self._stream.flush()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    @contextmanager
    def _tolerating(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            if error.errno not in _READER_LEFT:
                self.failure = error
            # Python would try again as it exits, and change the status.
            nowhere = os.open(os.devnull, os.O_WRONLY)
            os.dup2(nowhere, self._stream.fileno())
            os.close(nowhere)


class SafeStream:
    """Escapes all that is written. `raw` is for colours of our own, round text that is already escaped."""

    def __init__(self, stream: TextIO | None) -> None:
        # A stream that was closed before Python started is None.
        self.raw = TolerantStream(stream or io.StringIO())

    def write(self, text: str) -> int:
        self.raw.write(escape_controls(text))
        return len(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.raw, name)


@contextmanager
def safe_streams() -> Iterator[SafeStream]:
    """Replaces both streams meanwhile, and gives standard output."""
    out, err = SafeStream(sys.stdout), SafeStream(sys.stderr)
    # A traceback is printed after the streams are back, and may quote a file too.
    sys.excepthook = _print_traceback
    with redirect_stdout(cast(TextIO, out)), redirect_stderr(cast(TextIO, err)):
        try:
            yield out
        finally:
            out.flush()
            err.flush()


@contextmanager
def muted_stderr() -> Iterator[None]:
    """Drops what C libraries write to standard error meanwhile."""
    with open(os.devnull, "wb") as nowhere:  # noqa: PTH123
        # If standard error was closed, `nowhere` has just taken its number.
        saved = os.dup(2)
        os.dup2(nowhere.fileno(), 2)
        try:
            yield
        finally:
            os.dup2(saved, 2)
            os.close(saved)


def _print_traceback(*exception: Any) -> None:
    with safe_streams():
        sys.__excepthook__(*exception)
