"""Only that the benchmarks run and report. Their marks are for `fivefold bench` to show."""

import json
from functools import partial

from game.lab import speed
from game.scenario.formats import rule_names
from tests.files import fivefold
from tools import bench, cli

SMALL = {
    "restores_per_second": {"turns": 3, "runs": 1},
    "random_turns_per_second": {"battles": 1, "runs": 1},
    "hard_decision_seconds": {"decisions": 1, "nodes": 1},
    "long_fight": {"turns": 1},
    "step_seconds": {"turns": 1},
    "seconds_for_normal_runs": {"battles": 1},
}


def test_bench_reports_every_figure(monkeypatch, capsys):
    monkeypatch.setattr(bench, "launch_seconds", partial(bench.launch_seconds, runs=1))
    for name, sizes in SMALL.items():
        monkeypatch.setattr(speed, name, partial(getattr(speed, name), **sizes))
    monkeypatch.setattr(bench, "jump_times", partial(bench.jump_times, jumps=1))
    monkeypatch.setattr(bench, "SIZE", (640, 360))
    monkeypatch.setattr(speed, "Workers", lambda _: speed.InProcess())
    monkeypatch.setattr("game.ui.frame_times.MOST_TURNS", 0)
    figures = json.loads(fivefold(capsys, "bench", "--json").out)
    assert list(figures) == [key for key, *_ in bench.FIGURES.values()]
    assert figures["frame_work"]["zobo"]["fight"] == "long-stacks"
    assert set(figures["frame_work"]) == set(figures["random_turns_per_second"]) == set(rule_names())
    assert figures["launch_seconds"] > 0 and figures["restores_per_second"] > 0
    assert all(0 < work["median_ms"] <= work["p99_ms"] for work in figures["frame_work"].values())


def test_one_figure_can_be_measured_alone(monkeypatch, capsys):
    monkeypatch.setattr(speed, "step_seconds", partial(speed.step_seconds, turns=1))
    assert fivefold(capsys, "bench", "--only", "scale").out.count("\n") == 1
    assert tuple(bench.FIGURES) == cli.BENCHMARKS


def test_the_large_skirmish_has_ten_times_the_units_and_the_area():
    def size(scenario):
        return len(scenario.units), len("".join(scenario.header.map.split()))

    assert size(speed.skirmish((5, 2))) == tuple(10 * n for n in size(speed.skirmish()))
