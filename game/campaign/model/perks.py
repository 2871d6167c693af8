"""The keys of a campaign's heroes, and of all that they can have."""

from typing import Annotated, Literal

from pydantic import Field

from game.campaign.model.common import Change, ColorName, Keys, Level, Named, Stat, few, table
from game.scenario.validate.fields import (
    Count,
    Folded,
    Id,
    Keyword,
    Model,
    Name,
    Positive,
    Text,
)
from game.scenario.zobo.models import Slot, SuitResist


class Perk(Named):
    """Anything that a hero can have. Its numbers count in every rule set; `sheet` adds keys to one's unit."""

    fortitude: Change = 0
    prudence: Change = 0
    temperance: Change = 0
    justice: Change = 0
    might: Change = 0
    guard: Change = 0
    weight: Change = 0
    sheet: dict[Keyword, Keys] = table(20)
    # The ways of playing that it serves, such as "fire".
    tags: list[Id] = few(4)


class Lesson(Perk):
    level: Level


class Talents(Model):
    """A choice that a level brings."""

    level: Annotated[int, Field(ge=2, le=999)]
    options: Annotated[list[Perk], Field(min_length=2, max_length=3)]


class FieldHeal(Named):
    level: Level = 1
    mp: Count = 0
    heal: Positive
    everyone: bool = False


class Finisher(Named):
    level: Level
    # The keys of an attack of the Finisher rules.
    attack: Keys


class Stats(Model):
    fortitude: Stat
    prudence: Stat
    temperance: Stat
    justice: Stat


class Race(Perk):
    learn: list[Lesson] = few(40)


class Calling(Race):
    """A class."""

    stats: Stats
    weapon: Id
    suit: Id
    items: list[Id] = few(3)
    # Those that look the part, the best first.
    figures: list[Keyword] = few(8)
    # The HP that one LP buys between fights.
    endurance: Count = 0
    field: list[FieldHeal] = few(3)
    finishers: list[Finisher] = few(6)
    talents: list[Talents] = few(12)


class Origin(Named):
    """A first death, and the Unique Toll that it left."""

    truth: Text
    toll: Perk
    upgraded: Perk


class Thing(Perk):
    price: Count = 0
    picture: Keyword = ""


class Weapon(Thing):
    classes: list[Id] = few(20)

    def is_for(self, calling: str) -> bool:
        return not self.classes or calling in self.classes


class Suit(Thing):
    level: Annotated[int, Field(ge=1, le=5)]
    resist: SuitResist = Field(default_factory=SuitResist)
    abilities: Id | None = None


class Gift(Thing):
    slot: Annotated[Slot, Folded]
    abilities: Id | None = None


class Remedy(Model):
    hp: Count = 0
    sp: Count = 0
    mp: Count = 0
    lp: Count = 0
    cures: bool = False


class Item(Named):
    price: Count = 0
    picture: Keyword = ""
    # What it does between fights, and the keys of the item that it is in rows.
    field: Remedy | None = None
    rows: Keys | None = None


class Toll(Perk):
    kind: Annotated[Literal["body", "resist", "skill"], Folded]
    causes: list[Keyword] = few(20)
    # Figures: dying to one earns it, and a Resist Toll then guards against them.
    sources: list[Keyword] = few(20)
    color: ColorName | None = None
    taken: Annotated[float, Field(ge=0, le=1)] = 1


class Preset(Model):
    name: Name
    figure: Keyword
    calling: Id = Field(alias="class")
    race: Id
    origin: Id
    stats: Stats | None = None
