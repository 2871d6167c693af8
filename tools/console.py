"""Colours and progress bars, through rich."""

import sys
from collections.abc import Iterable
from typing import TextIO

from rich.console import Console, ConsoleOptions, RenderableType
from rich.progress import BarColumn, Progress, ProgressColumn, TextColumn, TimeRemainingColumn
from rich.segment import Segment

from game.platform.terminal import escape_controls


class SafeConsole(Console):
    """Its own colours reach the terminal, and no control in the text does. Nothing is read as markup."""

    def __init__(self, stream: TextIO) -> None:
        super().__init__(file=getattr(stream, "raw", stream), markup=False, emoji=False, highlight=False)

    def render(self, renderable: RenderableType, options: ConsoleOptions | None = None) -> Iterable[Segment]:
        for segment in super().render(renderable, options):
            yield segment if segment.control else segment._replace(text=escape_controls(segment.text))


def progress_bar(figure: ProgressColumn) -> Progress:
    """On standard error, if that is a terminal. Refresh it by hand, since its own refresh is a thread."""
    console = SafeConsole(sys.stderr)
    return Progress(
        TextColumn("{task.description}", markup=False), BarColumn(), figure, TimeRemainingColumn(),
        console=console, auto_refresh=False, transient=True, redirect_stdout=False, redirect_stderr=False,
        disable=not console.is_terminal,
    )  # fmt: skip
