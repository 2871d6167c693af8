"""Reads assets/sounds. docs/reference/architecture.md describes the keys."""

from functools import cache
from typing import Any, NamedTuple

from assets import read_toml

# In the order in which a player first needs them.
_FILES = ("menus", "moves", "field", "hits", "stings")
_SEMITONES = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}


class Instrument(NamedTuple):
    # Each is a multiple of the pitch, a gain, and its share of the note's ring.
    partials: tuple[tuple[float, float, float], ...] = ()
    # With no partials it is noise around the pitch, in a band this many times the pitch wide.
    band: float = 1.0
    attack: float = 0.002


class Note(NamedTuple):
    instrument: Instrument
    hertz: float
    ring: float
    slide: float = 1.0
    flutter: float = 0.0


class Recipe(NamedTuple):
    # Each with its start in seconds, and its gain.
    notes: tuple[tuple[float, float, Note], ...]
    # Decibels above the common loudness.
    level: float
    sting: bool


def hertz(pitch: str) -> float:
    """Of a note such as "F#5" or "Bb3", or of a plain number."""
    if pitch[0] not in _SEMITONES:
        return float(pitch)
    semitones = _SEMITONES[pitch[0]] + pitch.count("#") - pitch.count("b") + 12 * int(pitch[-1])
    return 440 * 2 ** ((semitones - 57) / 12)


def _read(name: str) -> dict[str, Any]:
    return read_toml("sounds", f"{name}.toml")


@cache
def instruments() -> dict[str, Instrument]:
    return {
        name: Instrument(tuple(map(tuple, keys.pop("partials", ()))), **keys)
        for name, keys in _read("instruments").items()
    }


def _part(
    on: str, play: str, at: float = 0, every: float = 0, gain: float = 1, **shape: float
) -> list[tuple[float, float, Note]]:
    notes = (Note(instruments()[on], hertz(pitch), **shape) for pitch in play.split())
    return [(at + n * every, gain, note) for n, note in enumerate(notes)]


def _recipe(sting: bool, parts: list[dict[str, Any]], level: float = 0) -> Recipe:
    return Recipe(tuple(note for part in parts for note in _part(**part)), level, sting)


@cache
def recipes() -> dict[str, Recipe]:
    return {name: _recipe(file == "stings", **keys) for file in _FILES for name, keys in _read(file).items()}
