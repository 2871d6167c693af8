"""`fivefold sim`"""

import json
import sys
from argparse import Namespace
from dataclasses import replace

from rich.progress import MofNCompleteColumn

from game.errors import refuse
from game.lab.batches import Players, values_text
from game.lab.contenders import Contender
from game.lab.reports.spreadsheet import csv_text
from game.lab.reports.summary import summary, trials_of
from game.lab.simulation import MatchupRun, Simulation
from game.lab.skill import HARD_BATTLES, SKILLS, with_skill
from game.lab.sweeps import Sweep
from game.lab.tuning import Tuning
from game.load.scenario import load_scenario
from game.platform.executor import Executor, InProcess, Workers, cores
from tools import sim_files
from tools.console import progress_bar
from tools.conventions import INTERRUPTED, OK, STANDARD_OUTPUT
from tools.sim_tables import print_summary

POLL_SECONDS = 0.1


def run(options: Namespace) -> int:
    _check_flags(options)
    scenario = load_scenario(options.scenario)
    sides = Contender.named(options.player), Contender.named(options.enemy)
    players = Players(*sides, options.nodes, options.both_sides)
    sweep = Sweep(scenario, players, options.vary)
    tuning = None if options.tune is None else Tuning(sweep, options.tune, options.target)
    matchups = [] if tuning else sweep.matchups()
    sim_files.check(options, scenario.files)
    if scenario.is_puzzle:
        print("The AI plays the heroes here: the puzzle's solution is left out.", file=sys.stderr)
    elif scenario.scripts:
        print(
            "The AI plays every unit here: the file's scripts and forced rolls are left out.", file=sys.stderr
        )
    first = (scenario.header.seed or 0) if options.seed is None else options.seed
    executor = _executor(
        options, players, options.battles * max(1, len(matchups)) * (len(SKILLS) if options.skill else 1)
    )
    simulation, status = Simulation(matchups, range(first, first + options.battles), executor), OK
    hard_battles = options.hard_battles or HARD_BATTLES
    skills = (
        [_add_skills(simulation, t, hard_battles) for t in list(simulation.trials)] if options.skill else []
    )
    try:
        with simulation:
            _play(simulation, tuning)
    except KeyboardInterrupt:
        status = INTERRUPTED
        print("Interrupted. These are the fights played so far.", file=sys.stderr)
    data = summary(scenario, players, simulation, tuning, skills)
    try:
        if options.json:
            print(json.dumps(data))
        elif options.csv == STANDARD_OUTPUT:
            print(csv_text(data), end="")
        else:
            print_summary(data)
    finally:
        # Even after a second Ctrl-C.
        if data["battles"]:
            sim_files.write(options, data, trials_of(simulation, players, tuning))
    return status


def _add_skills(simulation: Simulation, trial: MatchupRun, hard_battles: int) -> dict[str, MatchupRun]:
    """The level that `--player` names is not played twice."""
    matchup, trials = trial.matchup, {}
    for level in SKILLS:
        other = replace(matchup, players=with_skill(matchup.players, level))
        most = hard_battles if level == "hard" else None
        trials[level] = trial if other == matchup else simulation.add(other, most)
    return trials


def _check_flags(options: Namespace) -> None:
    if options.skill and options.both_sides:
        raise refuse("--skill", "it changes only the heroes' AI, so leave --both-sides out")
    if options.skill and options.tune is not None:
        raise refuse("--skill", "tune first, and then give the value that was found as --vary FIELD=VALUE")
    if options.hard_battles is not None:
        if not options.skill:
            raise refuse("--hard-battles", "it goes with --skill; --battles sets the number of other fights")
        if options.player == "hard":
            raise refuse("--hard-battles", "with --player hard, --battles says how many fights hard plays")
        if options.hard_battles > options.battles:
            raise refuse(
                "--hard-battles", f"hard plays the others' seeds, so raise --battles ({options.battles}) too"
            )
    if options.tune is not None and options.target is None:
        raise refuse("--tune", "say which win rate to look for, as in --target 0.6")
    if options.target is not None and options.tune is None:
        raise refuse("--target", "say which field to change, as in --tune sexton.hp")
    if options.tune is not None and options.both_sides:
        raise refuse("--tune", "it aims at one side's win rate, so leave --both-sides out")
    if options.json and options.csv == STANDARD_OUTPUT:
        raise refuse("--csv", "--json has the standard output; name a file, as in --csv out.csv")
    if options.cluster is not None and options.workers is not None:
        raise refuse("--workers", "a cluster has its own workers; leave one of the two flags out")


def _executor(options: Namespace, players: Players, seeds: int) -> Executor:
    if options.cluster is not None:
        from game.lab.cluster import Cluster

        return Cluster(options.cluster)
    size = min(options.workers or cores(), seeds)
    # A designer's bot could take its process down with it.
    return Workers(size) if size > 1 or players.player.is_custom or players.enemy.is_custom else InProcess()


def _play(simulation: Simulation, tuning: Tuning | None) -> None:
    with progress_bar(MofNCompleteColumn()) as progress:
        task = progress.add_task("Playing")
        while not simulation.finished or (tuning and tuning.extend(simulation)):
            simulation.poll(POLL_SECONDS)
            (played, total), latest = simulation.progress, simulation.trials[-1]
            label = values_text(latest.matchup.values) if tuning else "Playing"
            if latest.played and (tuning or len(simulation.trials) == 1):
                label += f": {latest.win_rate:.0%} wins"
            progress.update(task, completed=played, total=total, description=label, refresh=True)
