"""Reads assets/music, and turns a score's layer into a loop. docs/reference/architecture.md has the keys."""

from array import array
from functools import cache
from operator import add
from typing import Any, NamedTuple

from assets import read_toml
from game.ui.sound.recipes import Note, hertz, instruments
from game.ui.sound.synth import RATE, Steps, chunks, voice

# The height, of 32767, of a note with a gain of 1 in a score with a level of 0.
_HEIGHT = 1000


class Part(NamedTuple):
    gain: float
    # The seconds at which each note is struck.
    starts: dict[Note, list[float]]


class Score(NamedTuple):
    # The notes of its scale, with no octave.
    key: tuple[str, ...]
    seconds: float
    # The first layer is always heard, and the second while a turn plays.
    calm: tuple[Part, ...]
    turn: tuple[Part, ...]


@cache
def score(name: str) -> Score:
    keys = read_toml("music", f"{name}.toml")
    calm, turn = (tuple(_part(keys, **part) for part in keys[layer]) for layer in ("calm", "turn"))
    return Score(tuple(keys["key"].split()), keys["bars"] * keys["bar"], calm, turn)


def _part(keys: dict[str, Any], on: str, play: str, gain: float = 1, **shape: float) -> Part:
    bars, starts = [bar.split() for bar in play.split("|")], dict[Note, list[float]]()
    if keys["bars"] % len(bars):
        raise ValueError(f"a part of {len(bars)} bars on {on} does not fit a loop of {keys['bars']}")
    for number, bar in enumerate(bars * (keys["bars"] // len(bars))):
        for beat, chord in enumerate(bar):
            for pitch in chord.split("+") if chord != "." else ():
                note = Note(instruments()[on], hertz(pitch), **shape)
                starts.setdefault(note, []).append((number + beat / len(bar)) * keys["bar"])
    return Part(gain * 10 ** (keys["level"] / 20), starts)


def render_loop(parts: tuple[Part, ...], seconds: float) -> Steps["array[int]"]:
    """16-bit mono. A note that rings past the end goes on at the start, so the loop has no seam."""
    loop = array("h", [0]) * round(seconds * RATE)
    for part in parts:
        height = _HEIGHT * part.gain
        for note, starts in part.starts.items():
            done = 0
            for chunk in chunks(round(height * x) for x in (yield from voice(note))):
                for start in starts:
                    _add_round(loop, chunk, (round(start * RATE) + done) % len(loop))
                    yield
                done += len(chunk)
    return loop


def _add_round(loop: "array[int]", chunk: list[int], at: int) -> None:
    end = min(at + len(chunk), len(loop))
    loop[at:end] = array("h", [*map(add, loop[at:end], chunk)])
    if rest := chunk[end - at :]:
        _add_round(loop, rest, 0)
