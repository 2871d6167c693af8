"""The game's sounds and music. Every call does nothing without a screen or a sound card."""

import time
from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING

import pygame

from game import settings
from game.ui.sound.cues import chosen
from game.ui.sound.recipes import recipes
from game.ui.sound.speaker import Speaker

if TYPE_CHECKING:
    from systems.core.events import Event

# Seconds to leave before the next frame, which is more than the longest step of synthesis takes.
_MARGIN = 0.004
# Seconds of synthesis after a frame that left no time, so that a slow machine gets its sounds too.
_LEAST_WORK = 0.001
_is_started = False


def start() -> None:
    """Turn sound on. The device is opened later, so that the first frame does not wait for it."""
    global _is_started
    _is_started = True


def prepare(next_frame: float) -> None:
    """Call after each frame: it makes sounds in the time left before `next_frame`, a `perf_counter` time."""
    if _wanted() and (speaker := _speaker()):
        speaker.prepare(max(next_frame - _MARGIN, time.perf_counter() + _LEAST_WORK))


def accompany(tune: str, is_turn: bool) -> None:
    """Call after each frame, with one of the loops in assets/music or "", and whether a turn is playing."""
    if speaker := _speaker() if _wanted() else _opened():
        speaker.accompany(tune, is_turn, _gain(settings.current.volume, settings.current.music_volume))


def is_busy() -> bool:
    """Whether the music needs frames at the full rate, to be made in or to fade smoothly."""
    speaker = _opened()
    return bool(speaker and (speaker.music.making or speaker.music.is_fading))


def play(name: str) -> None:
    """Play one of the sounds in assets/sounds."""
    if _wanted() and (speaker := _speaker()) and (recipe := recipes().get(name)):
        now = settings.current
        speaker.play(name, _gain(now.volume, now.stings_volume if recipe.sting else now.effects_volume))


def hear(events: Iterable["Event"]) -> None:
    """Play the most important sounds of the events that a fight has just shown."""
    if _wanted():
        for name in chosen(events):
            play(name)


@cache
def _speaker() -> Speaker | None:
    try:
        return Speaker()
    except pygame.error:
        return None


def _opened() -> Speaker | None:
    return _speaker() if _speaker.cache_info().currsize else None


def _gain(volume: int, share: int) -> float:
    # Squared, so that equal steps of a slider sound about equal.
    return (volume * share / 100**2) ** 2


def _on_a_screen() -> bool:
    return pygame.display.get_init() and pygame.display.get_driver() not in ("dummy", "offscreen")


def _wanted() -> bool:
    now = settings.current
    is_audible = now.volume and (now.effects_volume or now.stings_volume or now.music_volume)
    return bool(_is_started and is_audible) and _on_a_screen()
