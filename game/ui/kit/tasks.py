"""Spreads long work over frames. It stays on the main thread, and stops only where it calls `may_pause`.

Outside a paced window every task is done as it starts, so shots, exports and tests never depend on a clock.
"""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Generic, Literal, TypeVar, cast, get_args

import esper
from greenlet import getcurrent, greenlet

from systems.core import pauses
from systems.core.pauses import may_pause

__all__ = ["Task", "may_pause", "spread"]

T = TypeVar("T")
# The most urgent first. Keys and clicks wait for a "press", which is one of them, and for a "holding" task.
Priority = Literal["press", "showing", "holding", "soon", "idle"]
_ORDER = get_args(Priority)
# Tasks run until a frame has taken this many seconds, and for at least the second figure.
FRAME_BUDGET, LEAST_SLICE = 0.0026, 0.0003

_queue: list["Task[Any]"] = []
_running: "Task[Any] | None" = None
_is_spreading, _until = False, math.inf
_instead: Callable[[], None] | None = None


class Task(Generic[T]):
    """Frames are drawn while it is paused, so `work` must not be half-way through changing what they read."""

    def __init__(self, work: Callable[[], T], priority: Priority = "soon") -> None:
        self.priority, self.done = priority, False
        self._value: T | None = None
        self._error: Exception | None = None
        if not _is_spreading:
            self._value, self.done = work(), True
            return
        self._runner = greenlet(work)
        # A press may be anywhere in a change to the screen, so it pauses only in `spread`.
        self._handler = _instead if priority == "press" else _pause_if_due
        _queue.append(self)
        if priority == "press":
            self._run(time.perf_counter() + LEAST_SLICE)

    def result(self) -> T:
        """Does the rest now. Within another task, that one pauses with it."""
        while not self.done:
            self._run(_until if pauses.handler else math.inf)
            may_pause()
        if self._error:
            raise self._error
        return cast(T, self._value)

    def cancel(self) -> None:
        """Its `finally` blocks run. It then has no result."""
        if not self.done:
            self._run(math.inf, is_cancelled=True)
            self._value, self._error = None, RuntimeError("the task was cancelled")

    def _run(self, until: float, is_cancelled: bool = False) -> None:
        global _running, _until
        outer, runner = (_running, _until, pauses.handler), self._runner
        _running, _until, pauses.handler = self, until, self._handler
        runner.parent = getcurrent()
        try:
            with _same_world():
                self._value = runner.throw() if is_cancelled else runner.switch()
        except Exception as error:
            self._error = error
            raise
        finally:
            self._handler = pauses.handler
            _running, _until, pauses.handler = outer
            if runner.dead:
                self.done = True
                _queue.remove(self)


@contextmanager
def _same_world() -> Iterator[None]:
    """esper's current world is a global, and each side of a pause may be in the middle of using its own."""
    name = esper.current_world
    try:
        yield
    finally:
        if name != esper.current_world and name in esper.list_worlds():
            esper.switch_world(name)


def _pause_if_due() -> None:
    if time.perf_counter() >= _until:
        with _same_world():
            cast(greenlet, getcurrent().parent).switch()


def spread(work: Callable[[], T]) -> T:
    """`work()`. In answer to a key or a click, frames go on meanwhile, and later presses wait their turn."""
    if not (_is_spreading and _running and _running.priority == "press"):
        return work()
    outer, pauses.handler = pauses.handler, _pause_if_due
    try:
        return work()
    finally:
        pauses.handler = outer


@contextmanager
def spreading(is_on: bool) -> Iterator[None]:
    """Whether the tasks that start in here are left for `work`."""
    global _is_spreading
    outer, _is_spreading = _is_spreading, is_on
    try:
        yield
    finally:
        _is_spreading = outer


@contextmanager
def instead_of_pausing(call: Callable[[], None]) -> Iterator[None]:
    """In here, work that cannot pause makes this call at each `may_pause`."""
    global _instead
    outer = _instead, pauses.handler
    _instead = pauses.handler = call
    try:
        yield
    finally:
        _instead, pauses.handler = outer


def work(until: float) -> None:
    """Go on with the most urgent, up to a `perf_counter` time. A task's error is raised from here."""
    with spreading(True):
        while _queue and time.perf_counter() < until:
            task = min(_queue, key=lambda task: _ORDER.index(task.priority))
            task._run(until)
            # A frame comes next, in which the tasks that it has outdated are cancelled.
            if task.priority == "press":
                return


def are_spread() -> bool:
    """Whether a task that started now would be left for later."""
    return _is_spreading


def are_pending(down_to: Priority = "idle") -> bool:
    return any(_ORDER.index(task.priority) <= _ORDER.index(down_to) for task in _queue)


def hold_input() -> bool:
    return any(task.priority in ("press", "holding") for task in _queue)


def cancel_all() -> None:
    while _queue:
        _queue[-1].cancel()
