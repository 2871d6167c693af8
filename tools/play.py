"""`fivefold` and `fivefold play`"""

import math
import os
import sys
from argparse import Namespace
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from game.errors import refuse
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


def _present(source: str, seed: int | None) -> int:
    """A talk or a demo. One that does not play is refused before a window opens."""
    from game.demos.talk import is_talk, talk_of
    from game.ui.load_asking import load_asking
    from game.ui.screens.demos.player import ready_talk
    from game.ui.screens.demos.scene import PlayerScene
    from game.ui.screens.picker.own_fights import remember
    from game.ui.slides.opening import open_presentable

    file = Path(source).absolute() if os.path.isfile(source) else None  # noqa: PTH113 (never raises)
    if presenting := is_talk(source):
        talk = load_asking(lambda: ready_talk(source))
    else:
        demo = load_asking(lambda: open_presentable(source, seed))
        demo.steps(demo.defaults)
        talk = talk_of(demo.title, [file or source])
    if file:
        remember(file)
    return open_on(lambda app: app.show(PlayerScene(app, talk, 0, presenting, seed)))


def run(options: Namespace) -> int:
    if options.scenario is None:
        return open_window(None)
    from game.demos.demo import is_demo
    from game.demos.talk import is_talk
    from game.load.finding import is_between
    from game.load.scenario import load_scenario
    from game.ui.fight import HUMAN, Fight, has_desk
    from game.ui.load_asking import load_asking
    from game.ui.screens.picker.own_fights import remember

    # Any of these asks for a demo's fight instead.
    has_other_sides = (options.player, options.enemy) != ("human", "normal")
    as_a_fight = options.setup or options.lab or options.desk or options.table or has_other_sides
    if is_talk(options.scenario) or is_between(options.scenario):
        if as_a_fight:
            problem = (
                "this is not a fight, so it takes no --lab, --setup, --table, --player, --enemy or --desk"
            )
            raise refuse(options.scenario, problem)
        return _present(options.scenario, options.seed)
    scenario = load_asking(lambda: load_scenario(options.scenario))
    if is_demo(scenario) and not as_a_fight:
        return _present(options.scenario, options.seed)
    for file in scenario.files[:1]:
        remember(file)
    fight = Fight(
        scenario,
        options.seed,
        options.enemy,
        options.player,
        typed_dice=options.table,
        nodes=options.nodes,
        in_lab=options.lab,
    )
    if options.desk and not has_desk(scenario):
        raise refuse(options.scenario, "the desk runs Season Zobo's fights, and no puzzles")
    if options.desk:
        fight = replace(fight, player=HUMAN, enemy=HUMAN, at_desk=True)
    return open_window(fight, setup=options.setup)
