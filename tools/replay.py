"""`fivefold replay`"""

import json
import sys
from argparse import Namespace
from pathlib import Path

from game.history.opening import load_branches, whole_story
from game.history.recording import read_recording
from game.history.text import forum_post
from game.history.verifying import ReplayMismatch, verify
from tools.conventions import MISMATCH, OK


def run(options: Namespace) -> int:
    if options.json:
        try:
            print(json.dumps(verify(*read_recording(options.file)).result()))
        except ReplayMismatch as mismatch:
            print(f"{options.file}: the replay differs in {mismatch}", file=sys.stderr)
            return MISMATCH
        return OK
    opened = load_branches(options.file)
    if options.log and opened.is_too_long and (story := whole_story(options.file)):
        print(forum_post(story), end="")
        return OK
    if opened.problem:
        print(f"{options.file}: {opened.problem}", file=sys.stderr)
    status = MISMATCH if opened.problem else OK
    if options.log:
        print(forum_post(opened.tree.branch), end="")
        return status
    from game.ui.screens.lab.opening import show_recording
    from tools.play import open_on

    return open_on(lambda app: show_recording(app, opened, options.resume, file=Path(options.file))) or status
