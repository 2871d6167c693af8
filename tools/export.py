"""`fivefold export`"""

import sys
from argparse import Namespace
from pathlib import Path

from rich.progress import TaskProgressColumn

from game.battle import Battle
from game.demos.demo import Demo, is_demo
from game.errors import refuse
from game.history.opening import Opened, load_branches
from game.lab.contenders import Contender
from game.load.scenario import load_scenario
from game.match import play
from game.scenario.scenario import Scenario
from game.ui.capture.demos import export_demo
from game.ui.capture.film import export_gif
from game.ui.fight import Fight
from game.ui.screens.dropped_file import is_recording
from game.ui.screens.lab.opening import fight_in
from tools.console import progress_bar
from tools.conventions import MISMATCH, OK
from tools.outputs import Output, check_outputs, report_written


def run(options: Namespace) -> int:
    out, first, last = Path(options.out), options.first, options.last
    if first and last and first > last:
        raise refuse("--from", f"the stretch starts at turn {first}, after its end at turn {last}")
    source = _opened(options) if is_recording(Path(options.scenario)) else load_scenario(options.scenario)
    sides = [Contender.named(name or "normal") for name in (options.player, options.enemy)]
    inputs = [Path(options.scenario)] if isinstance(source, Opened) else source.files
    check_outputs(inputs, Output("--out", options.out, ".gif"))
    with progress_bar(TaskProgressColumn()) as progress:
        task = progress.add_task("Playing", total=100)

        def report(share: float) -> None:
            if (percent := int(share * 100)) > progress.tasks[0].completed:
                progress.update(task, completed=percent, description="Filming", refresh=True)

        film = out, first, last, options.size, report
        if isinstance(source, Opened):
            written = export_gif(fight_in(source), *film, source.tree)
        elif is_demo(source) and source.header.caption:
            written = export_demo(Demo(source, options.seed), *film)
        else:
            written = export_gif(_played(source, options.seed, *sides), *film)
    if written != out:
        report_written(out, written)
    print(f"{written}: {written.stat().st_size / 1_000_000:.1f} MB")
    if isinstance(source, Opened) and source.problem:
        print(f"{options.scenario}: {source.problem}", file=sys.stderr)
        return MISMATCH
    return OK


def _opened(options: Namespace) -> Opened:
    for flag in ("seed", "player", "enemy"):
        if getattr(options, flag) is not None:
            raise refuse(options.scenario, f"a recording has its own dice and orders; leave out --{flag}")
    return load_branches(options.scenario)


def _played(scenario: Scenario, seed: int | None, player: Contender, enemy: Contender) -> Fight:
    """The very fight that `fivefold run` would play."""
    with Battle(scenario, seed) as battle:
        play(battle, player.bot(battle), enemy.bot(battle))
        return Fight(scenario, battle.seed, recorded=tuple(battle.answers))
