"""Tells the Enter that is meant to execute a turn from one that was meant for something else.

Enter also skips playback, closes pages and picks a menu's rows. So it executes at once only if the player has
worked on the turn since the last thing that Enter could have been for. How long ago that was does not matter.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

from game.ui.kit.notice import Notice
from game.ui.kit.page import Passage
from game.ui.kit.scene import SceneStack
from game.ui.kit.widgets import Command

_MODIFIERS = ("shift", "ctrl", "alt", "meta", "super")


class EnterGuard:
    def __init__(self, plans: Callable[[], Mapping[str, str]], would_execute: Callable[[], bool]) -> None:
        self._plans, self._would_execute = plans, would_execute
        # The plans as they were when Enter last had another use. None once the player has gone on.
        self._untouched: Mapping[str, str] | None = {}
        # Whether the press in hand is an Enter that must not execute.
        self.is_spare = False

    def reset(self) -> None:
        self._untouched = self._plans()

    @contextmanager
    def pressing(self, key: str) -> Iterator[None]:
        plans, would_execute = self._plans(), self._would_execute()
        self.is_spare = key == "return" and would_execute and plans == self._untouched
        try:
            yield
        finally:
            self.is_spare = False
        if key == "return":
            self.reset()
        elif not key.endswith(_MODIFIERS):
            self._untouched = None if would_execute else plans


def ask_if_meant(app: SceneStack, verb: str, go_on: Callable[[], object]) -> None:
    """Enter gives the first answer, so no number of them goes on."""
    answers = (
        Command("plan", "Keep planning", lambda: None, ("escape",), "back", hint="Enter"),
        Command("anyway", verb, go_on, ("y",), "play"),
    )
    text = "Enter also closes things and skips playback, so it asks if you have not changed the plans since."
    app.open(Notice(app, f"{verb} the turn?", [Passage(text)], answers, "question"))
