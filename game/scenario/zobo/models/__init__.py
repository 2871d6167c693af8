"""The keys of a zobo file."""

from game.scenario.zobo.models.effects import Condition, Effect, Passive, Status, Tile
from game.scenario.zobo.models.fields import MAX_SIDE
from game.scenario.zobo.models.fight import Options, ZoboFile, Zone
from game.scenario.zobo.models.gear import (
    Combo,
    Gift,
    Grants,
    Move,
    Shaped,
    Skill,
    Slot,
    Suit,
    SuitResist,
    Weapon,
)
from game.scenario.zobo.models.units import Borrower, GridUnit, Hero, HeroUnit, Monster, MonsterUnit

__all__ = [
    "MAX_SIDE",
    "Borrower",
    "Combo",
    "Condition",
    "Effect",
    "Gift",
    "Grants",
    "GridUnit",
    "Hero",
    "HeroUnit",
    "Monster",
    "MonsterUnit",
    "Move",
    "Options",
    "Passive",
    "Shaped",
    "Skill",
    "Slot",
    "Status",
    "Suit",
    "SuitResist",
    "Tile",
    "Weapon",
    "ZoboFile",
    "Zone",
]  # fmt: skip
