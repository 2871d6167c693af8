"""`fivefold shot`"""

from argparse import Namespace
from pathlib import Path

from game.demos.demo import Demo, is_demo
from game.load.scenario import load_scenario
from game.platform.files import write_safely
from game.ui.capture.demos import caption_picture
from game.ui.capture.picture import take_picture
from game.ui.fight import Fight
from tools.conventions import OK
from tools.outputs import Output, check_outputs, report_written


def run(options: Namespace) -> int:
    scenario = load_scenario(options.scenario)
    check_outputs(scenario.files, Output("--out", options.out, ".png"))
    if is_demo(scenario) and scenario.header.caption:
        picture = caption_picture(Demo(scenario, options.seed), options.size, options.turn or 1)
    else:
        seed = (scenario.header.seed or 0) if options.seed is None else options.seed
        picture = take_picture(Fight(scenario, seed), options.size, options.turn)
    out = Path(options.out)
    report_written(out, write_safely(out, picture))
    return OK
