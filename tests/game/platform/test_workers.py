"""A worker ends with its parent, whatever it is doing, and never in the middle of a file."""

import multiprocessing
import os
import signal
import subprocess
import sys
from multiprocessing.connection import wait

import pytest

from game.platform.workers import readable
from tests.support.files import ROOT

PARENT = """
import os, pathlib, sys, time
from game.platform.executor import Workers, report_progress
from game.platform.workers import uninterrupted

def searching():
    report_progress(0.5)
    for _ in range(10**10):
        pass

def writing():
    with uninterrupted(), open("film", "w") as film:
        report_progress(0.5)
        time.sleep(0.15)
        film.write("whole")
    time.sleep(100)

if __name__ == "__main__":
    (scratch := pathlib.Path("scratch")).touch()
    executor = Workers(1, scratch=scratch)
    job = executor.submit(globals()[sys.argv[1]], "working")
    (worker,) = executor.workers.values()
    while not job.progress:
        executor.poll(1)
    print(worker.process.pid, flush=True)
    exec(sys.argv[2])
"""
ENDINGS = {
    "returns": ("", 0),
    "crashes": ("1 / 0", 1),
    "is killed": ("os.kill(os.getpid(), 9)", -9),
    "dismisses it": ("executor.close(kill=False); worker.process.join()", 0),
}


@pytest.mark.skipif(os.name != "posix", reason="it sends signals")
@pytest.mark.parametrize(
    ("work", "ending"),
    [("searching", "is killed"), ("searching", "crashes"), *(("writing", ending) for ending in ENDINGS)],
)
def test_a_busy_worker_ends_with_its_parent_and_finishes_only_its_file(tmp_path, work, ending):
    (tmp_path / "parent.py").write_text(PARENT)
    code, status = ENDINGS[ending]
    with subprocess.Popen(
        [sys.executable, "parent.py", work, code], env={**os.environ, "PYTHONPATH": str(ROOT)},
        cwd=tmp_path, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True,
    ) as parent:  # fmt: skip
        worker = int(parent.stdout.readline())
        try:
            # The worker shares these pipes, so they close only when it has gone too.
            errors = parent.communicate(timeout=30)[1]
        except subprocess.TimeoutExpired:
            os.kill(worker, signal.SIGKILL)
            raise
    assert (parent.returncode, errors.count("Traceback")) == (status, ending == "crashes")
    assert ending != "is killed" or not (tmp_path / "scratch").exists()
    assert work == "searching" or (tmp_path / "film").read_text() == "whole"


def test_more_workers_are_awaited_than_windows_can_wait_on_at_once(monkeypatch):
    def limited(pipes, timeout):
        if len(pipes) > 63:
            raise ValueError("need at most 63 handles")
        return wait(pipes, timeout)

    monkeypatch.setattr("game.platform.workers.wait", limited)
    ours, theirs = zip(*(multiprocessing.Pipe() for _ in range(130)), strict=True)
    assert readable(ours, 0) == []
    for number in (0, 64, 129):
        theirs[number].send(number)
    assert [pipe.recv() for pipe in readable(ours, 60)] == [0, 64, 129]
