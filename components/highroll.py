"""The data of a High Roll fight."""

from typing import Literal

from msgspec import Struct

from components.bouts import BoutAbility

Element = Literal["fire", "ice", "thunder", "water", "earth", "air", "light", "dark"]
Skill = Literal["accuracy-1", "agility-1", "hype-p", "hype-m"]
Affinity = Literal["weak", "half", "immune", "absorb"]
Kind = Literal["physical", "magical", "other"]
UNLOCK_LEVELS = (1, 25, 50, 75)


class Ability(BoutAbility, frozen=True, kw_only=True):
    """A racial ability, and also the plain attack and each plain spell."""

    kind: Kind
    element: str | None = None
    # Without dice, it always hits for normal damage.
    dice: bool = True
    strikes: int = 1
    # The share of PA or MA that it uses.
    percent: int = 100
    # How many more faces of the d20 hit, and of the d10 are critical.
    accuracy: int = 0
    critical: int = 0
    drain: bool = False


class Weapon(Struct, frozen=True):
    name: str
    pa: int = 0
    ma: int = 0
    hand: bool = False


class HighRollSheet(Struct, frozen=True):
    pa: int
    ma: int
    weapon: Weapon | None = None
    race: str = ""
    skills: tuple[Skill, ...] = ()
    drain: bool = False
    affinities: tuple[tuple[str, Affinity], ...] = ()
    spells: tuple[str, ...] = ()
    abilities: tuple[Ability, ...] = ()
    # Its race's abilities that its level does not allow yet, each with the level that does.
    locked: tuple[tuple[Ability, int], ...] = ()
