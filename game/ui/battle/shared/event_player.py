"""Plays events against the clock. The rules have long finished; only the picture takes time."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from systems.core.events import Event


class Cue(NamedTuple):
    time: float
    event: Event


class Score(NamedTuple):
    cues: Sequence[Cue]
    # The moments at which stepping stops, from the start to the end.
    stops: Sequence[float]


class EventPlayer:
    def __init__(self, score: Score, rewind: Callable[[], object], apply: Callable[[Cue], object]) -> None:
        self._cues, self._stops = sorted(score.cues, key=lambda cue: cue.time), score.stops
        self._rewind, self._apply = rewind, apply
        # Each event's time, in the order in which they happened.
        self._times = [cue.time for cue in score.cues]
        self.played = 0
        self.time = 0.0
        self.paused = False
        self._until: float | None = None
        rewind()

    @property
    def finished(self) -> bool:
        return self.time >= self._stops[-1]

    @property
    def events_so_far(self) -> list[Event]:
        return [cue.event for cue in self._cues[: self.played]]

    def update(self, seconds: float) -> None:
        if self._until is not None:
            self._go(min(self.time + seconds, self._until))
            self._until = None if self.time >= self._until else self._until
        elif not self.paused:
            self._go(self.time + seconds)

    def toggle(self) -> None:
        if self.finished:
            self.seek(0)
        self.paused, self._until = not self.paused, None

    def step(self) -> None:
        """Play to the next stop and wait there."""
        self._go(self._until or self.time)
        self.paused, self._until = True, next((stop for stop in self._stops if stop > self.time), None)

    def step_back(self) -> None:
        self.seek(max(0, sum(stop < self.time for stop in self._stops) - 1))

    def seek(self, stop: int) -> None:
        self.paused, self._until = True, None
        self._go(self._stops[min(stop, len(self._stops) - 1)])

    def show(self, events: int) -> None:
        """Stand just after this many events."""
        self.paused = True
        # Not `_go`, which would also play whatever happens at the same instant.
        for cue in self._cues[self.played : events]:
            self._apply(cue)
            self.played, self.time = self.played + 1, cue.time + 1e-4

    def linger(self, events: int, seconds: float) -> float:
        """Put off what follows this many events, so that the last can play out. Returns when it has."""
        time = max(self._times[:events])
        gap = min((later for later in (*self._times, self._stops[-1]) if later > time), default=time) - time
        seconds = max(seconds, gap)
        delay = seconds + 0.01 - gap

        def put_off(moment: float) -> float:
            return moment + (delay if moment > time else 0)

        self._cues = [Cue(put_off(cue.time), cue.event) for cue in self._cues]
        self._times, self._stops = [*map(put_off, self._times)], [*map(put_off, self._stops)]
        return time + seconds

    def leap(self, seconds: float) -> None:
        """Jump ahead, and stay paused or playing."""
        self._go(self.time + seconds)

    def skip(self) -> None:
        self.seek(len(self._stops))

    def _go(self, time: float) -> None:
        if time < self.time:
            self._rewind()
            self.played = 0
        self.time = min(time, self._stops[-1])
        while self.played < len(self._cues) and (self._cues[self.played].time < self.time or self.finished):
            self._apply(self._cues[self.played])
            self.played += 1
