"""Where batches are played: in this process, or in spawned ones."""

import os
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Protocol

from game.errors import Mistake, ScenarioError, refuse
from game.lab.batches import Batch, Played, play_batch
from game.platform.workers import Worker, interrupts_held, readable

Outcome = Played | list[Mistake]


class BatchExecutor(Protocol):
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
        self._workers: dict[Connection, Worker] = {}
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
        while len(self._workers) < self.size:
            self._start()
        outcomes = []
        for pipe in readable(self._workers, timeout):
            try:
                outcome = pipe.recv()
            except (EOFError, OSError):
                raise self._death(pipe) from None
            if self._busy.pop(pipe, None):
                outcomes.append(outcome)
            self._idle.append(pipe)
        return outcomes

    def close(self) -> None:
        with interrupts_held():
            for worker in self._workers.values():
                worker.kill()
            self.size, self._workers, self._idle, self._busy = 0, {}, [], {}

    def _start(self) -> None:
        try:
            worker = Worker(_serve)
            self._workers[worker.pipe] = worker
        except OSError as error:
            raise refuse("a worker", f"could not be started: {error.strerror}; try fewer workers") from None

    def _death(self, pipe: Connection) -> ScenarioError:
        process = self._workers[pipe].process
        process.join(1)
        code = process.exitcode or 0
        how = f"was stopped by signal {-code}" if code < 0 else f"exited with status {code}"
        doing = f" while playing {self._busy[pipe]}" if pipe in self._busy else ""
        return refuse("a worker died", f"it {how}{doing}; a bot may have ended it, or memory ran out")


def _serve(pipe: Connection) -> None:
    # Work is sent only to a worker that is listening, so that sending never blocks.
    pipe.send(None)
    while True:
        pipe.send(play_batch(pipe.recv()))
