"""Keeps the frames of rigged figures within a bound, and draws new ones in the time that frames can spare."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any

import pygame

from game.ui.kit.store import Store
from game.ui.kit.tasks import Task, may_pause

# A surface, and where the feet are in it.
Sprite = tuple[pygame.Surface, pygame.Vector2]
Key = tuple[Hashable, ...]
# In bytes, up to 1920×1080.
BUDGET, _MOST_GROWTH = 36_000_000, 3
# A zoom asks for new sizes all the way, and the oldest wishes lapse.
_MOST_WISHES = 96


class Reels:
    def __init__(self, draw: Callable[..., Sprite], budget: int = BUDGET) -> None:
        self.store, self._draw = Store(budget), draw
        self.drawn = self.store.kept(draw)
        self._wishes: dict[Key, None] = {}
        self._task: Task[Any] | None = None

    def fit(self, window: tuple[int, int]) -> None:
        """Start again in a window of this size. A larger one's idle frames would evict each other."""
        growth = min(window[0] / 1920, window[1] / 1080) ** 2
        self.store.clear(round(BUDGET * max(1, min(_MOST_GROWTH, growth))))

    def ready(self, key: Key) -> Sprite | None:
        return self.drawn(*key) if self.store.holds(self._draw, *key) else None

    def wish(self, keys: Sequence[Key]) -> None:
        """The first is drawn first, and the latest wishes before older ones."""
        for key in reversed(keys):
            if not self.store.holds(self._draw, *key):
                self._wishes.pop(key, None)
                self._wishes[key] = None
        while len(self._wishes) > _MOST_WISHES:
            del self._wishes[next(iter(self._wishes))]
        if self._wishes and (self._task is None or self._task.done):
            self._task = Task(self._work, "showing")

    def _work(self) -> None:
        while self._wishes:
            self.drawn(*self._wishes.popitem()[0])
            may_pause()
