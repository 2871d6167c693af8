"""`fivefold bench`"""

import json
import os
import statistics
import subprocess
import sys
import time
from argparse import Namespace
from importlib.resources import as_file

import assets
from game.battle import Battle
from game.scenario.load import load_scenario
from game.scenario.shipped import shipped_files
from game.ui.fight import Fight
from game.ui.frame_times import frame_times
from tools.cli import OK

SIZE = (1920, 1080)
RUNS = 5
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


def run(options: Namespace) -> int:
    print("Measuring. This takes about half a minute.", file=sys.stderr)
    launch, restores = launch_seconds(), restores_per_second()
    busiest = max(map(load_scenario, shipped_files()), key=lambda scenario: len(scenario.units))
    frames = sorted(seconds * 1000 for seconds in frame_times(Fight(busiest, seed=0), SIZE))
    figures = {
        "frame_fight": busiest.name,
        "frames": len(frames),
        "frame_ms_median": round(statistics.median(frames), 2),
        "frame_ms_p99": round(frames[len(frames) * 99 // 100], 2),
        "frame_ms_worst": round(frames[-1], 2),
        "launch_seconds": round(launch, 3),
        "restores_per_second": round(restores),
    }
    table = (
        "Frame work at 1920×1080, {frames} frames of {frame_fight}\n"
        "  median                        {frame_ms_median:8.2f} ms\n"
        "  99th percentile               {frame_ms_p99:8.2f} ms   (mark: at most 8)\n"
        "  worst                         {frame_ms_worst:8.2f} ms\n"
        "Launch to the title             {launch_seconds:8.2f} s    (mark: at most 1.5)\n"
        "Restores with a scripted turn   {restores_per_second:8} /s   (mark: at least 2000)"
    )
    print(json.dumps(figures) if options.json else table.format(**figures))
    return OK
