"""Keeps Python's full collections, which take several frames, for moments when nothing moves."""

import gc

from game.ui.kit.store import sheets

# In collections of the middle generation: when a full one is worth making, and when it can wait no longer.
WORTHWHILE, OVERDUE = 20, 1000
# Seconds for which a screen counts as opening.
OPENING = 0.03


class Collector:
    def __init__(self) -> None:
        self._usual = gc.get_threshold()
        gc.set_threshold(*self._usual[:2], OVERDUE)

    def update(self, age: float, is_resting: bool) -> None:
        """`age` is the screen's."""
        sheets.may_collect = age < OPENING
        if is_resting and gc.get_count()[2] >= WORTHWHILE:
            gc.collect()

    def stop(self) -> None:
        gc.set_threshold(*self._usual)
        sheets.may_collect = True
