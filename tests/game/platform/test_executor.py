import os
from contextlib import closing
from functools import partial
from multiprocessing import Pipe
from pathlib import Path
from types import SimpleNamespace

import pytest

from game.errors import ScenarioError
from game.platform.executor import InProcess, WorkerDied, Workers, retire_workers
from game.platform.reading import read_bytes


@pytest.fixture
def executor():
    with closing(Workers(1)) as workers:
        yield workers


def result(executor, job):
    while not job.done():
        executor.poll(1)
    return job.result()


def run(executor, *call):
    return result(executor, executor.submit(partial(*call), "testing"))


@pytest.mark.parametrize("make", [InProcess, partial(Workers, 1)])
def test_a_job_gives_its_result_or_its_mistakes_and_a_cancelled_one_never_runs(make, tmp_path):
    with closing(make()) as executor:
        assert executor.submit(partial(Path.touch, tmp_path / "ran"), "touching").cancel()
        with pytest.raises(ScenarioError, match=r"gone\.toml: cannot be read"):
            run(executor, read_bytes, tmp_path / "gone.toml", "gone.toml", 100)
        assert run(executor, pow, 2, 5) == 32 and not (tmp_path / "ran").exists()


def test_a_dead_worker_fails_only_its_own_job(executor):
    fatal, next_one = (executor.submit(call, "testing") for call in (partial(os._exit, 7), partial(abs, -1)))
    with pytest.raises(WorkerDied, match="exited with status 7 while testing"):
        result(executor, fatal)
    assert result(executor, next_one) == 1


def test_a_worker_that_dies_as_it_starts_fails_the_waiting_job(executor):
    job = executor.submit(int, "testing")
    next(iter(executor.workers.values())).process.kill()
    with pytest.raises(WorkerDied):
        result(executor, job)
    assert not executor.workers


def test_after_retiring_a_running_job_finishes_and_the_next_sees_the_new_environment(executor, monkeypatch):
    monkeypatch.setenv("FIVEFOLD_TEST", "old")
    assert run(executor, os.getenv, "FIVEFOLD_TEST") == "old"
    monkeypatch.setenv("FIVEFOLD_TEST", "new")
    jobs = [executor.submit(partial(os.getenv, "FIVEFOLD_TEST"), "testing") for _ in range(2)]
    retire_workers()
    assert [result(executor, job) for job in jobs] == ["old", "new"]


def test_no_job_is_sent_until_the_worker_reads_since_a_full_pipe_would_block(monkeypatch):
    ours, theirs = Pipe()
    monkeypatch.setattr("game.platform.executor.Worker", lambda *_, **__: SimpleNamespace(pipe=ours))
    executor = Workers(1)
    executor.submit(int, "testing")
    assert executor.poll() == [] and not theirs.poll()
    theirs.send(("ready", None))
    assert executor.poll() == [] and theirs.recv() is int
