"""Work that is spread over frames. A clock that counts its readings stands in for time."""

import itertools
import math
from types import SimpleNamespace

import esper
import pytest

from game.ui.kit import tasks
from game.ui.kit.tasks import Task, may_pause, spread


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    ticks = itertools.count()
    monkeypatch.setattr(tasks, "time", SimpleNamespace(perf_counter=lambda: next(ticks)))
    with tasks.spreading(True):
        yield lambda steps: tasks.work(next(ticks) + 1 + steps)
    tasks.cancel_all()


def counting(done, name="", most=10):
    for number in range(most):
        done.append(f"{name}{number}")
        may_pause()
    return len(done)


def test_a_task_goes_on_where_it_stopped_and_asking_for_its_result_finishes_it(clock):
    done = []
    task = Task(lambda: counting(done))
    assert not done
    clock(3)
    assert (done, task.done) == (["0", "1", "2"], False)
    assert (task.result(), tasks.are_pending()) == (10, False)


def test_outside_a_paced_window_it_is_done_at_once():
    with tasks.spreading(False):
        assert Task(lambda: counting([])).done


def test_the_urgent_come_first_and_hold_input(clock):
    done = []
    Task(lambda: counting(done, "idle", 1), "idle")
    assert not tasks.hold_input()
    Task(lambda: counting(done, "holding", 1), "holding")
    assert tasks.hold_input()
    clock(math.inf)
    assert done == ["holding0", "idle0"]


def test_a_task_that_needs_another_pauses_with_it(clock):
    done = []
    inner = Task(lambda: counting(done), "idle")
    outer = Task(inner.result)
    clock(3)
    assert 0 < len(done) < 10
    assert outer.result() == 10


def test_a_press_pauses_only_where_it_spreads(clock):
    done = []
    press = Task(lambda: (counting(done), spread(lambda: counting(done)), counting(done)), "press")
    assert len(done) == 11
    clock(3)
    assert len(done) == 14
    assert press.result() == (10, 20, 30)


def test_each_side_of_a_pause_keeps_its_world_even_when_cancelled(clock):
    seen, outer = [], esper.current_world

    def work():
        esper.switch_world("task")
        try:
            counting([])
        finally:
            seen.append(esper.current_world)

    task = Task(work)
    clock(2)
    assert esper.current_world == outer
    task.cancel()
    assert (seen, esper.current_world, tasks.are_pending()) == (["task"], outer, False)
    esper.delete_world("task")


def test_an_error_reaches_the_frame_and_whoever_asks(clock):
    task = Task(lambda: 1 / 0)
    for ask in (lambda: clock(5), task.result):
        with pytest.raises(ZeroDivisionError):
            ask()
