"""The keys of a High Roll file."""

from typing import Annotated

from pydantic import Field

from components.highroll import Element, Kind, Skill
from game.scenario.bouts import models as bouts
from game.scenario.bouts.models import Gauge
from game.scenario.turn_models import InitiativeName
from game.scenario.validate.fields import Change, Count, Few, FewNamed, Folded, Id, Keyword, Small, about
from game.scenario.validate.models import Entry, Rolls

Elements = Annotated[list[Annotated[Element, Folded]], Few]


class Passive(bouts.Passive):
    accuracy: Change = about("How many more faces of its holder's d20 hit", 0)
    evasion: Change = about("How many fewer faces of a foe's d20 hit its holder", 0)
    critical: Change = about("How many more faces of its holder's d10 are critical", 0)
    pa: Change = about("Added to its holder's PA", 0)
    ma: Change = about("Added to its holder's MA", 0)
    taken: Change = about("Changes the damage that its holder takes, by this percentage", 0)


class Status(Passive, bouts.Harmful):
    pass


class Ability(bouts.Deed):
    kind: Annotated[Kind, Folded] = about(
        "Physical uses PA, magical uses MA, and other has only its effects", "other"
    )
    element: Annotated[Element, Folded] | None = about("Checked against the target's weaknesses", None)
    dice: bool | None = about(
        "Without dice it always hits, for normal damage. By default, only the kind other has none", None
    )
    strikes: Annotated[int, Field(ge=1, le=5)] = about("On each target, each with its own dice", 1)
    percent: Annotated[int, Field(ge=1, le=1000)] = about("The share of PA or MA that it uses", 100)
    accuracy: Annotated[int, Field(ge=-20, le=20)] = about("How many more faces of the d20 hit", 0)
    critical: Annotated[int, Field(ge=0, le=8)] = about("How many more faces of the d10 are critical", 0)
    drain: bool = about("Its physical hits give their user HP", False)


class Race(Entry):
    id: Id = about("What orders, scripts and sweeps call it")
    abilities: Annotated[list[Ability], Field(max_length=4, default_factory=list)] = about(
        "In the order in which they unlock"
    )


class Weapon(Entry):
    pa: Count = about("Added to its holder's PA", 0)
    ma: Count = about("Added to its holder's MA", 0)
    hand: bool = about("Its PA counts even in an unarmed blow", False)


class Fighter(bouts.Sheet):
    level: Small = about("Unlocks its race's abilities", 1)
    pa: Count = about("The damage of its physical critical. A normal hit does half", 20)
    ma: Count = about("The damage of its magical critical. A normal hit does half", 20)
    race: Race | None = about("Has up to four abilities, which unlock by level", None)
    weapon: Weapon | None = about("Adds to its PA and MA", None)
    skills: Annotated[list[Annotated[Skill, Folded]], Few] = about(
        "Learnt skills. hype-p needs the race karada, and hype-m seishin"
    )
    drain: bool = about("Its physical hits give their user HP", False)
    weak: Elements = about("The elements that do more to it")
    half: Elements = about("The elements that do half to it")
    immune: Elements = about("The elements that do nothing to it")
    absorb: Elements = about("The elements that heal it")
    spells: Annotated[list[Annotated[Element, Folded]], Field(max_length=40)] | None = about(
        "The elements that it can cast. By default, all", None
    )
    abilities: Annotated[list[Ability], Few] = about(
        "Its racial abilities. Its race and level must allow each"
    )
    passives: Annotated[dict[Id, Passive], FewNamed] = about("Bonuses and triggers that are always there")
    drive_max: Gauge | None = about("With Drive: the size of the gauge. By default, lent.drive_max", None)
    overdrives: Annotated[list[Ability], Few] = about(
        "With Drive: what a full gauge can fire. By default, All Out"
    )


class FighterUnit(bouts.DrivenEntrant, Fighter):
    pass


class Lent(bouts.Lent):
    overdrive_percent: Annotated[int, Field(ge=1, le=1000)] = about(
        "The damage of the plain Overdrive, as a percentage of a normal hit", 150
    )


class HighRollFile(bouts.BoutFile):
    initiative: InitiativeName = "high-roll"
    stage: Keyword = "yard"
    rolls: Rolls = about(
        "Forced dice: initiative, hit (d20), damage (d10, only on a hit), chance (d100) and amount"
    )
    lent: Lent = about("The numbers of the borrowed mechanics", default_factory=Lent)
