"""Where batches are played: in this process, or in spawned ones."""

import multiprocessing
import os
import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Protocol

from game.lab.batches import Batch, Played, play_batch
from game.scenario.mistakes import Mistake, ScenarioError, refuse

Outcome = Played | list[Mistake]


class Crew(Protocol):
    # How many batches it plays at once.
    size: int

    def has_room(self) -> bool: ...

    def give(self, batch: Batch) -> None: ...

    def collect(self, timeout: float) -> list[Outcome]:
        """What has finished, waiting this long at most for the first. Raises ScenarioError."""

    def close(self) -> None:
        """Drop what is under way, and leave nothing running."""


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class InProcess:
    """`collect` does the work, however long that takes."""

    size = 1

    def __init__(self) -> None:
        self._batches: list[Batch] = []

    def has_room(self) -> bool:
        return not self._batches

    def give(self, batch: Batch) -> None:
        self._batches.append(batch)

    def collect(self, timeout: float) -> list[Outcome]:
        return [play_batch(self._batches.pop())] if self._batches else []

    def close(self) -> None:
        self._batches.clear()


class Workers:
    """A pipe to each process.

    The standard pools run threads beside the caller's own fight, cannot say what a dead worker was playing,
    and leave their workers behind if the caller is killed.
    """

    def __init__(self, size: int) -> None:
        self.size = size
        self._processes: dict[Connection, BaseProcess] = {}
        self._idle: list[Connection] = []
        self._busy: dict[Connection, Batch] = {}

    def has_room(self) -> bool:
        return bool(self._idle)

    def give(self, batch: Batch) -> None:
        pipe = self._idle.pop()
        self._busy[pipe] = batch
        # If the worker has died, `collect` says so.
        with suppress(OSError):
            pipe.send(batch)

    def collect(self, timeout: float) -> list[Outcome]:
        while len(self._processes) < self.size:
            self._start()
        outcomes, ready = [], wait(self._processes, timeout)
        for pipe in [pipe for pipe in self._processes if pipe in ready]:
            try:
                outcome = pipe.recv()
            except (EOFError, OSError):
                raise self._death(pipe) from None
            if self._busy.pop(pipe, None):
                outcomes.append(outcome)
            self._idle.append(pipe)
        return outcomes

    def close(self) -> None:
        with _interrupts_held():
            for process in self._processes.values():
                process.kill()
            for pipe, process in self._processes.items():
                process.join()
                pipe.close()
            self.size, self._processes, self._idle, self._busy = 0, {}, [], {}

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")
        try:
            if os.name == "posix":
                # Left to start itself, it would let interrupts through again.
                resource_tracker.ensure_running()
            with _interrupts_held():
                ours, theirs = context.Pipe()
                process = context.Process(target=_serve, args=(theirs,), daemon=True)
                process.start()
                theirs.close()
                self._processes[ours] = process
        except OSError as error:
            raise refuse("a worker", f"could not be started: {error.strerror}; try fewer workers") from None

    def _death(self, pipe: Connection) -> ScenarioError:
        process = self._processes[pipe]
        process.join(1)
        code = process.exitcode or 0
        how = f"was stopped by signal {-code}" if code < 0 else f"exited with status {code}"
        doing = f" while playing {self._busy[pipe]}" if pipe in self._busy else ""
        return refuse("a worker died", f"it {how}{doing}; a bot may have ended it, or memory ran out")


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Puts Ctrl-C off. A process that is started meanwhile never sees it."""
    if os.name != "posix":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(EOFError, OSError):
        # Work is sent only to a worker that is listening, so that sending never blocks.
        pipe.send(None)
        while True:
            pipe.send(play_batch(pipe.recv()))
