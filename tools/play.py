"""`fivefold` and `fivefold play`"""

import math
import sys
from argparse import Namespace
from collections.abc import Callable
from typing import TYPE_CHECKING

from game.platform.shell import fivefold_command
from game.ui.app import App
from game.ui.launch import launch
from game.ui.window.display import NoDisplay
from tools.conventions import BAD_INPUT, OK

if TYPE_CHECKING:
    from game.ui.fight import Fight

FAILED = 1
_WITHOUT_A_DISPLAY = {
    "The shipped fights": "list",
    "Play one, and print its log": "run even-zobo",
    "A picture of the battle screen": "shot even-zobo --out F.png",
    "Find a file's mistakes": "check FILE",
    "Verify a recording": "replay FILE --json",
    "Measure the game's speed": "bench",
}


def open_on(
    first: Callable[[App], object], size: tuple[int, int] | None = None, frames: float = math.inf
) -> int:
    """`first` shows the first scene."""
    try:
        return OK if launch(first, size, frames) else FAILED
    except NoDisplay as problem:
        lines = [f"Fivefold has no display to open its window on ({problem}).", "These commands need none:"]
        lines += [f"  {what:32}{fivefold_command(*how.split())}" for what, how in _WITHOUT_A_DISPLAY.items()]
        print("\n".join(lines), file=sys.stderr)
        return BAD_INPUT


def open_window(
    fight: "Fight | None", size: tuple[int, int] | None = None, frames: float = math.inf, setup: bool = False
) -> int:
    if fight is None:
        return open_on(lambda app: app.router.title(), size, frames)
    return open_on(lambda app: app.router.setup(fight) if setup else app.router.fight(fight), size, frames)


def run(options: Namespace) -> int:
    if options.scenario is None:
        return open_window(None)
    from game.demos.demo import Demo, is_demo
    from game.load.scenario import load_scenario
    from game.ui.fight import Fight
    from game.ui.load_asking import load_asking
    from game.ui.screens.demos.player import Player
    from game.ui.screens.picker.own_fights import remember

    scenario = load_asking(lambda: load_scenario(options.scenario))
    for file in scenario.files[:1]:
        remember(file)
    # Any of these asks for the demo's fight instead.
    has_other_sides = (options.player, options.enemy) != ("human", "normal")
    as_a_fight = options.setup or options.lab or options.table or has_other_sides
    if is_demo(scenario) and not as_a_fight:
        demo = Demo(scenario, options.seed)
        # A demo that does not play is refused before a window opens.
        demo.take()
        return open_on(lambda app: Player(app, [demo]))
    fight = Fight(
        scenario,
        options.seed,
        options.enemy,
        options.player,
        typed_dice=options.table,
        nodes=options.nodes,
        in_lab=options.lab,
    )
    return open_window(fight, setup=options.setup)
