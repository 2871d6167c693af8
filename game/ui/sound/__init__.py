"""The game's sounds. Every call returns at once, and does nothing without a screen or a sound card."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

import pygame

from game import settings
from game.ui.sound.cues import chosen
from game.ui.sound.wire import Wire

if TYPE_CHECKING:
    from systems.core.events import Event

_wire = Wire()


def start() -> None:
    """Get ready, so that the first sound is not late. Without this, the first sound does it."""
    if _wanted():
        _wire.connect()


def play(name: str) -> None:
    """Play one of the sounds in assets/sounds."""
    if _wanted():
        now = settings.current
        _wire.send(name, _gain(now.volume, now.effects_volume), _gain(now.volume, now.stings_volume))


def hear(events: Iterable["Event"]) -> None:
    """Play the most important sounds of the events that a fight has just shown."""
    if _wanted():
        for name in chosen(events):
            play(name)


def _gain(volume: int, share: int) -> float:
    # Squared, so that equal steps of a slider sound about equal.
    return (volume * share / 100**2) ** 2


def _on_a_screen() -> bool:
    return pygame.display.get_init() and pygame.display.get_driver() not in ("dummy", "offscreen")


def _wanted() -> bool:
    now = settings.current
    return bool(now.volume and (now.effects_volume or now.stings_volume)) and _on_a_screen()
