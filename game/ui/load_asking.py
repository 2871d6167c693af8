"""For a command that loads a file before it opens the window, and so has nowhere to offer a folder."""

import math
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from game.errors import ScenarioError
from game.scenario.read.access import folder_wanted
from game.ui.app import App
from game.ui.host import AppScene
from game.ui.kit.allow_folder import offer_folder
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import BACKGROUND
from game.ui.launch import launch
from game.ui.window.display import NoDisplay

T = TypeVar("T")


def load_asking(load: Callable[[], T]) -> T:
    """Offers each folder that the file needs. Its ScenarioError is raised once one is not allowed."""
    offered = []
    while True:
        try:
            return load()
        except ScenarioError as error:
            if (folder := folder_wanted(error.mistakes)) is None or folder in offered:
                raise
            offered.append(folder)
            # Without a display, the mistake itself names the flag.
            with suppress(NoDisplay):
                launch(partial(_ask, error), None, math.inf)


def _ask(error: ScenarioError, app: App) -> None:
    app.show(_Blank(app))
    offer_folder(app, error.mistakes, app.quit, app.quit)


class _Blank(AppScene):
    """An empty scene that closes the window when nothing is left over it, however the offer was closed."""

    def paint(self, canvas: Canvas) -> None:
        canvas.fill(canvas.rect, BACKGROUND)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self.app.scene is self and not self.toast_text:
            self.app.quit()
