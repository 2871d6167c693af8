"""The game's colours."""

from collections import defaultdict
from functools import cache

import pygame

INK = "#120f1c"
BACKGROUND = "#0b0e17"
PANEL = "#151b2b"
RAISED = "#212a41"
BUTTON = "#2c3754"
EDGE = "#3a4766"
TEXT = "#f1ead8"
DIM = "#9aa7c0"
FAINT = "#66728c"
GOLD = "#ffc94d"
ALLY = "#4fd6b8"
ENEMY = "#ff8a4a"
NEUTRAL = "#c9bfa4"
HP = "#74d36b"
SP = "#5aa9ff"
ALARM = "#ff8f85"
WOUND = "#8f1f2a"
MADNESS = "#e08cff"
DAMAGE = {"red": "#ff5a52", "white": "#fff3d1", "black": "#b783ff", "pale": "#6fe6f2"}
_ELEMENTS = {
    "magical": "#c9a2ff",
    "ice": "#a8e8ff",
    "thunder": "#ffe14d",
    "leaf": "#8fd65a",
    "light": "#fff3d1",
    "dark": "#b783ff",
    "physical": TEXT,
    "supreme": "#ffe27a",
    "fire": "#ff6b52",
    "water": "#5aa9ff",
    "air": "#8fe8c8",
    "earth": "#d0a060",
    "heal": HP,
    "status": "#c68cff",
}
# A designer's own type of damage is plain.
ELEMENT = defaultdict(lambda: TEXT, _ELEMENTS)
MOMENTUM = {**ELEMENT, "launch": GOLD, "pin": "#e58cd0", "rush": ENEMY, "recovery": HP}


@cache
def mix(start: str, end: str, share: float) -> str:
    color = pygame.Color(start).lerp(end, share)
    return f"#{color.r:02x}{color.g:02x}{color.b:02x}"


def side_color(side: str) -> str:
    return ALLY if side == "player" else NEUTRAL if side == "neutral" else ENEMY
