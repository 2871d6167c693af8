"""The game's sounds. Both calls return at once, and do nothing without a screen or a sound card."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from systems.core.events import Event


def play(name: str) -> None:
    """Play one of the sounds in assets/sounds."""


def hear(events: Iterable["Event"]) -> None:
    """Play the sounds of the events that a fight has just shown."""
