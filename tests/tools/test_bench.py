"""Only that the benchmarks run and report. Their marks are for `fivefold bench` to show."""

import json
from functools import partial

from tools import bench
from tools.cli import main


def test_bench_reports_every_figure(monkeypatch, capsys):
    monkeypatch.setattr(bench, "launch_seconds", partial(bench.launch_seconds, runs=1))
    monkeypatch.setattr(bench, "restores_per_second", partial(bench.restores_per_second, turns=3, runs=1))
    monkeypatch.setattr("game.ui.frame_times.MOST_TURNS", 0)
    assert main(["bench", "--json"]) == 0
    figures = json.loads(capsys.readouterr().out)
    assert figures["frame_work"]["zobo"]["fight"] == "long-stacks"
    assert set(figures["frame_work"]) == {"rows", "zobo"}
    assert figures["launch_seconds"] > 0 and figures["restores_per_second"] > 0
    assert all(0 < work["median_ms"] <= work["p99_ms"] for work in figures["frame_work"].values())
