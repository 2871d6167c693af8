"""Bounds the memory that pictures take, by their bytes: those that are cached, and the screens' regions."""

import ctypes
import gc
import sys
import weakref
from collections import OrderedDict, deque
from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import wraps
from typing import Any, TypeVar, cast

import pygame

from systems.core.pauses import may_pause

F = TypeVar("F", bound=Callable[..., Any])

BUDGET, SLACK = 80_000_000, 24_000_000
# On a very large window the budget grows to this many of its largest picture, or they would evict each other.
_LARGEST_KEPT = 2
# What an entry costs beside its pixels, so that tiny ones cannot pile up either.
_OVERHEAD = 2000
# Freed sheets of at least this many bytes are used again, up to this many of them.
_WORTH_KEEPING, _SPARES = 3_000_000, 4


class Store:
    """One budget for many cached functions. What has gone unused the longest is dropped first."""

    def __init__(self, budget: int) -> None:
        self._budget = self._limit = budget
        self._entries: OrderedDict[Hashable, Any] = OrderedDict()
        self.bytes = 0
        # Called before each new picture. It may raise, to put that off.
        self.before_making: Callable[[], None] | None = None

    def kept(self, function: F) -> F:
        """Cache a function that returns a surface, or a tuple that starts with one."""
        find, touch = self._entries.get, self._entries.move_to_end

        @wraps(function)
        def cached(*values: Hashable, **named: Hashable) -> Any:
            key = (function, values, *named.items()) if named else (function, values)
            if (found := find(key)) is None:
                may_pause()
                if self.before_making:
                    self.before_making()
                return self._add(key, function(*values, **named))
            touch(key)
            return found

        return cast(F, cached)

    def holds(self, function: Callable[..., Any], *values: Hashable) -> bool:
        return (function, values) in self._entries

    def clear(self, budget: int = 0) -> None:
        """It keeps its budget unless it is given another."""
        self._entries.clear()
        self._budget = budget or self._budget
        self.bytes, self._limit = 0, self._budget

    def _add(self, key: Hashable, made: Any) -> Any:
        # A paused task may have been making the same one.
        if key in self._entries:
            return self._entries[key]
        self._entries[key], size = made, _size(made)
        self.bytes += size
        self._limit = max(self._limit, _LARGEST_KEPT * size)
        self.make_room(0)
        return made

    def make_room(self, share: float) -> None:
        """Until this share of the budget is free."""
        while self.bytes > self._limit * (1 - share):
            self.bytes -= _size(self._entries.popitem(last=False)[1])


class Sheets:
    """Hands out the surfaces of regions, and has those of closed screens freed in good time.

    A screen is full of cycles, and Python's collector counts objects, so it never sees their megabytes.
    Fresh memory is slow to touch, up to 25 ms for a window's worth, so large sheets are used again.
    """

    def __init__(self, slack: int) -> None:
        self._slack = self._limit = slack
        self.may_collect = True
        self.bytes = 0
        self._spares: deque[pygame.Surface] = deque(maxlen=_SPARES)

    def stock(self, size: tuple[int, int]) -> None:
        """With as many of the window's size as one change of screen takes at once."""
        self._spares.clear()
        self._spares.extend(pygame.Surface(size) for _ in range(_SPARES))

    def copy(self, surface: pygame.Surface) -> pygame.Surface:
        """Of an opaque picture, for a short while."""
        sheet = self._take(surface.size)
        sheet.blit(surface)
        return sheet

    def _take(self, size: tuple[int, int]) -> pygame.Surface:
        if size[0] * size[1] * 4 < _WORTH_KEEPING:
            return pygame.Surface(size)
        if spare := next((each for each in tuple(self._spares) if each.size == size), None):
            self._spares.remove(spare)
        whole = spare or pygame.Surface(size)
        # Only a view is handed out, so that the pixels outlive it.
        view = whole.subsurface(whole.get_rect())
        weakref.finalize(view, self._spares.append, whole)
        return view

    def blank(self, size: tuple[int, int]) -> pygame.Surface:
        """It may hold an old picture."""
        needed = size[0] * size[1] * 4
        # A collection takes a few frames, so it waits for a large region, whose first frame is slow anyway.
        if self.may_collect and self.bytes + needed > self._limit and needed > self._slack / 50:
            may_pause()
            gc.collect()
            self._limit = self.bytes + needed + self._slack
        may_pause()
        sheet = self._take(size)
        self.bytes += needed
        weakref.finalize(sheet, self._freed, needed)
        return sheet

    def _freed(self, size: int) -> None:
        self.bytes -= size


def give_back() -> None:
    """Between screens. Opening one takes the most memory, which should not come on top of a full store."""
    pictures.make_room(0.5)
    # glibc keeps the holes that freed pictures leave, and over many fights they add up.
    if sys.platform == "linux":
        with suppress(AttributeError, OSError):
            ctypes.CDLL(None).malloc_trim(0)


def _size(made: Any) -> int:
    surface: pygame.Surface = made[0] if isinstance(made, tuple) else made
    return surface.get_pitch() * surface.height + _OVERHEAD


pictures, sheets = Store(BUDGET), Sheets(SLACK)
kept = pictures.kept
