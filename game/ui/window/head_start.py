"""Loads what other screens will need while a menu is being read."""

import gc
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress

from game.errors import ScenarioError
from game.ui.kit.tasks import Task, may_pause


class HeadStart:
    """What it loads stays for good, so it is frozen: walking it would make each collection cost frames."""

    def __init__(self, pieces: Callable[[], Iterator[object]]) -> None:
        self._pieces = pieces
        self._task: Task[None] | None = None
        self._is_done = False

    def start(self) -> None:
        """From the beginning, as all that it loaded before it was stopped is cached."""
        if not (self._task or self._is_done):
            self._task = Task(self._load, "idle")

    def stop(self) -> None:
        task, self._task = self._task, None
        if task:
            task.cancel()

    def find_spec(self, *_: object) -> None:
        """Python asks before it loads each module, also for a screen that was opened before this was done."""
        gc.freeze()

    def _load(self) -> None:
        # Or the screens that were left would be frozen too.
        gc.collect()
        sys.meta_path.insert(0, self)
        try:
            # The screen that needs a faulty file will say so.
            with suppress(ScenarioError):
                for _ in self._pieces():
                    gc.freeze()
                    may_pause()
        finally:
            sys.meta_path.remove(self)
        self._is_done = True
