"""`fivefold shot`"""

import sys
from argparse import Namespace
from pathlib import Path

from game.demos.demo import Demo, is_demo
from game.history.files import write_safely
from game.scenario.load import load_scenario
from game.scenario.mistakes import refuse
from game.ui.demos.pictures import caption_picture
from game.ui.fight import Fight
from game.ui.snapshot import take_picture
from tools.cli import OK


def run(options: Namespace) -> int:
    scenario = load_scenario(options.scenario)
    if Path(options.out).suffix.lower() != ".png":
        raise refuse(options.out, "the picture is a PNG; give it a name that ends in .png")
    if is_demo(scenario) and scenario.header.caption:
        picture = caption_picture(Demo(scenario, options.seed), options.size, options.turn or 1)
    else:
        seed = (scenario.header.seed or 0) if options.seed is None else options.seed
        picture = take_picture(Fight(scenario, seed), options.size, options.turn)
    write_safely(Path(options.out), picture)
    print(f"Wrote {options.out}", file=sys.stderr)
    return OK
