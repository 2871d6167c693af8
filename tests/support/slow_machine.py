"""A machine so slow that all work takes many frames, and the same number of them on every run."""

import itertools
from contextlib import ExitStack, contextmanager
from types import SimpleNamespace
from unittest import mock

from game.ui.kit import tasks


@contextmanager
def slow_clock():
    """Each reading takes 0.2 ms."""
    ticks = itertools.count()
    clock = SimpleNamespace(perf_counter=lambda: next(ticks) * 0.0002)
    with ExitStack() as stack:
        for module in ("app", "kit.tasks", "kit.canvas", "kit.ration"):
            stack.enter_context(mock.patch(f"game.ui.{module}.time", clock))
        stack.callback(tasks.cancel_all)
        yield


def hurry(window):
    """From now on it spreads its work over frames, as a person's window does."""
    window.app._paced = True
    return window
