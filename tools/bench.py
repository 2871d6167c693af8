"""`fivefold bench`"""

import json
import os
import statistics
import subprocess
import sys
import time
from argparse import Namespace
from collections.abc import Callable, Iterator
from typing import Any

from game.lab import speed
from game.scenario.formats import rule_names
from game.scenario.load import load_scenario
from game.scenario.shelf import even_fight
from game.scenario.shipped import listings
from game.ui.fight import Fight
from game.ui.frame_times import frame_times, jump_times
from tools.cli import OK

SIZE = (1920, 1080)
_LAUNCH = f"import tools.cli, tools.play; tools.play.open_window(None, {SIZE}, frames=1)"


def launch_seconds(runs: int = speed.RUNS) -> float:
    """From starting Python until it has drawn the title and left again."""
    times = []
    for _ in range(runs):
        started = time.perf_counter()
        subprocess.run(
            [sys.executable, "-P", "-c", _LAUNCH], env={**os.environ, "SDL_VIDEODRIVER": "dummy"}, check=True
        )
        times.append(time.perf_counter() - started)
    return statistics.median(times)


def frame_work(rules: str) -> dict[str, Any]:
    """Of a rule set's shipped fight with the most units."""
    fights = (load_scenario(each.name) for each in listings() if (each.rules, each.kind) == (rules, "fight"))
    busiest = max(fights, key=lambda scenario: len(scenario.units))
    frames = sorted(seconds * 1000 for seconds in frame_times(Fight(busiest, seed=0, kept=False), SIZE))
    return {
        "fight": busiest.name,
        "frames": len(frames),
        "median_ms": round(statistics.median(frames), 2),
        "p99_ms": round(frames[len(frames) * 99 // 100], 2),
        "worst_ms": round(frames[-1], 2),
    }


def hard_p95(rules: str) -> float:
    times = speed.hard_decision_seconds(even_fight(rules))
    return round(times[len(times) * 95 // 100], 2)


def worst_jump_ms(rules: str) -> float:
    return round(max(jump_times(speed.long_fight(even_fight(rules)), SIZE)) * 1000, 1)


def _each(measure: Callable[[str], Any]) -> Callable[[], dict[str, Any]]:
    return lambda: {rules: measure(rules) for rules in rule_names()}


# By the name that `--only` takes: the key in JSON, the heading with its mark, and how to measure it.
FIGURES: dict[str, tuple[str, str, Callable[[], Any]]] = {
    "launch": (
        "launch_seconds",
        "Seconds from launch to the title (mark: at most 1.5)",
        lambda: round(launch_seconds(), 3),
    ),
    "restores": (
        "restores_per_second",
        "Restores a second, with one scripted turn each (mark: at least 2000)",
        lambda: round(speed.restores_per_second()),
    ),
    "random": (
        "random_turns_per_second",
        "Random unit-turns a second in each even fight (mark: at least 4000)",
        _each(lambda rules: round(speed.random_turns_per_second(even_fight(rules)))),
    ),
    "scale": (
        "step_cost_at_ten_times",
        "The cost of a grid step with ten times the units and area (mark: at most 15 times)",
        lambda: round(speed.step_seconds((5, 2)) / speed.step_seconds((1, 1)), 1),
    ),
    "normal": (
        "seconds_for_500_normal",
        "Seconds for 500 runs of each even fight, normal against normal, on two workers (mark: at most 60)",
        _each(lambda rules: round(speed.seconds_for_normal_runs(even_fight(rules)), 1)),
    ),
    "hard": (
        "hard_p95_seconds",
        "Seconds for a hard decision, at the 95th percentile (mark: at most 1.5)",
        _each(hard_p95),
    ),
    "jumps": (
        "worst_jump_ms",
        "Milliseconds for the slowest of 80 jumps in a 100-turn fight, drawn at 1920×1080 (mark: under 50)",
        _each(worst_jump_ms),
    ),
    "frames": (
        "frame_work",
        "Frame work at 1920×1080 (mark: at most 8 ms at the 99th percentile)",
        _each(frame_work),
    ),
}
_FRAMES = "{p99_ms} ms in {fight}; median {median_ms}, worst {worst_ms}, of {frames} frames"


def _lines(heading: str, figure: Any) -> Iterator[str]:
    if not isinstance(figure, dict):
        yield f"{heading}: {figure}"
        return
    yield heading
    for rules, value in figure.items():
        yield f"  {rules}: {_FRAMES.format(**value) if isinstance(value, dict) else value}"


def run(options: Namespace) -> int:
    if not options.only:
        print("Measuring. This takes about six minutes; --only picks one figure.", file=sys.stderr)
    figures = {}
    for name, (key, heading, measure) in FIGURES.items():
        if name in (options.only or FIGURES):
            figures[key] = measure()
            if not options.json:
                print("\n".join(_lines(heading, figures[key])), flush=True)
    if options.json:
        print(json.dumps(figures))
    return OK
