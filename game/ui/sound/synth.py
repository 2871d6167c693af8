"""Turns a recipe into samples: struck partials and bands of noise, brought to one loudness.

The functions are generators that pause every few samples, so that the work can be spread over frames.
"""

import math
from array import array
from collections.abc import Generator, Iterable
from itertools import accumulate, chain, islice, repeat
from operator import add, mul, sub
from random import Random
from typing import TypeVar

from game.ui.sound.recipes import Note, Recipe

RATE = 24_000
# Decibels below full scale. The ceiling leaves room for several sounds at once.
LOUDNESS, CEILING = -24, -9
# A note has fallen to this share, -40 dB, at the end of its ring, and its last quarter fades from there.
_FLOOR = 0.01
# The ear adds up loudness over about this many samples.
_WINDOW = RATE // 10
# Samples worked out between pauses: under a millisecond's worth.
_STEP = 1000

T = TypeVar("T")
Steps = Generator[None, None, T]
Wave = list[float]


def render(recipe: Recipe) -> Steps["array[int]"]:
    """16-bit mono, the same every time."""
    voices = {}
    for note in {note for _, _, note in recipe.notes}:
        voices[note] = yield from voice(note)
    mix = [0.0] * max(round(at * RATE) + len(voices[note]) for at, _, note in recipe.notes)
    for at, gain, note in recipe.notes:
        yield from _add(mix, map(mul, repeat(gain), voices[note]), round(at * RATE))
    mix = yield from _collect(_high_pass(mix, 30))
    yield from _fade_out(mix, RATE // 100)
    wanted = 10 ** ((LOUDNESS + recipe.level - (yield from loudness(mix))) / 20)
    scale = 32767 * min(wanted, 10 ** (CEILING / 20) / (yield from peak_of(map(abs, mix))))
    samples = array("h")
    for chunk in chunks(round(scale * x) for x in mix):
        samples.extend(chunk)
        yield
    return samples


def loudness(wave: Wave) -> Steps[float]:
    """Decibels of the loudest tenth of a second, less the bass that small speakers and ears miss."""
    energy = yield from _collect(
        chain(repeat(0.0, _WINDOW), accumulate(x * x for x in _high_pass(wave, 200)))
    )
    return 10 * math.log10((yield from peak_of(map(sub, islice(energy, _WINDOW, None), energy))) / _WINDOW)


def voice(note: Note) -> Steps[Wave]:
    length = round(note.ring * RATE)
    # Radians a sample.
    speeds = yield from _collect(_curve(math.tau * note.hertz / RATE, note.slide, length))
    wave = yield from (_struck(note, speeds) if note.instrument.partials else _noise(note, speeds))
    if note.flutter:
        turn = math.tau * note.flutter / RATE
        wave = yield from _collect(x * (0.6 + 0.4 * math.cos(turn * n)) for n, x in enumerate(wave))
    attack = min(round(note.instrument.attack * RATE), length // 2)
    rising = (x * math.sin(n / attack * math.pi / 2) ** 2 for n, x in enumerate(wave[:attack]))
    wave[:attack] = yield from _collect(rising)
    yield from _fade_out(wave, length // 4)
    return wave


def _struck(note: Note, speeds: Wave) -> Steps[Wave]:
    wave = [0.0] * len(speeds)
    phases = yield from _collect(accumulate(speeds))
    for ratio, gain, share in note.instrument.partials:
        # A partial above half the sample rate would fold back as a wrong note.
        if ratio * max(speeds[0], speeds[-1]) < 0.9 * math.pi:
            decay = zip(_curve(gain, _FLOOR, round(share * len(speeds))), phases, strict=False)
            partial = yield from _collect(a * math.sin(ratio * phase) for a, phase in decay)
            yield from _fade_out(partial, len(partial) // 4)
            yield from _add(wave, partial, 0)
    return wave


def _noise(note: Note, speeds: Wave) -> Steps[Wave]:
    wave = yield from _collect(_filtered_noise(note, speeds))
    # As strong as a sine of gain 1, whatever the band.
    strength = math.sqrt(len(wave) / 2 / sum((yield from _collect(map(mul, wave, wave)))))
    # Noise that swells is at full strength when its attack ends.
    hold = min(round(note.instrument.attack * RATE), len(wave) // 2)
    envelope = chain(repeat(strength, hold), _curve(strength, _FLOOR, len(wave) - hold))
    return (yield from _collect(map(mul, wave, envelope)))


def _filtered_noise(note: Note, speeds: Wave) -> Iterable[float]:
    """White noise through a state-variable filter that follows the pitch."""
    chance, width = Random(round(note.hertz)).random, note.instrument.band
    band = low = 0.0
    for speed in speeds:
        tuning = math.tan(min(speed, 2.6) / 2)
        passed = (band + tuning * (chance() - 0.5 - low)) / (1 + tuning * (tuning + width))
        band, low = 2 * passed - band, low + 2 * tuning * passed
        yield passed


def _curve(start: float, factor: float, length: int) -> Iterable[float]:
    """From `start` to `factor` times it, in equal ratios."""
    return accumulate(repeat(factor ** (1 / length), length - 1), mul, initial=start)


def _high_pass(wave: Wave, hertz: float) -> Iterable[float]:
    pull, low = 1 - math.exp(-math.tau * hertz / RATE), 0.0
    return (x - (low := low + pull * (x - low)) for x in wave)


def _add(mix: Wave, wave: Iterable[float], at: int) -> Steps[None]:
    for chunk in chunks(wave):
        mix[at : at + len(chunk)] = map(add, mix[at : at + len(chunk)], chunk)
        at += len(chunk)
        yield


def _fade_out(wave: Wave, length: int) -> Steps[None]:
    ramp = accumulate(repeat(-1 / length), initial=1 - 1 / length)
    wave[-length:] = yield from _collect(map(mul, wave[-length:], ramp))


def peak_of(samples: Iterable[float]) -> Steps[float]:
    peak = 0.0
    for chunk in chunks(samples):
        peak = max(peak, *chunk)
        yield
    return peak


def _collect(samples: Iterable[float]) -> Steps[Wave]:
    wave: Wave = []
    for chunk in chunks(samples):
        wave += chunk
        yield
    return wave


def chunks(samples: Iterable[T]) -> Iterable[list[T]]:
    remaining = iter(samples)
    return iter(lambda: [*islice(remaining, _STEP)], [])
