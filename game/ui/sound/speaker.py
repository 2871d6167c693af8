"""Plays sounds on pygame.mixer, and synthesises them a step at a time so that no frame waits for one."""

import math
import time

import pygame

from game.platform.terminal import muted_stderr
from game.ui.sound.music import CHANNELS, PEAK, Music
from game.ui.sound.recipes import recipes
from game.ui.sound.synth import RATE, Steps, peak_of, render

# In seconds: a sound that is later than this no longer belongs to its picture.
LATE = 0.6
# In seconds: the same sound twice within this is played once.
REPEAT_GAP = 0.05
EFFECTS_AT_ONCE = 5
# The share of full scale that is left to the effects and stings together.
ROOM = 0.99 - PEAK
_FADE_MS = 120


class Speaker:
    def __init__(self) -> None:
        """Raises pygame.error if there is no device."""
        # ALSA reports a missing device at length.
        with muted_stderr():
            pygame.mixer.init(RATE, -16, 1, 512, allowedchanges=0)
        # Stings have two channels of their own: one for the newest, and one for the last to fade in.
        pygame.mixer.set_num_channels(EFFECTS_AT_ONCE + 2 + CHANNELS)
        # The music takes whichever of the rest are free.
        pygame.mixer.set_reserved(EFFECTS_AT_ONCE + 2)
        channels = [*map(pygame.mixer.Channel, range(EFFECTS_AT_ONCE + 2))]
        self._stings, self._effects = channels[:2], channels[2:]
        self.music, self._followed_at = Music(), time.perf_counter()
        self.sounds: dict[str, pygame.mixer.Sound] = {}
        # Each sound's peak as a share of full scale, and the gain at which it was last asked for.
        self.peaks: dict[str, float] = {}
        self._gains: dict[str, float] = {}
        self._unmade = {name: self._make(name) for name in recipes()}
        # The gain of each sound that was asked for before it was made.
        self._waiting: dict[str, float] = {}
        self._asked_at: dict[str, float] = {}

    def play(self, name: str, gain: float) -> None:
        now = time.perf_counter()
        if gain and now - self._asked_at.get(name, -math.inf) >= REPEAT_GAP:
            self._asked_at[name] = now
            if name in self.sounds:
                self._start(name, gain)
            else:
                self._waiting[name] = gain

    def accompany(self, tune: str, is_turn: bool, gain: float) -> None:
        before, self._followed_at = self._followed_at, time.perf_counter()
        self.music.follow(tune, is_turn, self._stings[0].get_busy(), gain, self._followed_at - before)

    def prepare(self, until: float) -> None:
        """Synthesise until that time, and for one step at least. Sounds that are waiting come first."""
        while self._unmade or self.music.making:
            if self.music.making and not self._waiting:
                next(self.music.making, None)
            else:
                self._work_on(next(iter(self._waiting or self._unmade)))
            if time.perf_counter() >= until:
                return

    def _work_on(self, name: str) -> None:
        try:
            next(self._unmade[name])
        except StopIteration:
            del self._unmade[name]
            if (gain := self._waiting.pop(name, 0)) and time.perf_counter() - self._asked_at[name] < LATE:
                self._start(name, gain)

    def _make(self, name: str) -> Steps[None]:
        samples = yield from render(recipes()[name])
        self.peaks[name] = (yield from peak_of(map(abs, samples))) / 32767
        self.sounds[name] = pygame.mixer.Sound(buffer=samples.tobytes())

    def _start(self, name: str, gain: float) -> None:
        if recipes()[name].sting:
            self._stings.reverse()
            channel, older = self._stings
            older.fadeout(_FADE_MS)
        elif free := [channel for channel in self._effects if not channel.get_busy()]:
            channel = free[0]
        else:
            # Cutting one short to make room would click.
            return
        self._gains[name] = gain
        self._make_room(name)
        channel.play(self.sounds[name])

    def _make_room(self, newest: str) -> None:
        """The mixer only adds, so all are turned down alike until their peaks together cannot clip."""
        copies = {name: self.sounds[name].get_num_channels() + (name == newest) for name in self._gains}
        worst = sum(n * self.peaks[name] * self._gains[name] for name, n in copies.items())
        share = ROOM / max(ROOM, worst)
        for name in filter(copies.get, copies):
            # Set on the sound, as a channel's volume can only be set once it is playing.
            self.sounds[name].set_volume(max(self._gains[name] * share, 1 / 128))
