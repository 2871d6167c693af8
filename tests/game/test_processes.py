"""A worker ends with its parent, whatever it is doing, and never in the middle of a file."""

import os
import signal
import subprocess
import sys

import pytest

from tests.support.files import ROOT

pytestmark = pytest.mark.skipif(os.name != "posix", reason="it sends signals")

PARENT = """
import os, pathlib, sys, time
from game.platform.workers import Worker, uninterrupted

def searching(pipe):
    pipe.send(os.getpid())
    for _ in range(10**10):
        pass

def writing(pipe):
    with uninterrupted(), open("film", "w") as film:
        pipe.send(os.getpid())
        time.sleep(0.15)
        film.write("whole")
    time.sleep(100)

if __name__ == "__main__":
    (scratch := pathlib.Path("scratch")).touch()
    worker = Worker(globals()[sys.argv[1]], scratch=scratch)
    print(worker.pipe.recv(), flush=True)
    exec(sys.argv[2])
"""
ENDINGS = {
    "returns": ("", 0),
    "crashes": ("1 / 0", 1),
    "is killed": ("os.kill(os.getpid(), 9)", -9),
    "dismisses it": ("worker.dismiss(); worker.process.join()", 0),
}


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
