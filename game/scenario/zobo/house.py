"""The house numbers, which live in `assets/rules/zobo.toml`."""

from functools import cache, cached_property

import assets
from components.grid import Madness
from game.scenario.validate.fields import Model
from game.scenario.zobo.models import Skill, Weapon


class Mix(Model):
    overdrive_damage: int
    overdrive_range: int
    combo_damage: int
    finisher_damage: int
    morale: dict[str, int]


class House(Model):
    structure_hp: int
    default_map: list[int]
    ex_actions: int
    ex_extra_of_a_kind: int
    unarmed: Weapon
    mix: Mix
    madness: dict[Madness, dict[str, Skill]]

    @cached_property
    def debris_hp(self) -> int:
        tiles = assets.read_toml("catalogs", "zobo", "tiles.toml")
        return int(tiles["tile"]["debris"]["hp"])


@cache
def house() -> House:
    return House.model_validate(assets.read_toml("rules", "zobo.toml"))
