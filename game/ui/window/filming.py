"""An export, made in the background."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Protocol

from game.ui.kit.scene import SceneStack

if TYPE_CHECKING:
    from game.desk.post import PostOptions


class Request(NamedTuple):
    # A demo, a talk or a recording: a file, or a shipped name.
    source: str | Path
    # Its ending chooses the format.
    out: Path
    # Turns or captions, from 1. None is the source's own start or end.
    first: int | None = None
    last: int | None = None
    # Of a demo: its knobs, and a second setting of them to show beside the first.
    setting: tuple[int, ...] | None = None
    against: tuple[int, ...] | None = None
    # The source was written for this export, and is deleted afterwards.
    is_scratch: bool = False
    # In place of the demos' own.
    seed: int | None = None
    # With this, `source` is a recording and `out` is the folder for its post.
    post: "PostOptions | None" = None

    @property
    def scratch(self) -> Path | None:
        return Path(self.source) if self.is_scratch else None


class ExportState(NamedTuple):
    # From 0 to 1.
    progress: float = 0
    # Where it has been written.
    written: Path | None = None
    # Why it never will be.
    error: str = ""


class Export(Protocol):
    def poll(self) -> ExportState: ...

    def cancel(self) -> None: ...


StartExport = Callable[[Request], Export]


class Filming:
    def __init__(self, start: StartExport, request: Request) -> None:
        self.request, self._job = request, start(request)
        self.state = self._job.poll()
        self.is_running = True

    def update(self, app: SceneStack) -> None:
        if self.is_running:
            self.state = self._job.poll()
            if self.state.written or self.state.error:
                self.stop()
                app.scene.toast(self.state.error or f"Saved {self.state.written}", good=not self.state.error)

    def stop(self) -> None:
        self._job.cancel()
        self.state, self.is_running = self._job.poll(), False
        if scratch := self.request.scratch:
            with suppress(OSError):
                scratch.unlink()
