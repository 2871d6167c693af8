"""Runs functions in worker processes, in the manner of `concurrent.futures`, but driven by `poll`.

ProcessPoolExecutor leaves its workers behind when its parent is killed, cannot stop a running job or say
which job a dead worker had, and takes at most 61 workers on Windows.
"""

import os
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, Protocol, TypeVar

from game.errors import Mistake, ScenarioError, refuse
from game.platform.workers import Worker, interrupts_held, readable

T = TypeVar("T")
# How many times the workers have been retired.
_generation = 0
# In a worker: the pipe to its parent, and the progress that it last sent there.
_parent: Connection | None = None
_reported = 0.0


class WorkerDied(ScenarioError):
    pass


class Job(Future[T]):
    """Changes only in its executor's `poll`, so ask for `result` only once it is `done`."""

    def __init__(self, call: Callable[[], T], doing: str) -> None:
        super().__init__()
        self.call = call
        # For messages, such as "playing seed 3".
        self.doing = doing
        # What the call last gave to `report_progress`.
        self.progress = 0.0


class Executor(Protocol):
    # How many jobs run at once.
    size: int

    def has_room(self) -> bool:
        """Whether another job would keep it busier. Any more wait in a queue."""

    def submit(self, call: Callable[[], T], doing: str) -> Job[T]:
        """`call` is a module's function, or a `partial` of one. Its ScenarioError becomes the job's."""

    def poll(self, timeout: float = 0) -> list[Job[Any]]:
        """The jobs that have ended since the last poll, waiting this long at most for the first."""

    def close(self) -> None:
        """Drop every job, and leave nothing running."""


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def retire_workers() -> None:
    """Running jobs finish. Every other runs in a new process, with the code and environment of that time."""
    global _generation
    _generation += 1


def generation() -> int:
    """Changes when the workers are retired, so it belongs in the key of any result that is kept."""
    return _generation


def report_progress(share: float) -> None:
    """For a job to call as it runs, with a share from 0 to 1."""
    global _reported
    # In steps of 1%, so that the pipe cannot fill and hold the job up while nobody polls.
    if _parent and abs(share - _reported) >= 0.01:
        _reported = share
        _parent.send(("progress", share))


class InProcess:
    """An executor with no workers: `poll` runs a job, however long that takes."""

    size = 1

    def __init__(self) -> None:
        self._queue: deque[Job[Any]] = deque()

    def has_room(self) -> bool:
        return not self._queue

    def submit(self, call: Callable[[], T], doing: str) -> Job[T]:
        self._queue.append(job := Job(call, doing))
        return job

    def poll(self, timeout: float = 0) -> list[Job[Any]]:
        if not (self._queue and (job := self._queue.popleft()).set_running_or_notify_cancel()):
            return []
        _finish(job, *_run(job.call))
        return [job]

    def close(self) -> None:
        self._queue.clear()


class Workers:
    """An executor of up to `size` processes, started as jobs need them. See Worker for the other arguments.

    `submit` and `poll(0)` never wait for a worker. Both raise ScenarioError if none can be started.
    """

    def __init__(self, size: int, low_priority: bool = False, scratch: Path | None = None) -> None:
        self.size, self._low_priority, self._scratch = size, low_priority, scratch
        self._queue: deque[Job[Any]] = deque()
        self.workers: dict[Connection, Worker] = {}
        self._generations: dict[Connection, int] = {}
        # A worker that is in neither of these is still starting.
        self._idle: list[Connection] = []
        self._busy: dict[Connection, Job[Any]] = {}

    def has_room(self) -> bool:
        return len(self._queue) + len(self._busy) < self.size

    def submit(self, call: Callable[[], T], doing: str) -> Job[T]:
        self._queue.append(job := Job(call, doing))
        self._hand_out()
        return job

    def poll(self, timeout: float = 0) -> list[Job[Any]]:
        ended = [job for pipe in readable(self.workers, timeout) if (job := self._receive(pipe))]
        self._hand_out()
        return ended

    def close(self, kill: bool = True) -> None:
        """Unless killed, workers end by themselves, after any file that they are writing."""
        with interrupts_held():
            self._queue.clear()
            for pipe in list(self.workers):
                if kill:
                    self.workers[pipe].kill()
                self._remove(pipe)

    def _hand_out(self) -> None:
        for pipe in [pipe for pipe in self._idle if self._generations[pipe] != _generation]:
            self._remove(pipe)
        # Only an idle worker is reading, so only there can a job be too big for the pipe and not block.
        while self._queue and self._idle:
            if (job := self._queue.popleft()).set_running_or_notify_cancel():
                self._busy[pipe := self._idle.pop()] = job
                # If the worker has died, reading from it says so.
                with suppress(OSError):
                    pipe.send(job.call)
        while len(self.workers) < min(self.size, len(self._queue) + len(self._busy)):
            self._start()

    def _start(self) -> None:
        try:
            worker = Worker(_serve, low_priority=self._low_priority, scratch=self._scratch)
        except OSError as error:
            advice = "; try fewer workers" if self.workers else ""
            raise refuse("a worker", f"could not be started: {error.strerror or error}{advice}") from None
        self.workers[worker.pipe], self._generations[worker.pipe] = worker, _generation

    def _receive(self, pipe: Connection) -> Job[Any] | None:
        """Returns the job that has ended, if one has."""
        try:
            kind, value = pipe.recv()
            while kind == "progress":
                self._busy[pipe].progress = value
                if not pipe.poll():
                    return None
                kind, value = pipe.recv()
        except (EOFError, OSError):
            return self._report_death(pipe)
        self._idle.append(pipe)
        if job := self._busy.pop(pipe, None):
            _finish(job, kind, value)
        return job

    def _report_death(self, pipe: Connection) -> Job[Any] | None:
        process, job = self.workers[pipe].process, self._busy.get(pipe)
        process.join(1)
        self._remove(pipe)
        doing = f" while {job.doing}" if job else ""
        # A waiting job fails in its place, or workers that die as they start would be started for ever.
        while not job and self._queue:
            if (waiting := self._queue.popleft()).set_running_or_notify_cancel():
                job = waiting
        if job:
            code = process.exitcode or 0
            how = f"was stopped by signal {-code}" if code < 0 else f"exited with status {code}"
            message = f"it {how}{doing}; a bot or a mod may have ended it, or memory ran out"
            job.set_exception(WorkerDied([Mistake("a worker died", None, message)]))
        return job

    def _remove(self, pipe: Connection) -> None:
        self.workers.pop(pipe).dismiss()
        del self._generations[pipe]
        self._busy.pop(pipe, None)
        if pipe in self._idle:
            self._idle.remove(pipe)


def _serve(pipe: Connection) -> None:
    global _parent
    _parent = pipe
    pipe.send(("ready", None))
    while True:
        pipe.send(_run(pipe.recv()))


def _run(call: Callable[[], object]) -> tuple[str, object]:
    try:
        return "result", call()
    except ScenarioError as error:
        return "mistakes", error.mistakes


def _finish(job: Job[Any], kind: str, value: Any) -> None:
    if kind == "mistakes":
        job.set_exception(ScenarioError(value))
    else:
        job.set_result(value)
