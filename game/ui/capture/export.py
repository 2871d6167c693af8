"""Exporting in a process of its own, so that the window stays live."""

from functools import partial
from pathlib import Path

from game.errors import ScenarioError
from game.platform.executor import WorkerDied, Workers, report_progress
from game.ui.window.filming import ExportState, Request


class ExportJob:
    """Starts at once. A scratch source is deleted if the window dies meanwhile."""

    def __init__(self, request: Request) -> None:
        self._state = ExportState()
        self._executor = Workers(1, low_priority=True, scratch=request.scratch)
        try:
            self._job = self._executor.submit(partial(_export, request), "exporting")
            (self.process,) = (worker.process for worker in self._executor.workers.values())
        except ScenarioError as error:
            self._fail(str(error))

    def poll(self) -> ExportState:
        """Never blocks. Once it is done or has an error, it stays so."""
        if self._state.written or self._state.error:
            return self._state
        try:
            self._executor.poll()
            self._state = ExportState(self._job.progress)
            if self._job.done():
                self._state = ExportState(1, self._job.result())
                self._executor.close(kill=False)
        except ScenarioError as error:
            self._fail("the export stopped unexpectedly" if isinstance(error, WorkerDied) else str(error))
        return self._state

    def cancel(self) -> None:
        """Leaves no part of a file behind, and does nothing to a job that has ended."""
        state = self.poll()
        if not (state.written or state.error):
            self._fail("the export was cancelled")

    def _fail(self, error: str) -> None:
        self._state = self._state._replace(error=error)
        self._executor.close(kill=False)


def _export(request: Request) -> Path:
    # The window has no use for Pillow.
    from game.ui.capture.requests import fulfil

    return fulfil(request, report_progress)
