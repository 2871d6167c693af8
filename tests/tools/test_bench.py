"""Only that the benchmarks run and report. Their marks are for `fivefold bench` to show."""

import json
import sys
from functools import partial

import pytest

from game.lab import speed
from game.load.shelf import even_fight
from game.registry import rule_names
from game.ui.bench.memory_use import Reading
from tests.support.files import fivefold
from tools import bench
from tools.benchmarks import BENCHMARKS

SMALL = {
    "restores_per_second": {"turns": 3, "runs": 1},
    "random_turns_per_second": {"battles": 1, "runs": 1},
    "hard_decision_seconds": {"decisions": 1, "nodes": 1},
    "normal_fights_per_second": {"battles": 1},
    "slowest_hard_seconds": {"decisions": 1, "nodes": 1},
    "long_fight": {"turns": 1},
    "step_seconds": {"turns": 1},
    "seconds_for_normal_runs": {"battles": 1},
}


def test_bench_reports_every_figure(monkeypatch, capsys):
    monkeypatch.setitem(bench.MEASURES, "launch", partial(bench.launch_seconds, runs=1))
    monkeypatch.setitem(bench.MEASURES, "memory", partial(bench.memory_mb, fights=1))
    # Each rule set is measured by the same code, which needs no more than one of them.
    monkeypatch.setattr(bench, "rule_names", lambda: ["highroll"])
    for name, sizes in SMALL.items():
        monkeypatch.setattr(speed, name, partial(getattr(speed, name), **sizes))
    monkeypatch.setattr(bench, "jump_times", partial(bench.jump_times, jumps=1))
    monkeypatch.setattr(bench, "SIZE", (640, 360))
    monkeypatch.setattr(speed, "Workers", lambda _: speed.InProcess())
    monkeypatch.setattr("game.ui.bench.frame_times.MOST_TURNS", 0)
    monkeypatch.setattr(bench.screen_times, "TOURS", [[("settings", "settings")]])
    for look in ("HURRIED", "UNHURRIED"):
        monkeypatch.setattr(bench.screen_times, look, 0)
    figures = json.loads(fivefold(capsys, "bench", "--json").out)
    assert list(figures) == [each.json_key for each in BENCHMARKS.values()]
    assert set(figures["frame_work"]) == set(figures["random_turns_per_second"]) == {"highroll"}
    assert (
        sys.platform != "linux" or 20 < figures["memory_mb"]["at_fight_100"] <= figures["memory_mb"]["peak"]
    )
    assert set(figures["normal_fights_per_second"]) == {"zobo", "rows"}
    assert set(figures["hard_crowd_seconds"]) == {"highroll"}
    assert min(figures["screen_openings"]["settings"].values()) > 0
    assert figures["launch_seconds"] > 0 and figures["restores_per_second"] > 0
    assert all(0 < work["median_ms"] <= work["p99_ms"] for work in figures["frame_work"].values())


def test_one_figure_can_be_measured_alone(monkeypatch, capsys):
    monkeypatch.setattr(speed, "step_seconds", partial(speed.step_seconds, turns=1))
    assert fivefold(capsys, "bench", "--only", "scale").out.count("\n") == 1
    assert list(bench.MEASURES) == list(BENCHMARKS)


def test_memory_is_read_at_three_points_of_100_fights_over_every_rule_set(monkeypatch, tmp_path):
    played = []

    def leaking(names, size):
        played.extend(names)
        return [Reading(100 + n, 150 + n) for n in range(1, len(names) + 1)]

    monkeypatch.setattr(bench.memory_use, "readings", leaking)
    monkeypatch.setattr(bench.memory_use, "STATUS", tmp_path)
    assert bench.memory_mb() == {
        "peak": 250,
        "at_fight_20": 115.5,
        "at_fight_60": 155.5,
        "at_fight_100": 195.5,
    }
    assert set(played) >= {f"even-{rules}" for rules in rule_names()}
    monkeypatch.setattr(bench.memory_use, "STATUS", tmp_path / "absent")
    assert bench.memory_mb() is None


@pytest.mark.parametrize("rules", rule_names())
def test_a_long_fight_lasts_as_long_as_it_is_asked_to(rules):
    assert speed.long_fight(even_fight(rules), turns=2).winner == "draw"


@pytest.mark.parametrize("rules", rule_names())
def test_a_crowd_has_as_many_units_as_are_asked_for(rules):
    assert len(speed.crowd(even_fight(rules), 21).units) == 21


def test_the_large_skirmish_has_ten_times_the_units_and_the_area():
    def size(scenario):
        return len(scenario.units), len("".join(scenario.header.map.split()))

    assert size(speed.skirmish((5, 2))) == tuple(10 * n for n in size(speed.skirmish()))
