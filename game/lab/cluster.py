"""Hands batches to a dask.distributed cluster."""

import logging
import time
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import suppress
from importlib import import_module
from typing import Any

from game.errors import ScenarioError, refuse
from game.lab.batches import Batch, play_batch
from game.lab.executors import Outcome
from game.lab.extras import require
from systems.core.orders import shorten

# Seconds to wait for the scheduler, and for it to have a worker.
CONNECT_SECONDS = PATIENCE = 10.0


class Cluster:
    def __init__(self, address: str) -> None:
        require("distributed", "cluster", "--cluster")
        distributed = import_module("distributed")
        # It logs tracebacks of what is reported here in a line.
        logging.getLogger("distributed.client").setLevel(logging.CRITICAL + 1)
        self._address, self.size = address, 0
        self._running: dict[Future[Outcome], Batch] = {}
        try:
            self._client: Any = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except Exception as error:
            raise self._failure("no dask scheduler answers here", error) from None
        self._executor = self._client.get_executor(pure=False)
        self._staffed = time.monotonic()

    def has_room(self) -> bool:
        # One more waits at each worker, to hide the round trip.
        return len(self._running) < 2 * self.size

    def give(self, batch: Batch) -> None:
        try:
            self._running[self._executor.submit(play_batch, batch)] = batch
        except Exception as error:
            raise self._failure("the scheduler was lost", error) from None

    def collect(self, timeout: float) -> list[Outcome]:
        if not self._running or time.monotonic() - self._staffed > 1:
            self._count_workers(timeout)
        done, _ = wait(self._running, timeout, FIRST_COMPLETED)
        return [self._outcome(future) for future in done]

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
            self._staffed = time.monotonic()
        elif time.monotonic() - self._staffed > PATIENCE:
            raise refuse(self._address, "the cluster has no workers; start some with `dask worker`")
        else:
            time.sleep(pause)

    def _outcome(self, future: Future[Outcome]) -> Outcome:
        batch = self._running.pop(future)
        try:
            return future.result()
        except Exception as error:
            problem = (
                f"the cluster could not play {batch}; it must be up, with this Fivefold on every machine"
            )
            raise self._failure(problem, error) from None

    def _failure(self, problem: str, error: Exception) -> ScenarioError:
        detail = shorten(f"{type(error).__name__}: {' '.join(str(error).split())}".rstrip(": "), 200)
        return refuse(self._address, f"{problem} ({detail})")
