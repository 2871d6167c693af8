"""The process that makes and plays the sounds. It ends with its input, so it cannot outlive the window."""

import faulthandler
import math
import os
import sys
import time
from collections.abc import Iterable
from threading import Thread

import pygame

from game.ui.sound.recipes import recipes
from game.ui.sound.synth import RATE, render

# In seconds: a device that takes longer to open is given up.
PATIENCE = 10
# In seconds: a sound that is later than this no longer belongs to its picture.
LATE = 0.6
# In seconds: the same sound twice within this is played once.
TWINS = 0.05
EFFECTS_AT_ONCE = 5
_FADE_MS = 120


class Speaker:
    def __init__(self) -> None:
        """Raises pygame.error if there is no device."""
        pygame.mixer.init(RATE, -16, 1, 512, allowedchanges=0)
        # Stings have two channels of their own: one for the newest, and one for the last to fade in.
        pygame.mixer.set_num_channels(EFFECTS_AT_ONCE + 2)
        channels = [*map(pygame.mixer.Channel, range(EFFECTS_AT_ONCE + 2))]
        self._stings, self._effects = channels[:2], channels[2:]
        self._made: dict[str, pygame.mixer.Sound] = {}
        self._last: dict[str, float] = {}

    def sound(self, name: str) -> pygame.mixer.Sound:
        if name not in self._made:
            self._made.setdefault(name, pygame.mixer.Sound(buffer=render(recipes()[name]).tobytes()))
        return self._made[name]

    def make_all(self) -> None:
        for name in recipes():
            self.sound(name)

    def serve(self, lines: Iterable[str]) -> None:
        for line in lines:
            when, effects, stings, name = line.rstrip("\n").split(" ", 3)
            if name in recipes() and time.time() - float(when) < LATE:
                self.play(name, float(when), float(stings if recipes()[name].sting else effects))

    def play(self, name: str, when: float, gain: float) -> None:
        if not gain or abs(when - self._last.get(name, -math.inf)) < TWINS:
            return
        self._last[name], sound = when, self.sound(name)
        if recipes()[name].sting:
            self._stings.reverse()
            channel, older = self._stings
            older.fadeout(_FADE_MS)
        elif free := [channel for channel in self._effects if not channel.get_busy()]:
            channel = free[0]
        else:
            # Cutting one short to make room would click.
            return
        # Set on the sound, as a channel's volume can only be set once it is playing.
        sound.set_volume(max(gain, 1 / 128))
        channel.play(sound)


def main() -> None:
    # This watchdog needs no interpreter lock, which a stuck driver would hold.
    faulthandler.dump_traceback_later(PATIENCE, exit=True)
    speaker = Speaker()
    faulthandler.cancel_dump_traceback_later()
    Thread(target=speaker.make_all, daemon=True).start()
    speaker.serve(sys.stdin)


if __name__ == "__main__":
    try:
        main()
    finally:
        # Closing a device that has gone away can hang.
        os._exit(0)
