"""Plays the loop that the screen asks for, and fades between loops and between a loop's two layers."""

from dataclasses import dataclass

import pygame

from game.ui.sound.scores import render_loop, score
from game.ui.sound.synth import Steps

# Loops kept in memory, at about 4 MB each.
KEPT = 3
# Two for each loop, and one for `_start_in_step`.
CHANNELS = 2 * KEPT + 1
# The share of full scale that a loop's two layers stay under, and so do loops that cross-fade.
PEAK = 0.12
# In seconds. The second layer leaves slowly, so that it holds from one unit's turn to the next.
CROSS_FADE, TURN_IN, TURN_OUT = 1.5, 0.6, 2.5
# Its share of its volume while a sting plays, which may be in another key.
UNDER_A_STING = 0.35
# After a late frame a fade goes on from where it was, as a jump would click.
_LONGEST_STEP = 0.04


@dataclass
class Loop:
    calm: pygame.mixer.Sound
    turn: pygame.mixer.Sound
    # How far the whole has faded in, and how far its second layer has.
    level: float = 0
    turn_level: float = 0

    def stop(self) -> None:
        self.calm.stop()
        self.turn.stop()


class Music:
    """The mixer repeats the loops by itself, so a stalled window leaves no gap in them."""

    def __init__(self) -> None:
        # The one that was last asked for comes last.
        self.loops: dict[str, Loop] = {}
        self.is_fading = False
        # The work that is left on a loop that has been asked for.
        self.making: Steps[None] | None = None
        self._asked = self._heard = ""

    def follow(self, tune: str, is_turn: bool, is_sting: bool, gain: float, seconds: float) -> None:
        """Call every frame. A tune of "" is silence. The last tune goes on until the new one is made."""
        tune = tune if gain else ""
        if tune != self._asked:
            self._asked = tune
            self.making = self._make(tune) if tune and tune not in self.loops else None
        if not self.making:
            self._heard = tune
            if tune:
                self.loops[tune] = self.loops.pop(tune)
        seconds, self.is_fading = min(seconds, _LONGEST_STEP), False
        for name, loop in self.loops.items():
            level = (UNDER_A_STING if is_sting else 1) if name == self._heard else 0
            if level or loop.level:
                self._fade(loop, level, is_turn and name == tune, gain, seconds)

    def _fade(self, loop: Loop, level: float, is_turn: bool, gain: float, seconds: float) -> None:
        if not loop.calm.get_num_channels():
            _start_in_step(loop)
        loop.level = _toward(loop.level, level, seconds / CROSS_FADE)
        loop.turn_level = _toward(loop.turn_level, is_turn, seconds / (TURN_IN if is_turn else TURN_OUT))
        self.is_fading |= (loop.level, loop.turn_level) != (level, is_turn)
        # The mixer has 128 steps of volume, and the slider's lowest must not round to none.
        volume = loop.level * (gain and max(gain, 1 / 128))
        loop.calm.set_volume(volume)
        loop.turn.set_volume(volume * loop.turn_level)
        if not (level or loop.level):
            loop.turn_level = 0
            loop.stop()

    def _make(self, tune: str) -> Steps[None]:
        written, layers = score(tune), []
        for parts in (written.calm, written.turn):
            yield
            layers.append(pygame.mixer.Sound(buffer=(yield from render_loop(parts, written.seconds))))
        if len(self.loops) == KEPT:
            self.loops.pop(next(iter(self.loops))).stop()
        self.loops[tune], self.making = Loop(layers[0], layers[1]), None


def _toward(value: float, goal: float, most: float) -> float:
    return min(goal, value + most) if value < goal else max(goal, value - most)


def _start_in_step(loop: Loop) -> None:
    """The mixer's thread may run between the two starts. If it does, it uses up the one-sample witness."""
    witness = pygame.mixer.Sound(buffer=bytes(2))
    loop.calm.set_volume(0)
    loop.turn.set_volume(0)
    for _ in range(5):
        loop.stop()
        witness.play()
        loop.calm.play(-1)
        loop.turn.play(-1)
        if witness.get_num_channels():
            break
    witness.stop()
