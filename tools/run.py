"""`fivefold run`"""

import json
import sys
from argparse import Namespace
from pathlib import Path

from game.battle import Battle
from game.demos.captions import Step
from game.demos.demo import Demo, is_demo
from game.history.recording import save_recording
from game.history.text import log_rows
from game.lab.contenders import Contender
from game.load.scenario import load_scenario
from game.match import play
from game.mods.errors import ModError
from game.puzzles import unsolved
from game.scenario.expectations import unmet
from tools.conventions import MISMATCH, OK
from tools.outputs import Output, check_outputs, report_written

_BARS = ("hp", "sp", "mp", "lp")


def run(options: Namespace) -> int:
    scenario = load_scenario(options.scenario)
    player, enemy = Contender.named(options.player), Contender.named(options.enemy)
    check_outputs(scenario.files, Output("--record", options.record))
    battle = Battle(scenario, options.seed)
    try:
        play(battle, player.bot(battle, options.nodes), enemy.bot(battle, options.nodes))
    except ModError:
        _record(battle, options.record)
        raise
    result = battle.result()
    captions = Demo(scenario).steps_of(battle) if is_demo(scenario) else []
    try:
        _record(battle, options.record)
    finally:
        # A disk that has filled up meanwhile must not lose the result too.
        print(json.dumps(result) if options.json else _log(battle, captions))
    mistakes = [*unsolved(battle), *unmet(scenario, result)]
    for mistake in mistakes:
        print(mistake, file=sys.stderr)
    return MISMATCH if mistakes else OK


def _record(battle: Battle, file: str | None) -> None:
    if file is not None and (written := save_recording(battle, Path(file))) != Path(file):
        report_written(Path(file), written)


def _log(battle: Battle, captions: list[Step]) -> str:
    lines, rows, told = battle.lines(), [battle.scenario.title, ""], 0
    for number, step in enumerate(captions, 1):
        reached = len(lines) - len(battle.lines(step.position))
        rows += [*log_rows(lines[told:reached]), f">> {number}. {step.text}"]
        told = reached
    rows += log_rows(lines[told:])
    if battle.winner is None:
        rows.append("The scripts end here, with the fight undecided.")
    rows.append("")
    names, gauges = battle.names, battle.gauges()
    for unit, state in battle.result()["units"].items():
        if state["state"] == "waiting":
            continue
        bars = ", ".join(f"{bar.upper()} {state[bar]}" for bar in _BARS if state.get(bar) is not None)
        shown = (f"{key.replace('_', ' ').title()} {value}" for key, value in gauges.get(unit, {}).items())
        rows.append(f"{names[unit]}: {', '.join((state['state'], bars, *shown))}")
    return "\n".join(rows)
