"""`fivefold export`"""

import sys
from argparse import Namespace
from pathlib import Path

from rich.progress import TaskProgressColumn

from game.battle import Battle
from game.demos.demo import Demo, is_demo
from game.history.salvage import Opened, open_tape
from game.lab.contenders import Contender
from game.match import play
from game.scenario.load import load_scenario
from game.scenario.mistakes import refuse
from game.scenario.scenario import Scenario
from game.ui.demos.pictures import export_demo
from game.ui.dropping import is_recording
from game.ui.fight import Fight
from game.ui.film import check_destination, export_gif
from game.ui.lab.opening import fight_in
from tools.cli import MISMATCH, OK
from tools.progress import progress_bar


def run(options: Namespace) -> int:
    out = Path(options.out)
    check_destination(out, options.first, options.last)
    with progress_bar(TaskProgressColumn()) as progress:
        task = progress.add_task("Playing", total=100)

        def report(share: float) -> None:
            if (percent := int(share * 100)) > progress.tasks[0].completed:
                progress.update(task, completed=percent, description="Filming", refresh=True)

        film = out, options.first, options.last, options.size, report
        if opened := _opened(options) if is_recording(Path(options.scenario)) else None:
            size = export_gif(fight_in(opened), *film, opened.tape)
        elif is_demo(scenario := load_scenario(options.scenario)) and scenario.header.caption:
            size = export_demo(Demo(scenario, options.seed), *film)
        else:
            size = export_gif(_played(scenario, options), *film)
    print(f"{out}: {size / 1_000_000:.1f} MB")
    if problem := opened and opened.problem:
        print(f"{options.scenario}: {problem}", file=sys.stderr)
    return MISMATCH if problem else OK


def _opened(options: Namespace) -> Opened:
    for flag in ("seed", "player", "enemy"):
        if getattr(options, flag) is not None:
            raise refuse(options.scenario, f"a recording has its own dice and orders; leave out --{flag}")
    return open_tape(options.scenario)


def _played(scenario: Scenario, options: Namespace) -> Fight:
    """The very fight that `fivefold run` would play."""
    player, enemy = (Contender.named(name or "normal") for name in (options.player, options.enemy))
    with Battle(scenario, options.seed) as battle:
        play(battle, player.bot(battle), enemy.bot(battle))
        return Fight(scenario, battle.seed, recorded=tuple(battle.answers))
