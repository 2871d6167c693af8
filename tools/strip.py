"""`fivefold strip`"""

from argparse import Namespace
from pathlib import Path

import assets
from game.errors import refuse
from game.platform.files import write_safely
from game.scenario.validate.validation import suggest
from game.ui.capture.strip import MOST_PIXELS, Row, strip_png, strip_size
from game.ui.kit import clips
from tools.conventions import OK
from tools.outputs import Output, check_outputs, report_written


def run(options: Namespace) -> int:
    shipped = assets.names("figures", ".svg")
    for name in options.clip:
        if name not in clips.names():
            raise refuse("--clip", f"there is no clip '{name}'; use one of {', '.join(clips.names())}")
    for name in options.figures:
        if name not in shipped:
            raise refuse(name, f"there is no such figure{suggest(name, shipped)}")
    check_outputs([], Output("--out", options.out, ".png"))
    rows = [Row(name, name, clip) for name in options.figures for clip in options.clip or clips.names()]
    width, height = strip_size(rows, options.height)
    if width * height > MOST_PIXELS:
        raise refuse("--out", f"it would be {width}×{height} pixels; ask for fewer figures or clips")
    out = Path(options.out)
    report_written(out, write_safely(out, strip_png(rows, options.height)))
    return OK
