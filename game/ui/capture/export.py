"""Exporting a recording in a process of its own, so that the window stays live."""

from multiprocessing.connection import Connection
from pathlib import Path
from typing import NamedTuple

from game.errors import ScenarioError
from game.platform.workers import Worker


class ExportState(NamedTuple):
    # From 0 to 1.
    progress: float = 0
    # The file has been written.
    done: bool = False
    # Why it never will be.
    error: str = ""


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
        # None once the job has ended.
        self._worker: Worker | None = None
        try:
            scratch = recording if is_scratch else None
            self._worker = Worker(_work, recording, out, first, last, polite=True, scratch=scratch)
            self.process = self._worker.process
        except OSError as error:
            self._state = ExportState(error=f"the export could not start: {error.strerror or error}")

    def poll(self) -> ExportState:
        """Never blocks. Once it is done or has an error, it stays so."""
        try:
            while self._worker and self._worker.pipe.poll():
                self._state = self._worker.pipe.recv()
                if self._state.done or self._state.error:
                    self._dismiss()
        except (EOFError, OSError):
            self._fail("the export stopped unexpectedly")
        return self._state

    def cancel(self) -> None:
        """Leaves no part of a file behind, and does nothing to a job that has ended."""
        self.poll()
        if self._worker:
            self._fail("the export was cancelled")

    def _fail(self, error: str) -> None:
        self._state = self._state._replace(error=error)
        self._dismiss()

    def _dismiss(self) -> None:
        if self._worker:
            self._worker.dismiss()
        self._worker = None


def _work(pipe: Connection, recording: Path, out: Path, first: int | None, last: int | None) -> None:
    # The window has no use for Pillow.
    from game.history.opening import load_branches
    from game.ui.capture.film import export_gif
    from game.ui.screens.lab.opening import fight_in

    told = -1.0

    def report(share: float) -> None:
        nonlocal told
        # Few enough that the pipe cannot fill while the window is not listening.
        if share >= told + 0.01:
            told = share
            pipe.send(ExportState(share))

    try:
        opened = load_branches(recording)
        export_gif(fight_in(opened), out, first, last, progress=report, tape=opened.tape)
    except ScenarioError as error:
        pipe.send(ExportState(error=str(error)))
    else:
        pipe.send(ExportState(1, done=True))
