"""A worker: a process with a pipe to it, which never outlives its parent. executor.py gives it jobs."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection, wait
from pathlib import Path

from game.platform.terminal import safe_streams

# Seconds that a worker is given to finish the file that it is writing.
GRACE = 5.0
# Windows waits on at most 63 handles at once. More are waited on in groups, for this many seconds each.
MOST_AWAITED, GROUP_WAIT = 60, 0.005
_writing = threading.Lock()


class Worker:
    """Calls `serve(pipe)` in a new process, at once. Raises OSError if there can be none.

    With `low_priority` it gives way to the window when processors are short. `scratch` is a file that the
    parent means to delete afterwards, and that the worker deletes if the parent dies first.
    """

    def __init__(
        self,
        serve: Callable[[Connection], None],
        *,
        low_priority: bool = False,
        scratch: Path | None = None,
    ) -> None:
        context = multiprocessing.get_context("spawn")
        if os.name == "posix":
            # If `start` had to start the tracker, that would unblock Ctrl-C.
            resource_tracker.ensure_running()
        self.pipe, theirs = context.Pipe()
        # The system closes this however the parent ends.
        lifeline, self._lifeline = context.Pipe(duplex=False)
        self.process = context.Process(
            target=_main, args=(lifeline, low_priority, scratch, serve, theirs), daemon=True
        )
        with theirs, lifeline, interrupts_held():
            self.process.start()

    def dismiss(self) -> None:
        """Have it end by itself, without waiting. It first finishes any file that it is writing."""
        with suppress(OSError):
            self._lifeline.send_bytes(b"")
        self._lifeline.close()
        self.pipe.close()

    def kill(self) -> None:
        """For a worker that writes no files. It is gone when this returns."""
        self.process.kill()
        self.process.join()
        self.dismiss()


def readable(pipes: Iterable[Connection], timeout: float) -> list[Connection]:
    """Those with a message, or whose worker has died. It may give up before the timeout."""
    listed = list(pipes)
    groups = [listed[start : start + MOST_AWAITED] for start in range(0, len(listed), MOST_AWAITED)]
    pause = min(timeout, GROUP_WAIT) if len(groups) > 1 else timeout
    ready = [pipe for group in groups for pipe in wait(group, pause)]
    return [pipe for pipe in listed if pipe in ready]


@contextmanager
def interrupts_held() -> Iterator[None]:
    """Puts Ctrl-C off. A process that is started meanwhile never sees it."""
    if os.name != "posix":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


@contextmanager
def uninterrupted() -> Iterator[None]:
    """A worker that is dismissed, orphaned or terminated meanwhile ends only after this."""
    terminated = []
    before = signal.signal(signal.SIGTERM, lambda *_: terminated.append(True))
    try:
        with _writing:
            yield
    finally:
        signal.signal(signal.SIGTERM, before)
        if terminated:
            signal.raise_signal(signal.SIGTERM)


def _main(
    lifeline: Connection,
    low_priority: bool,
    scratch: Path | None,
    serve: Callable[[Connection], None],
    pipe: Connection,
) -> None:
    # Ctrl-C reaches every process of a terminal, and is the parent's to act on.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # It touches no fight, so esper's globals are safe from it.
    watcher = threading.Thread(target=_watch_parent, args=(lifeline, scratch), daemon=True)
    watcher.start()
    if low_priority:
        with suppress(AttributeError, OSError):
            os.nice(5)
    try:
        with safe_streams():
            serve(pipe)
    except (EOFError, ConnectionError):
        # The parent has closed the pipe, which the watcher is about to see too.
        watcher.join(GRACE)


def _watch_parent(lifeline: Connection, scratch: Path | None) -> None:
    try:
        lifeline.recv_bytes()
    except (EOFError, OSError):
        if scratch:
            with suppress(OSError):
                scratch.unlink()
    _writing.acquire(timeout=GRACE)
    os._exit(0)
