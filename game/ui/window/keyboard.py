"""The name of a pressed key, on any layout."""

from collections.abc import Iterable
from string import ascii_lowercase
from typing import Any

import pygame

_SAME_KEYS = {"enter": "return", "[+]": "=", "+": "=", "[-]": "-", **{f"[{n}]": str(n) for n in range(10)}}
# What a US keyboard has in each place.
_BY_PLACE = {
    **{getattr(pygame, f"KSCAN_{name.upper()}"): name for name in ascii_lowercase + "0123456789"},
    pygame.KSCAN_MINUS: "-", pygame.KSCAN_EQUALS: "=", pygame.KSCAN_LEFTBRACKET: "[",
    pygame.KSCAN_RIGHTBRACKET: "]", pygame.KSCAN_BACKSLASH: "\\", pygame.KSCAN_SEMICOLON: ";",
    pygame.KSCAN_APOSTROPHE: "'", pygame.KSCAN_GRAVE: "`", pygame.KSCAN_COMMA: ",",
    pygame.KSCAN_PERIOD: ".", pygame.KSCAN_SLASH: "/",
}  # fmt: skip


def _layout_has(letter: str) -> bool:
    # pygame's only way from a key to its place: this table is indexed by key, and here holds the places.
    places: Iterable[Any] = range(512)
    return bool(pygame.key.ScancodeWrapper(places)[ord(letter)])


def _plain_name(event: pygame.Event) -> str:
    """A key is what is printed on it, unless that is nothing that a US keyboard has."""
    name, place = pygame.key.name(event.key), _BY_PLACE.get(getattr(event, "scancode", 0), "")
    if getattr(event, "unicode", "") == "?":
        return "/"
    # Greek and Hebrew have signs where Q and W would be. So has Dvorak, but it has those letters elsewhere.
    hides_a_letter = place.isalpha() and len(name) == 1 and not name.isalpha() and not _layout_has(place)
    return place if place and (hides_a_letter or not 32 <= event.key < 127) and _types(event.key) else name


def _types(key: int) -> bool:
    """Not Esc, an arrow or the like, which a user may have put in a letter's place."""
    return key == pygame.K_UNKNOWN or (32 <= key < 1 << 30 and key != pygame.K_DELETE)


def key_name(event: pygame.Event) -> str:
    """As pressed, before any rebinding: "ctrl+shift+z"."""
    name, mods = _plain_name(event), getattr(event, "mod", 0)
    control = "ctrl+" if mods & (pygame.KMOD_CTRL | pygame.KMOD_META) else ""
    return f"{control}{'shift+' if mods & pygame.KMOD_SHIFT else ''}{_SAME_KEYS.get(name, name)}"
