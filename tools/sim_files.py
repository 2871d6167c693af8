"""The files that `fivefold sim` writes. They are checked first, so that a long run is not lost to a typo."""

import sys
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from game.errors import refuse
from game.history.recording import save_recording
from game.lab.optional_libraries import require
from game.lab.reports.spreadsheet import csv_text
from game.lab.reports.summary import Data
from game.lab.reports.words import FIGHTS, featured
from game.lab.simulation import MatchupRun
from game.lab.tally import fingerprint
from game.platform.files import write_safely
from tools.conventions import STANDARD_OUTPUT
from tools.outputs import Output, check_outputs, report_written


def check(options: Namespace, inputs: Sequence[Path]) -> None:
    check_outputs(
        inputs,
        Output("--csv", None if options.csv == STANDARD_OUTPUT else options.csv),
        Output("--report", options.report),
        Output("--record", options.record, contents=tuple(f"{name}.json" for name in FIGHTS)),
    )
    if options.report is not None:
        require("matplotlib", "report", "--report")


def write(options: Namespace, data: Data, trials: Sequence[MatchupRun]) -> None:
    if options.csv not in (None, STANDARD_OUTPUT):
        _save(options.csv, csv_text(data))
    if options.report is not None:
        from game.lab.reports.page import report_page

        _save(options.report, report_page(data))
    if options.record is not None:
        shown = featured(data) or {}
        _record(Path(options.record), next(t for t in trials if t.matchup.values == shown.get("values", {})))


def _save(name: str, text: str) -> None:
    report_written(Path(name), write_safely(Path(name), text.encode(errors="replace")))


def _record(folder: Path, trial: MatchupRun) -> None:
    try:
        folder.mkdir(exist_ok=True)
    except OSError as error:
        raise refuse(str(folder), f"cannot be written: {error.strerror}") from None
    for name, sample in trial.tally.notable().items():
        path = folder / f"{name}.json"
        with trial.matchup.fight(sample.seed, sample.swapped) as battle:
            if fingerprint(battle) == sample.fingerprint:
                report_written(path, save_recording(battle, path))
            else:
                why = "a bot must choose alike whenever it is given the same seed"
                print(
                    f"{path}: not written, since seed {sample.seed} played differently; {why}",
                    file=sys.stderr,
                )
