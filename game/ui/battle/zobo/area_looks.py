"""The colour and the icon of an area, from what it does."""

from typing import NamedTuple

from components.grid import Attack
from game.ui.kit.palette import ALARM, DAMAGE, ENEMY, HP, MADNESS, side_color
from systems.effects.shared import Heal, Kill
from systems.objectives.effects import Spawn
from systems.zobo.areas import Area
from systems.zobo.effects import ColorDamage, LayTile
from systems.zobo.moving_effects import Shove, Teleport

_SIDED = ("allies", "others", "heroes", "monsters")
_LAYS = "#f0d9a0"


class Look(NamedTuple):
    color: str
    icon: str


def look_of(area: Area) -> Look:
    match deed := area.deed:
        case ColorDamage() | Attack():
            return Look(DAMAGE[deed.color], deed.color)
        case Kill():
            return Look(DAMAGE["red"], "skull")
        case Spawn():
            return Look(side_color(deed.side), "spawn")
        case LayTile():
            return Look(_LAYS, "tile")
        case Teleport():
            return Look(MADNESS, "arrive")
        case Shove():
            return Look(ALARM, "impact")
        case Heal():
            return Look(HP, "heart")
    if area.side and deed.on in _SIDED:
        # What is only for its user's own, or what a thing gives the monsters, is taken to help them.
        if area.side == "player" and deed.spreads_to("player", area.side, False):
            return Look(HP, "star")
        if area.side != "player" and deed.spreads_to("enemy", area.side, False):
            return Look(ENEMY, "star")
    return Look(HP if deed.worth() > 0 else MADNESS, "star")


def is_friendly(area: Area) -> bool:
    """Whether it is a hero's, and does good."""
    return area.side == "player" and look_of(area).color == HP
