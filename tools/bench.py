"""`fivefold bench`"""

import json
import os
import statistics
import subprocess
import sys
import time
from argparse import Namespace
from importlib.resources import as_file
from typing import Any

import assets
from game.battle import Battle
from game.scenario.formats import rule_names
from game.scenario.load import load_scenario
from game.scenario.shipped import listings
from game.ui.fight import Fight
from game.ui.frame_times import frame_times
from tools.cli import OK

SIZE = (1920, 1080)
RUNS = 5
_FRAME_LINE = (
    "  {fight}: 99th percentile {p99_ms} ms, median {median_ms}, worst {worst_ms}, of {frames} frames"
)
_LAUNCH = f"import tools.cli, tools.play; tools.play.open_window(None, {SIZE}, frames=1)"


def launch_seconds(runs: int = RUNS) -> float:
    """From starting Python until it has drawn the title and left again."""
    times = []
    for _ in range(runs):
        started = time.perf_counter()
        subprocess.run(
            [sys.executable, "-P", "-c", _LAUNCH], env={**os.environ, "SDL_VIDEODRIVER": "dummy"}, check=True
        )
        times.append(time.perf_counter() - started)
    return statistics.median(times)


def restores_per_second(turns: int = 2000, runs: int = RUNS) -> float:
    with as_file(assets.asset("benchmarks", "skirmish.toml")) as path:
        scenario = load_scenario(path)
    battle = Battle(scenario)
    start, rates = battle.snapshot(), []
    for _ in range(runs):
        started = time.perf_counter()
        for _ in range(turns):
            battle.restore(start)
            for _ in scenario.scripts:
                assert battle.pending
                battle.submit(scenario.scripts[battle.pending.unit][0])
        rates.append(turns / (time.perf_counter() - started))
    return statistics.median(rates)


def frame_work(rules: str) -> dict[str, Any]:
    """Of a rule set's shipped fight with the most units."""
    fights = (load_scenario(listing.name) for listing in listings() if listing.rules == rules)
    busiest = max(fights, key=lambda scenario: len(scenario.units))
    frames = sorted(seconds * 1000 for seconds in frame_times(Fight(busiest, seed=0), SIZE))
    return {
        "fight": busiest.name,
        "frames": len(frames),
        "median_ms": round(statistics.median(frames), 2),
        "p99_ms": round(frames[len(frames) * 99 // 100], 2),
        "worst_ms": round(frames[-1], 2),
    }


def run(options: Namespace) -> int:
    print("Measuring. This takes about a minute.", file=sys.stderr)
    launch, restores = round(launch_seconds(), 3), round(restores_per_second())
    frames = {rules: frame_work(rules) for rules in rule_names()}
    if options.json:
        print(json.dumps({"launch_seconds": launch, "restores_per_second": restores, "frame_work": frames}))
        return OK
    print(f"Launch to the title: {launch:.2f} s (mark: at most 1.5)")
    print(f"Restores with one scripted turn each: {restores} a second (mark: at least 2000)")
    print("Frame work at 1920×1080 (mark: at most 8 ms at the 99th percentile)")
    for work in frames.values():
        print(_FRAME_LINE.format(**work))
    return OK
