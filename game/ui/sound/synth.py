"""Turns a recipe into samples: struck partials and bands of noise, brought to one loudness."""

import math
from array import array
from itertools import accumulate, repeat
from operator import add, mul, sub
from random import Random

from game.ui.sound.recipes import Note, Recipe

RATE = 24_000
# Decibels below full scale. The ceiling leaves room for several sounds at once.
LOUDNESS, CEILING = -24, -9
# A note has fallen to this share, -40 dB, at the end of its ring, and its last quarter fades from there.
_FLOOR = 0.01
# The ear adds up loudness over about this many samples.
_WINDOW = RATE // 10

Wave = list[float]


def render(recipe: Recipe) -> "array[int]":
    """16-bit mono, the same every time."""
    voices = {note: _voice(note) for note in {note for _, _, note in recipe.notes}}
    mix = [0.0] * max(round(at * RATE) + len(voices[note]) for at, _, note in recipe.notes)
    for at, gain, note in recipe.notes:
        _add(mix, voices[note] if gain == 1 else [gain * x for x in voices[note]], round(at * RATE))
    mix = _fade_out(_high_pass(mix, 30), RATE // 100)
    wanted = 10 ** ((LOUDNESS + recipe.level - loudness(mix)) / 20)
    scale = 32767 * min(wanted, 10 ** (CEILING / 20) / max(map(abs, mix)))
    return array("h", [round(scale * x) for x in mix])


def loudness(wave: Wave) -> float:
    """Decibels of the loudest tenth of a second, less the bass that small speakers and ears miss."""
    heard = _high_pass(wave, 200)
    energy = [*repeat(0.0, _WINDOW), *accumulate(map(mul, heard, heard))]
    return 10 * math.log10(max(map(sub, energy[_WINDOW:], energy)) / _WINDOW)


def _voice(note: Note) -> Wave:
    length = round(note.ring * RATE)
    # Radians a sample.
    speeds = _curve(math.tau * note.hertz / RATE, note.slide, length)
    wave = _struck(note, speeds) if note.instrument.partials else _noise(note, speeds)
    if note.flutter:
        turn = math.tau * note.flutter / RATE
        wave = [x * (0.6 + 0.4 * math.cos(turn * n)) for n, x in enumerate(wave)]
    attack = min(round(note.instrument.attack * RATE), length // 2)
    wave[:attack] = [x * math.sin(n / attack * math.pi / 2) ** 2 for n, x in enumerate(wave[:attack])]
    return _fade_out(wave, length // 4)


def _struck(note: Note, speeds: Wave) -> Wave:
    wave, phases = [0.0] * len(speeds), [*accumulate(speeds)]
    for ratio, gain, share in note.instrument.partials:
        # A partial above half the sample rate would fold back as a wrong note.
        if ratio * max(speeds[0], speeds[-1]) < 0.9 * math.pi:
            decay = _curve(gain, _FLOOR, round(share * len(speeds)))
            partial = [a * math.sin(ratio * phase) for a, phase in zip(decay, phases, strict=False)]
            _add(wave, _fade_out(partial, len(partial) // 4), 0)
    return wave


def _noise(note: Note, speeds: Wave) -> Wave:
    """White noise through a state-variable filter that follows the pitch."""
    chance, width = Random(round(note.hertz)).random, note.instrument.band
    wave, band, low = [], 0.0, 0.0
    for speed in speeds:
        tuning = math.tan(min(speed, 2.6) / 2)
        passed = (band + tuning * (chance() - 0.5 - low)) / (1 + tuning * (tuning + width))
        band, low = 2 * passed - band, low + 2 * tuning * passed
        wave.append(passed)
    # As strong as a sine of gain 1, whatever the band.
    strength = math.sqrt(len(wave) / 2 / sum(map(mul, wave, wave)))
    # Noise that swells is at full strength when its attack ends.
    hold = min(round(note.instrument.attack * RATE), len(wave) // 2)
    return [*map(mul, wave, [*repeat(strength, hold), *_curve(strength, _FLOOR, len(wave) - hold)])]


def _curve(start: float, factor: float, length: int) -> Wave:
    """From `start` to `factor` times it, in equal ratios."""
    return [*accumulate(repeat(factor ** (1 / length), length - 1), mul, initial=start)]


def _add(mix: Wave, wave: Wave, at: int) -> None:
    mix[at : at + len(wave)] = map(add, mix[at : at + len(wave)], wave)


def _fade_out(wave: Wave, length: int) -> Wave:
    ramp = accumulate(repeat(-1 / length), initial=1 - 1 / length)
    wave[-length:] = map(mul, wave[-length:], ramp)
    return wave


def _high_pass(wave: Wave, hertz: float) -> Wave:
    pull, low = 1 - math.exp(-math.tau * hertz / RATE), 0.0
    return [x - (low := low + pull * (x - low)) for x in wave]
