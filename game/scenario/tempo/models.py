"""The keys of a Tempo file."""

from typing import Annotated

from pydantic import Field

from components.momentum import Kind
from game.scenario.bouts import models as bouts
from game.scenario.bouts.models import Gauge
from game.scenario.turn_models import InitiativeName
from game.scenario.validate.fields import (
    Change,
    Few,
    FewNamed,
    Folded,
    Id,
    Keyword,
    Model,
    Percent,
    Positive,
    Small,
    about,
)
from game.scenario.validate.models import Rolls

Factor = Annotated[float, Field(ge=0, le=10)]
# Percent.
Boost = Annotated[int, Field(ge=0, le=1000)]


class Passive(bouts.Passive):
    attack: Change = about("Adds this percentage to Attack, which keeps at least a tenth", 0)
    defense: Change = about("Adds this percentage to Defense, which keeps at least a tenth", 0)
    accuracy: Change = about("Added to the accuracy of its holder's moves", 0)


class Status(Passive, bouts.Harmful):
    pass


class Combo(Model):
    power: Boost = about("The percentage of power that it adds", 0)
    effects: Annotated[list[bouts.Effect], Few] = about("What else happens, such as healing or a status")


class Move(bouts.Deed):
    power: Annotated[int, Field(ge=0, le=10_000)] = about(
        "Its strength. At 0 it does no damage, and has no styles", 0
    )
    accuracy: Percent = about("The percentage of times that it hits", 100)
    type: Id | None = about("Looked up in the type chart. With none, it is neutral to all", None)
    momentum: Annotated[Kind, Folded] | None = about(
        "With Momentum: the token that it leaves. By default, rush if it does damage", None
    )
    combo: dict[Annotated[Kind, Folded], Combo] = about(
        "With Momentum: what it gains by spending each kind of token", default_factory=dict
    )


class Creature(bouts.Sheet):
    level: Small = about("Counts in its damage, and in everyone's wait", 5)
    attack: Positive = about("Raises the damage of its moves", 20)
    defense: Positive = about("Lowers the damage that it takes", 20)
    types: Annotated[list[Id], Field(max_length=2, default_factory=list)] = about(
        "One or two, looked up in the type chart"
    )
    moves: Annotated[list[Move], Few] = about("What it can do. With none, it can only skip")
    passives: Annotated[dict[Id, Passive], FewNamed] = about("Bonuses and triggers that are always there")
    drive_max: Gauge | None = about("With Drive: the size of the gauge. By default, lent.drive_max", None)
    overdrives: Annotated[list[Move], Few] = about(
        "With Drive: what a full gauge can fire. By default, All Out"
    )


class CreatureUnit(bouts.DrivenEntrant, Creature):
    pass


class House(Model):
    chart: Annotated[dict[Id, dict[Id, Factor]], Field(max_length=40)] = about(
        "For each type of move, its factor on each type of creature", default_factory=dict
    )


class Lent(bouts.Lent):
    overdrive_power: Annotated[int, Field(ge=1, le=10_000)] = about(
        "Of the plain Overdrive, for a unit that lists none", 100
    )
    combo_power: Boost = about("The percentage of power that rush adds, for a unit that lists no combo", 40)


class TempoFile(bouts.BoutFile):
    initiative: InitiativeName = "action-value"
    stage: Keyword = "garden"
    rolls: Rolls = about(
        "Forced dice: initiative, hit and chance (d100), crit (d24; 1 is one), spread (85 to 100), amount"
    )
    house: House = about("The rule set's own numbers, changed for this fight", default_factory=House)
    lent: Lent = about("The numbers of the borrowed mechanics", default_factory=Lent)
