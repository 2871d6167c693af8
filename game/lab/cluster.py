"""An executor that runs its jobs on a dask.distributed cluster."""

import logging
import time
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import suppress
from importlib import import_module
from typing import Any

from game.errors import ScenarioError, refuse
from game.lab.optional_libraries import require
from game.platform.executor import Job, T
from systems.core.text import shorten

# Seconds to wait for the scheduler, and for it to have a worker.
CONNECT_SECONDS = WORKER_SECONDS = 10.0


class Cluster:
    def __init__(self, address: str) -> None:
        require("distributed", "cluster", "--cluster")
        distributed = import_module("distributed")
        # It logs tracebacks of what is reported here in a line.
        logging.getLogger("distributed.client").setLevel(logging.CRITICAL + 1)
        self._address, self.size = address, 0
        self._running: dict[Future[Any], Job[Any]] = {}
        try:
            self._client: Any = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except Exception as error:
            raise self._failure("no dask scheduler answers here", error) from None
        self._executor = self._client.get_executor(pure=False)
        self._last_had_workers = time.monotonic()

    def has_room(self) -> bool:
        # One more waits at each worker, to hide the round trip.
        return len(self._running) < 2 * self.size

    def submit(self, call: Callable[[], T], doing: str) -> Job[T]:
        job = Job(call, doing)
        job.set_running_or_notify_cancel()
        try:
            self._running[self._executor.submit(call)] = job
        except Exception as error:
            raise self._failure("the scheduler was lost", error) from None
        return job

    def poll(self, timeout: float = 0) -> list[Job[Any]]:
        if not self._running or time.monotonic() - self._last_had_workers > 1:
            self._count_workers(timeout)
        done, _ = wait(self._running, timeout, FIRST_COMPLETED)
        return [self._finish(future) for future in done]

    def close(self) -> None:
        # The scheduler forgets a client's work when it leaves.
        with suppress(Exception):
            self._client.close(timeout=CONNECT_SECONDS)

    def _count_workers(self, pause: float) -> None:
        """Workers may come and go. Each plays one fight at a time, however many threads it has."""
        try:
            self.size = len(self._client.nthreads())
        except Exception as error:
            raise self._failure("the scheduler was lost", error) from None
        if self.size:
            self._last_had_workers = time.monotonic()
        elif time.monotonic() - self._last_had_workers > WORKER_SECONDS:
            raise refuse(self._address, "the cluster has no workers; start some with `dask worker`")
        else:
            time.sleep(pause)

    def _finish(self, future: Future[Any]) -> Job[Any]:
        job = self._running.pop(future)
        try:
            job.set_result(future.result())
        except Exception as error:
            advice = "it must be up, with this Fivefold on every machine"
            job.set_exception(self._failure(f"the cluster failed while {job.doing}; {advice}", error))
        return job

    def _failure(self, problem: str, error: Exception) -> ScenarioError:
        detail = shorten(f"{type(error).__name__}: {' '.join(str(error).split())}".rstrip(": "), 200)
        return refuse(self._address, f"{problem} ({detail})")
