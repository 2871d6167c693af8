"""A GIF of a fight, made in the background."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Protocol

from game.ui.kit.scene import SceneStack


class ExportState(NamedTuple):
    # From 0 to 1.
    progress: float = 0
    # The file has been written.
    done: bool = False
    # Why it never will be.
    error: str = ""


class Export(Protocol):
    def poll(self) -> ExportState: ...

    def cancel(self) -> None: ...


# Takes the recording, the GIF, the first and last turns, and whether the recording is a scratch file.
StartExport = Callable[[Path, Path, int | None, int | None, bool], Export]


class Filming:
    def __init__(
        self, start: StartExport, recording: Path, out: Path, first: int | None, last: int | None
    ) -> None:
        """The recording is deleted afterwards."""
        self.out, self._recording = out, recording
        self._job = start(recording, out, first, last, True)
        self.state = self._job.poll()
        self.is_running = True

    def update(self, app: SceneStack) -> None:
        if self.is_running:
            self.state = self._job.poll()
            if self.state.done or self.state.error:
                self.stop()
                app.scene.toast(self.state.error or f"Saved {self.out}", good=self.state.done)

    def stop(self) -> None:
        self._job.cancel()
        self.state, self.is_running = self._job.poll(), False
        with suppress(OSError):
            self._recording.unlink()
