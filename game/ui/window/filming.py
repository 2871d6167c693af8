"""A GIF of a fight, made in the background."""

from collections.abc import Mapping
from contextlib import suppress
from typing import TYPE_CHECKING

from game.history.branch_tree import BranchTree
from game.history.saved_fights import new_file, write_branches
from game.ui.capture.export import ExportJob, ExportState

if TYPE_CHECKING:
    from game.ui.app import App


class Filming:
    def __init__(
        self, tape: BranchTree, players: Mapping[str, str], first: int | None, last: int | None
    ) -> None:
        """Raises ScenarioError."""
        self.out = new_file("exports", tape.branch.scenario.name, ".gif")
        self._recording = write_branches(tape, self.out.with_name(f".{self.out.stem}.json"), players)
        self._job, self.state = (
            ExportJob(self._recording, self.out, first, last, is_scratch=True),
            ExportState(),
        )

    @property
    def is_running(self) -> bool:
        return not (self.state.done or self.state.error)

    def update(self, app: "App") -> None:
        if self.is_running:
            self.state = self._job.poll()
            if not self.is_running:
                self.stop()
                app.scene.toast(self.state.error or f"Saved {self.out}", good=self.state.done)

    def stop(self) -> None:
        self._job.cancel()
        self.state = self._job.poll()
        with suppress(OSError):
            self._recording.unlink()
