"""Gives up on painting a region that needs many new pictures. They are kept, so the next try gets further."""

import time
from collections.abc import Callable

from game.ui.kit.store import pictures

# Seconds of new pictures in one try. A painting that takes longer to reach its first is not worth repeating.
RATION = 0.001


class _OutOfTime(Exception):
    pass


def within_ration(paint: Callable[[], object]) -> bool:
    """Whether it got to the end."""
    began, made = time.perf_counter(), 0

    def check() -> None:
        nonlocal made
        made += 1
        if time.perf_counter() > began + RATION:
            if made > 1:
                raise _OutOfTime
            pictures.before_making = None

    pictures.before_making = check
    try:
        paint()
    except _OutOfTime:
        return False
    finally:
        pictures.before_making = None
    return True
