"""Exporting a recording in a process of its own, so that the window stays live."""

from functools import partial
from pathlib import Path

from game.errors import ScenarioError
from game.platform.executor import WorkerDied, Workers, report_progress
from game.ui.window.filming import ExportState


class ExportJob:
    """Starts at once. `first` and `last` are turns; None is the fight's own start or end.

    A recording that `is_scratch` is deleted if the window dies meanwhile.
    """

    def __init__(
        self, recording: Path, out: Path, first: int | None = None, last: int | None = None,
        is_scratch: bool = False,
    ) -> None:  # fmt: skip
        self.out = out
        self._state = ExportState()
        self._executor = Workers(1, low_priority=True, scratch=recording if is_scratch else None)
        try:
            self._job = self._executor.submit(partial(_export, recording, out, first, last), "exporting")
            (self.process,) = (worker.process for worker in self._executor.workers.values())
        except ScenarioError as error:
            self._fail(str(error))

    def poll(self) -> ExportState:
        """Never blocks. Once it is done or has an error, it stays so."""
        if self._state.done or self._state.error:
            return self._state
        try:
            self._executor.poll()
            self._state = ExportState(self._job.progress)
            if self._job.done():
                self._job.result()
                self._state = ExportState(1, done=True)
                self._executor.close(kill=False)
        except ScenarioError as error:
            self._fail("the export stopped unexpectedly" if isinstance(error, WorkerDied) else str(error))
        return self._state

    def cancel(self) -> None:
        """Leaves no part of a file behind, and does nothing to a job that has ended."""
        state = self.poll()
        if not (state.done or state.error):
            self._fail("the export was cancelled")

    def _fail(self, error: str) -> None:
        self._state = self._state._replace(error=error)
        self._executor.close(kill=False)


def _export(recording: Path, out: Path, first: int | None, last: int | None) -> None:
    # The window has no use for Pillow.
    from game.history.opening import load_branches
    from game.ui.capture.film import export_gif
    from game.ui.screens.lab.opening import fight_in

    opened = load_branches(recording)
    export_gif(fight_in(opened), out, first, last, progress=report_progress, tree=opened.tree)
