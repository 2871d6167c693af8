"""The progress bar of a long command."""

from rich.console import Console
from rich.progress import BarColumn, Progress, ProgressColumn, TextColumn, TimeRemainingColumn


def progress_bar(figure: ProgressColumn) -> Progress:
    """On standard error, if that is a terminal. Refresh it by hand, since its own refresh is a thread."""
    console = Console(stderr=True)
    return Progress(
        TextColumn("{task.description}", markup=False), BarColumn(), figure, TimeRemainingColumn(),
        console=console, auto_refresh=False, transient=True, redirect_stdout=False,
        disable=not console.is_terminal,
    )  # fmt: skip
