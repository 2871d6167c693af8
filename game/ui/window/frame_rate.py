"""How often frames come: at the full rate only while something is happening."""

import time

import pygame

FPS, RESTING_FPS, MINIMISED_FPS = 60, 10, 4
# Seconds of the full rate after any input, for what that input set moving.
ALERT_FOR = 3.0
# A frame that came later than this, such as after loading, does not make things jump.
LONGEST_STEP = 0.1


def frame_rate(needed: int, since_input: float, minimised: bool) -> int:
    if minimised:
        return MINIMISED_FPS
    return FPS if since_input < ALERT_FOR else max(RESTING_FPS, min(FPS, needed))


class Pace:
    def __init__(self) -> None:
        self._clock = pygame.Clock()
        self._last = time.perf_counter()

    @property
    def next_frame(self) -> float:
        """The soonest that the next frame can be due."""
        return self._last + 1 / FPS

    def wait(self, rate: int) -> float:
        """Until the next frame is due, or any input comes. Returns the seconds that it stands for."""
        due = self._last + 1 / rate
        while rate < FPS and (left := due - time.perf_counter()) > 0 and not pygame.event.peek():
            time.sleep(min(left, 1 / FPS))
        passed = self._clock.tick(FPS) / 1000
        self._last = time.perf_counter()
        return min(passed, LONGEST_STEP - 1 / FPS + 1 / rate)
