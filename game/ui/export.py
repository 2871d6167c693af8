"""Exporting a recording in a process of its own, so that the window stays live."""

import multiprocessing
import os
import signal
import sys
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from typing import NamedTuple

from game.scenario.mistakes import ScenarioError


class ExportState(NamedTuple):
    # From 0 to 1.
    progress: float = 0
    # The file has been written.
    done: bool = False
    # Why it never will be.
    error: str = ""


class ExportJob:
    """Starts at once. `first` and `last` are turns; None is the fight's own start or end."""

    def __init__(self, recording: Path, out: Path, first: int | None = None, last: int | None = None) -> None:
        self.out = out
        self._state = ExportState()
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe(duplex=False)
        self.process = context.Process(target=_work, args=(theirs, recording, out, first, last), daemon=True)
        with theirs:
            try:
                self.process.start()
            except OSError as error:
                self._end(ExportState(error=f"the export could not start: {error.strerror or error}"))

    def poll(self) -> ExportState:
        """Never blocks. Once it is done or has an error, it stays so."""
        try:
            while not self._pipe.closed and self._pipe.poll():
                self._state = self._pipe.recv()
                if self._state.done or self._state.error:
                    self._end(self._state)
        except (EOFError, OSError):
            self._end(self._state._replace(error="the export stopped unexpectedly"))
        return self._state

    def cancel(self) -> None:
        """Leaves no part of a file behind, and does nothing to a job that has ended."""
        self.poll()
        if not self._pipe.closed:
            self._end(self._state._replace(error="the export was cancelled"))
            self.process.terminate()

    def _end(self, state: ExportState) -> None:
        self._state = state
        self._pipe.close()


def _work(pipe: Connection, recording: Path, out: Path, first: int | None, last: int | None) -> None:
    """Ends at the first report that nobody can read, so that it cannot outlive a window that was killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # An exit, unlike the default, clears away a file that is half written.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    with suppress(AttributeError, OSError):
        os.nice(5)
    # The window has no use for Pillow.
    from game.history.salvage import open_tape
    from game.ui.film import export_gif
    from game.ui.lab.opening import fight_in

    told = -1.0

    def report(share: float) -> None:
        nonlocal told
        # Few enough that the pipe cannot fill while the window is not listening.
        if share >= told + 0.01:
            told = share
            pipe.send(ExportState(share))

    with suppress(BrokenPipeError):
        try:
            opened = open_tape(recording)
            export_gif(fight_in(opened), out, first, last, progress=report, tape=opened.tape)
        except ScenarioError as error:
            pipe.send(ExportState(error=str(error)))
        else:
            pipe.send(ExportState(1, done=True))
