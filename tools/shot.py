"""`fivefold shot`"""

from argparse import Namespace
from pathlib import Path

from game.errors import refuse
from game.platform.files import write_safely
from game.scenario.scenario import Scenario
from game.ui.capture.formats import SIZES, numbered_paths, pngs_of, write_pictures
from game.ui.capture.picture import take_picture
from game.ui.capture.projector import projecting
from game.ui.fight import Fight
from tools.export import showing_progress, status_of
from tools.outputs import Output, check_outputs, report_written
from tools.subjects import Subject, as_deck, subject_of


def run(options: Namespace) -> int:
    subject = subject_of(options)
    (_write_all if options.all else _write_one)(subject, options)
    return status_of(subject, options)


def _write_one(subject: Subject, options: Namespace) -> None:
    shown, out = subject.shown, Path(options.out)
    check_outputs(subject.files, Output("--out", options.out, ".png"))
    if isinstance(shown, Scenario):
        seed = (shown.header.seed or 0) if options.seed is None else options.seed
        picture = take_picture(Fight(shown, seed), options.size, options.turn)
    else:
        if options.turn < 0:
            raise refuse("--turn", f"there is no caption {options.turn}; they are counted from 1")
        deck = as_deck(shown, options)._replace(first=options.turn, last=options.turn or 1)
        with projecting(deck, options.size) as projector:
            # A recording's first turn comes with its start.
            picture = pngs_of(projector, lambda share: None)[-1 if options.turn else 0]
    report_written(out, write_safely(out, picture))


def _write_all(subject: Subject, options: Namespace) -> None:
    out = Path(options.out)
    if out.suffix.lower() in (*SIZES, ".jpg", ".jpeg", ".pdf"):
        raise refuse(str(out), "these will be PNGs; give a folder, or a name that ends in .png")
    with projecting(as_deck(subject.shown, options), options.size) as projector:
        paths = numbered_paths(projector, out)
        if paths[0].parent == out:
            outputs = [Output("--out", options.out, contents=tuple(path.name for path in paths))]
        else:
            outputs = [Output("--out", str(path)) for path in paths]
        check_outputs(subject.files, *outputs)
        with showing_progress() as report:
            pictures = pngs_of(projector, report)
    for path, written in zip(paths, write_pictures(paths, pictures), strict=True):
        report_written(path, written)
