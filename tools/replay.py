"""`fivefold replay`"""

import json
import sys
from argparse import Namespace

from game.history.recording import ReplayMismatch, read_recording, verify
from tools.cli import MISMATCH, OK


def run(options: Namespace) -> int:
    recording, scenario = read_recording(options.file)
    try:
        battle = verify(recording, scenario)
    except ReplayMismatch as mismatch:
        print(f"{options.file}: the replay differs in {mismatch}", file=sys.stderr)
        return MISMATCH
    if options.json:
        print(json.dumps(battle.result()))
        return OK
    from game.ui.fight import Fight

    from tools.play import open_window

    return open_window(Fight(scenario, recording.seed, recorded=tuple(recording.answers)))
