"""`fivefold replay`"""

import json
import sys
from argparse import Namespace

from game.history.recording import ReplayMismatch, read_recording, recorded_lines, verify
from tools.cli import MISMATCH, OK
from tools.run import log_rows


def run(options: Namespace) -> int:
    recording, scenario = read_recording(options.file)
    try:
        battle = verify(recording, scenario)
    except ReplayMismatch as mismatch:
        if not options.json:
            # The window plays the orders again, so all that is left to show is what was recorded.
            print("\n".join(log_rows(recorded_lines(recording, scenario))))
        print(f"{options.file}: the replay differs in {mismatch}", file=sys.stderr)
        return MISMATCH
    if options.json:
        print(json.dumps(battle.result()))
        return OK
    from game.ui.fight import Fight
    from tools.play import open_window

    return open_window(
        Fight(scenario, recording.seed, recorded=tuple(recording.answers), typed_dice=recording.typed_dice)
    )
