"""The files that `fivefold sim` writes. They are checked first, so that a long run is not lost to a typo."""

import os
import sys
import tempfile
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from game.history.files import write_safely
from game.history.recording import save_recording
from game.lab.extras import require
from game.lab.simulation import Trial
from game.lab.spreadsheet import csv_text
from game.lab.summary import Data
from game.lab.tally import fingerprint
from game.lab.words import FIGHTS, featured
from game.scenario.mistakes import refuse
from systems.core.orders import shorten
from tools.cli import STANDARD_OUTPUT


def check(options: Namespace) -> None:
    named = {"--csv": None if options.csv == STANDARD_OUTPUT else options.csv, "--report": options.report}
    named |= {"--record": options.record}
    seen = {os.path.realpath(options.scenario): "the scenario"}
    for flag, name in named.items():
        if name is None:
            continue
        if not name.strip():
            raise refuse(flag, "the name is empty")
        if (other := seen.setdefault(os.path.realpath(name), flag)) != flag:
            raise refuse(name, f"this is also {other}; give {flag} another name")
        if Path(name).suffix.lower() in (".toml", ".py"):
            raise refuse(name, f"{flag} could overwrite a scenario or a bot; give it another ending")
        try:
            _check_folder(Path(name)) if flag == "--record" else _check_file(Path(name))
        except (OSError, ValueError) as error:
            reason = getattr(error, "strerror", None) or error
            raise refuse(shorten(name, 300), f"cannot be written: {reason}") from None
    if options.report is not None:
        require("matplotlib", "report", "--report")


def _check_file(path: Path) -> None:
    if path.is_dir():
        raise ValueError(f"{path.name or 'it'} is a folder")
    if path.is_file() or not path.exists():
        # As long as the name of the draft that will be written.
        tempfile.NamedTemporaryFile(dir=path.resolve().parent, prefix=f".{path.name}.tmp").close()


def _check_folder(path: Path) -> None:
    if path.is_dir():
        for name in FIGHTS:
            _check_file(path / f"{name}.json")
    elif path.exists():
        raise ValueError("it is a file, and --record takes a folder")
    else:
        _check_file(path)


def write(options: Namespace, data: Data, trials: Sequence[Trial]) -> None:
    if options.csv not in (None, STANDARD_OUTPUT):
        _save(options.csv, csv_text(data))
    if options.report is not None:
        from game.lab.report import report_page

        _save(options.report, report_page(data))
    if options.record is not None:
        shown = featured(data) or {}
        _record(Path(options.record), next(t for t in trials if t.matchup.values == shown.get("values", {})))


def _save(name: str, text: str) -> None:
    write_safely(Path(name), text.encode(errors="replace"))
    print(f"Wrote {name}", file=sys.stderr)


def _record(folder: Path, trial: Trial) -> None:
    try:
        folder.mkdir(exist_ok=True)
    except OSError as error:
        raise refuse(str(folder), f"cannot be written: {error.strerror}") from None
    for name, sample in trial.tally.notable().items():
        path = folder / f"{name}.json"
        with trial.matchup.fight(sample.seed, sample.swapped) as battle:
            if fingerprint(battle) == sample.fingerprint:
                save_recording(battle, path)
                print(f"Wrote {path}", file=sys.stderr)
            else:
                why = "a bot must choose alike whenever it is given the same seed"
                print(
                    f"{path}: not written, since seed {sample.seed} played differently; {why}",
                    file=sys.stderr,
                )
