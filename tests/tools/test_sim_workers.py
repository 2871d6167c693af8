"""`fivefold sim` over several processes."""

import json
import multiprocessing
import os
import re
import signal
import subprocess
import sys
import time

import pytest

from game.platform.executor import InProcess
from tests.support.files import ROOT, fivefold, save

SWEEP = ("even-zobo", "--battles", 2, "--player", "random", "--enemy", "random", "--json")
SWEEP += ("--vary", "hound.hp=10,40", "--vary", "max_rounds=1")
BOTS = """
import os, pathlib

def idle(view):
    return ""

def broken(view):
    raise KeyError("oops")

def fatal(view):
    os._exit(7)

class Tireless:
    fights = 0

    def __init__(self):
        Tireless.fights += 1
        if Tireless.fights == 3:
            pathlib.Path(f"{os.getpid()}.pid").touch()

    __call__ = staticmethod(idle)
"""


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    save(tmp_path, BOTS, "bots.py")


def untimed(capsys, *arguments):
    ran = fivefold(capsys, "sim", *arguments)
    assert ran.status == 0, ran.err
    return {key: value for key, value in json.loads(ran.out).items() if "seconds" not in key}


def test_the_result_is_the_same_for_any_number_of_workers(capsys):
    assert untimed(capsys, *SWEEP, "--workers", 2) == untimed(capsys, *SWEEP, "--workers", 1)
    assert not multiprocessing.active_children()


def test_from_both_sides_the_first_ai_scores_its_wins_on_either(capsys, monkeypatch):
    monkeypatch.setattr("tools.sim.Workers", lambda size: InProcess())
    arguments = ("even-highroll", "--battles", 2, "--enemy", "bots:idle", "--both-sides", "--workers", 1)
    data = untimed(capsys, *arguments, "--json")
    assert (data["wins"]["player"], data["wins"]["enemy"], data["score"]["rate"]) == (2, 2, 1)


def test_a_dead_worker_is_told_with_what_it_was_playing(capsys):
    arguments = ("--seed", 12, "--battles", 1, "--vary", "oro.hp=50", "--player", "bots:fatal")
    message = "a worker died: it exited with status 7 while playing seed 12 with oro.hp=50"
    ran = fivefold(capsys, "sim", "even-highroll", *arguments)
    assert (ran.status, ran.out) == (2, "") and message in ran.err
    assert not multiprocessing.active_children()


# As it runs once it is set up. Without `execv`, it goes the way that it does on Windows.
START = """
import os, sys
from tools import start
start.PYTHON, start._install = sys.executable, lambda extra: None
{}
sys.exit(start.main())
"""


@pytest.mark.parametrize("change", ["", "os.execv = lambda *_: None"])
@pytest.mark.skipif(os.name != "posix", reason="it signals a process group, as a terminal does")
def test_ctrl_c_through_start_py_saves_what_there_is_and_leaves_no_worker(tmp_path, change):
    command = [sys.executable, "-c", START.format(change), "sim", "even-highroll", "--battles", "1000000"]
    command += ["--json", "--report", "so-far.html"]
    command += ["--player", "bots:Tireless", "--enemy", "random", "--workers", "1", "--csv", "so-far.csv"]
    with subprocess.Popen(
        command, env={**os.environ, "PYTHONPATH": str(ROOT)}, stdout=subprocess.PIPE, stderr=subprocess.PIPE,
        text=True, start_new_session=True, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:  # fmt: skip
        try:
            while not (marks := list(tmp_path.glob("*.pid"))):
                assert process.poll() is None
                time.sleep(0.02)
            os.killpg(process.pid, signal.SIGINT)
            out, err = process.communicate(timeout=60)
        finally:
            process.kill()
    data = json.loads(out)
    assert (process.returncode, data["finished"]) == (130, False) and "Traceback" not in err
    assert data["battles"] == sum(data["wins"].values()) > 0 and (tmp_path / "so-far.csv").exists()
    assert (tmp_path / "so-far.html").exists()
    with pytest.raises(ProcessLookupError):
        os.kill(int(marks[0].stem), 0)


def test_a_cluster_with_threads_gives_the_same_result_and_one_that_cannot_play_says_why(capsys, monkeypatch):
    from distributed import LocalCluster

    with LocalCluster(
        n_workers=2, threads_per_worker=2, processes=False, protocol="tcp://", host="127.0.0.1",
        dashboard_address=None, scheduler_kwargs={"dashboard_address": "127.0.0.1:0"}, local_directory=".",
    ) as cluster:  # fmt: skip
        address = ("--cluster", cluster.scheduler_address)
        assert untimed(capsys, *SWEEP, *address) == untimed(capsys, *SWEEP, "--workers", 1)
        failure = fivefold(capsys, "sim", *SWEEP, "--player", "bots:broken", *address).err
        assert re.match(r"bots.py:8: seed \d, .*KeyError: 'oops' \(with hound.hp=", failure)
        assert "its own workers" in fivefold(capsys, "sim", *SWEEP, "--workers", 2, *address).err
        cluster.scale(0)
        while cluster.scheduler.workers:
            time.sleep(0.02)
        monkeypatch.setattr("game.lab.cluster.WORKER_SECONDS", 0)
        assert "the cluster has no workers" in fivefold(capsys, "sim", *SWEEP, *address).err
    monkeypatch.setattr("game.lab.cluster.CONNECT_SECONDS", 0.1)
    assert "no dask scheduler answers" in fivefold(capsys, "sim", *SWEEP, *address).err
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "pip install distributed" in fivefold(capsys, "sim", *SWEEP, *address).err
