"""`fivefold strip`"""

import sys
from argparse import Namespace
from pathlib import Path

import assets
from game.errors import refuse
from game.platform.files import write_safely
from game.scenario.art.pictures import figure_from_file
from game.ui.capture.headless import headless_app
from game.ui.capture.strip import MOST_PIXELS, ClipRow, StripMaker
from game.ui.kit import clips
from systems.core.text import shorten, suggest
from tools.conventions import OK
from tools.outputs import Output, check_outputs, report_written


def _figure(written: str) -> str:
    if "." in written:
        try:
            return figure_from_file(Path(written).expanduser())
        except ValueError as problem:
            raise refuse(written, f"the picture {problem}") from None
    shipped = assets.names("figures", ".svg")
    if (name := written.strip().lower()) not in shipped:
        raise refuse(shorten(written), f"there is no such shipped figure{suggest(name, shipped)}")
    return name


def run(options: Namespace) -> int:
    wanted = ["-".join(name.split()) for name in options.clip]
    for name in wanted:
        if name not in clips.names():
            raise refuse("--clip", f"there is no clip '{shorten(name)}'; use {', '.join(clips.names())}")
    files = [Path(name).expanduser() for name in options.figures if "." in name]
    check_outputs(files, Output("--out", options.out, ".png"))
    with headless_app():
        maker, rows = StripMaker(options.height), []
        for written in options.figures:
            figure = _figure(written)
            if not (parts := maker.parts_of(figure)):
                raise refuse(
                    written, "it has no moving parts; name an SVG's groups head, arm, weapon and so on"
                )
            print(f"{written}: {', '.join(parts)}", file=sys.stderr)
            rows += [ClipRow(Path(written).name, figure, clip) for clip in wanted or maker.clips_of(figure)]
        width, height = maker.size(rows)
        if width * height > MOST_PIXELS:
            raise refuse("--out", f"it would be {width}×{height} pixels; ask for fewer figures or clips")
        picture = maker.png(rows)
    out = Path(options.out)
    report_written(out, write_safely(out, picture))
    return OK
