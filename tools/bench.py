"""`fivefold bench`"""

import json
import os
import statistics
import subprocess
import sys
import time
from argparse import Namespace
from collections.abc import Callable, Iterator
from itertools import chain, cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from game.lab import speed
from game.load.scenario import load_scenario
from game.load.shelf import even_fight
from game.load.shipped import listings
from game.registry import rule_names
from game.scenario.scenario import Scenario
from game.ui.bench import memory_use, screen_times
from game.ui.bench.frame_times import frame_times, jump_times, with_picture
from game.ui.fight import Fight
from tools.benchmarks import BENCHMARKS
from tools.conventions import OK

SIZE = (1920, 1080)
# A grid fight with terrain, a body of several parts, and phases.
RICH = "the-colossus"
_LAUNCH = f"import tools.cli, tools.play; tools.play.open_window(None, {SIZE}, frames=1)"


def _for_each_rule_set(measure: Callable[[str], Any]) -> Callable[[], dict[str, Any]]:
    return lambda: {rules: measure(rules) for rules in rule_names()}


def _fights(rules: str) -> list[str]:
    return [each.name for each in listings() if (each.rules, each.kind) == (rules, "fight")]


def launch_seconds(runs: int = speed.RUNS) -> float:
    """From starting Python until it has drawn the title and left again."""
    times = []
    for _ in range(runs):
        started = time.perf_counter()
        subprocess.run(
            [sys.executable, "-P", "-c", _LAUNCH], env={**os.environ, "SDL_VIDEODRIVER": "dummy"}, check=True
        )
        times.append(time.perf_counter() - started)
    return round(statistics.median(times), 3)


def restores_per_second() -> int:
    return round(speed.restores_per_second())


@_for_each_rule_set
def random_turns_per_second(rules: str) -> int:
    return round(speed.random_turns_per_second(even_fight(rules)))


def step_cost_at_ten_times() -> float:
    return round(speed.step_seconds((5, 2)) / speed.step_seconds((1, 1)), 1)


@_for_each_rule_set
def seconds_for_500_normal(rules: str) -> float:
    return round(speed.seconds_for_normal_runs(even_fight(rules)), 1)


@_for_each_rule_set
def hard_p95_seconds(rules: str) -> float:
    times = speed.hard_decision_seconds(even_fight(rules))
    return round(times[len(times) * 95 // 100], 2)


def normal_fights_per_second() -> dict[str, float]:
    return {rules: round(speed.normal_fights_per_second(even_fight(rules)), 1) for rules in ("zobo", "rows")}


@_for_each_rule_set
def hard_crowd_seconds(rules: str) -> float:
    crowd = speed.crowd(even_fight(rules), 200 if rules == "zobo" else 80)
    return round(speed.slowest_hard_seconds(crowd), 2)


@_for_each_rule_set
def worst_jump_ms(rules: str) -> float:
    return round(max(jump_times(speed.long_fight(even_fight(rules)), SIZE)) * 1000, 1)


def frame_work() -> dict[str, dict[str, Any]]:
    """Of each rule set's shipped fight with the most units, and on the grid of two more."""
    with TemporaryDirectory() as folder:
        fights = {
            rules: max(map(load_scenario, _fights(rules)), key=lambda scenario: len(scenario.units))
            for rules in rule_names()
        }
        if "zobo" in fights:
            fights["zobo_rich"] = load_scenario(RICH)
            fights["zobo_picture"] = with_picture(fights["zobo"].name, Path(folder))
        return {name: _frame_work(scenario) for name, scenario in fights.items()}


def _frame_work(scenario: Scenario) -> dict[str, Any]:
    frames = sorted(seconds * 1000 for seconds in frame_times(Fight(scenario, seed=0, kept=False), SIZE))
    return {
        "fight": scenario.name,
        "frames": len(frames),
        "median_ms": round(statistics.median(frames), 2),
        "p99_ms": round(frames[len(frames) * 99 // 100], 2),
        "worst_ms": round(frames[-1], 2),
    }


def screen_openings() -> dict[str, dict[str, int]]:
    """Each tour is taken twice: at once, and after the title has been read."""
    found: dict[str, dict[str, int]] = {}
    for tour in screen_times.TOURS:
        for key, look in (("hurried_ms", screen_times.HURRIED), ("whole_ms", screen_times.UNHURRIED)):
            for name, opening in screen_times.openings(tour, SIZE, look).items():
                figures = found.setdefault(name, {"worst_ms": 0})
                figures["worst_ms"] = max(figures["worst_ms"], round(opening.worst_frame * 1000))
                figures[key] = round(opening.until_whole * 1000)
    return found


def memory_mb(fights: int = 100) -> dict[str, float] | None:
    """The rule sets take turns, each going round its shipped fights. None where Linux's /proc is missing."""
    if not memory_use.STATUS.exists():
        return None
    rounds = zip(*(cycle(_fights(rules)) for rules in rule_names()), strict=False)
    readings = memory_use.readings(list(islice(chain.from_iterable(rounds), fights)), SIZE)
    # Each level is of the last tenth of the fights up to it, since one fight needs more than another.
    figures = {"peak": readings[-1].peak}
    for percent in (20, 60, 100):
        latest = readings[: max(1, fights * percent // 100)][-max(1, fights // 10) :]
        figures[f"at_fight_{percent}"] = statistics.fmean(each.now for each in latest)
    return {name: round(value, 1) for name, value in figures.items()}


MEASURES: dict[str, Callable[[], Any]] = {
    "launch": launch_seconds,
    "restores": restores_per_second,
    "random": random_turns_per_second,
    "scale": step_cost_at_ten_times,
    "normal": seconds_for_500_normal,
    "fights": normal_fights_per_second,
    "hard": hard_p95_seconds,
    "crowd": hard_crowd_seconds,
    "jumps": worst_jump_ms,
    "frames": frame_work,
    "screens": screen_openings,
    "memory": memory_mb,
}
_FRAMES = "{p99_ms} ms in {fight}; median {median_ms}, worst {worst_ms}, of {frames} frames"
_OPENING = "worst frame {worst_ms} ms; whole after {whole_ms}, or {hurried_ms} straight after launch"


def _lines(heading: str, figure: Any) -> Iterator[str]:
    if not isinstance(figure, dict):
        yield f"{heading}: {'not measured on this system' if figure is None else figure}"
        return
    yield heading
    for name, value in figure.items():
        if isinstance(value, dict):
            value = (_OPENING if "whole_ms" in value else _FRAMES).format(**value)
        yield f"  {name.replace('_', ' ')}: {value}"


def run(options: Namespace) -> int:
    if not options.only:
        print("Measuring. This takes about seven minutes; --only picks one figure.", file=sys.stderr)
    figures = {}
    for name, (key, heading, mark) in BENCHMARKS.items():
        if name in (options.only or BENCHMARKS):
            figures[key] = MEASURES[name]()
            if not options.json:
                print("\n".join(_lines(f"{heading} (mark: {mark})", figures[key])), flush=True)
    if options.json:
        print(json.dumps(figures))
    return OK
