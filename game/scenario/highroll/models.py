"""The keys of a High Roll file."""

from typing import Annotated

from pydantic import Field

from components.highroll import Element, Kind, Skill
from game.scenario.bouts import models as bouts
from game.scenario.bouts.models import Gauge
from game.scenario.turn_models import InitiativeName
from game.scenario.validate.fields import Change, Count, Few, FewNamed, Folded, Id, Keyword
from game.scenario.validate.models import Entry

Elements = Annotated[list[Annotated[Element, Folded]], Few]


class Passive(bouts.Passive):
    accuracy: Change = 0
    evasion: Change = 0
    critical: Change = 0
    pa: Change = 0
    ma: Change = 0
    taken: Change = 0


class Status(Passive, bouts.Harmful):
    pass


class Ability(bouts.Deed):
    kind: Annotated[Kind, Folded] = "other"
    element: Annotated[Element, Folded] | None = None
    dice: bool | None = None
    strikes: Annotated[int, Field(ge=1, le=5)] = 1
    percent: Annotated[int, Field(ge=1, le=1000)] = 100
    accuracy: Annotated[int, Field(ge=-20, le=20)] = 0
    critical: Annotated[int, Field(ge=0, le=8)] = 0
    drain: bool = False


class Race(Entry):
    id: Id
    abilities: Annotated[list[Ability], Field(max_length=4, default_factory=list)]


class Weapon(Entry):
    pa: Count = 0
    ma: Count = 0
    hand: bool = False


class Fighter(bouts.Sheet):
    pa: Count = 20
    ma: Count = 20
    race: Race | None = None
    weapon: Weapon | None = None
    skills: Annotated[list[Annotated[Skill, Folded]], Few]
    drain: bool = False
    weak: Elements
    half: Elements
    immune: Elements
    absorb: Elements
    spells: Annotated[list[Annotated[Element, Folded]], Field(max_length=40)] | None = None
    abilities: Annotated[list[Ability], Few]
    passives: Annotated[dict[Id, Passive], FewNamed]
    drive_max: Gauge | None = None
    overdrives: Annotated[list[Ability], Few]


class FighterUnit(bouts.DrivenEntrant, Fighter):
    pass


class Lent(bouts.Lent):
    overdrive_percent: Annotated[int, Field(ge=1, le=1000)] = 150


class HighRollFile(bouts.BoutFile):
    initiative: InitiativeName = "high-roll"
    stage: Keyword = "yard"
    lent: Lent = Field(default_factory=Lent)
