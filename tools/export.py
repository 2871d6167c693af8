"""`fivefold export`"""

import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from rich.progress import TaskProgressColumn

from game.errors import refuse
from game.history.opening import Opened
from game.ui.capture.deck import Deck
from game.ui.capture.film import SIZE, export_gif
from game.ui.capture.formats import check_format, export_deck
from game.ui.capture.projector import ReportProgress
from game.ui.screens.lab.opening import fight_in
from tools.console import progress_bar
from tools.conventions import MISMATCH, OK
from tools.outputs import Output, check_outputs, report_written
from tools.subjects import Showing, as_deck, contenders, played, subject_of


def run(options: Namespace) -> int:
    out, first, last = Path(options.out), options.first, options.last
    if first and last and first > last:
        raise refuse("--from", f"the stretch starts at turn {first}, after its end at turn {last}")
    shown, files = subject = subject_of(options)
    # A bot's file is an input too, once it is loaded.
    contenders(options)
    check_outputs(files, Output("--out", options.out))
    check_format(out, options.size)
    with showing_progress() as report:
        film = out, first, last, options.size or SIZE, report
        if isinstance(shown, Deck) or out.suffix.lower() != ".gif":
            deck = as_deck(shown, options)._replace(first=first, last=last)
            written = export_deck(deck, out, options.size, report)
        elif isinstance(shown, Opened):
            written = export_gif(fight_in(shown), *film, shown.tree)
        else:
            written = export_gif(played(shown, options.seed, options), *film)
    if written != out:
        report_written(out, written)
    print(f"{written}: {written.stat().st_size / 1_000_000:.1f} MB")
    return status_of(subject, options)


def status_of(subject: Showing, options: Namespace) -> int:
    """Says what is wrong with a recording that was only partly sound."""
    if isinstance(subject.shown, Opened) and subject.shown.problem:
        print(f"{options.scenario}: {subject.shown.problem}", file=sys.stderr)
        return MISMATCH
    return OK


@contextmanager
def showing_progress() -> Iterator[ReportProgress]:
    with progress_bar(TaskProgressColumn()) as progress:
        task = progress.add_task("Playing", total=100)

        def report(share: float) -> None:
            if (percent := int(share * 100)) > progress.tasks[0].completed:
                progress.update(task, completed=percent, description="Drawing", refresh=True)

        yield report
