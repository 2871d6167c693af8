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
)

Factor = Annotated[float, Field(ge=0, le=10)]
# Percent.
Boost = Annotated[int, Field(ge=0, le=1000)]


class Passive(bouts.Passive):
    attack: Change = 0
    defense: Change = 0
    accuracy: Change = 0


class Status(Passive, bouts.Harmful):
    pass


class Combo(Model):
    power: Boost = 0
    effects: Annotated[list[bouts.Effect], Few]


class Move(bouts.Deed):
    power: Annotated[int, Field(ge=0, le=10_000)] = 0
    accuracy: Percent = 100
    type: Id | None = None
    momentum: Annotated[Kind, Folded] | None = None
    combo: Annotated[dict[Annotated[Kind, Folded], Combo], Field(default_factory=dict)]


class Creature(bouts.Sheet):
    level: Small = 5
    attack: Positive = 20
    defense: Positive = 20
    types: Annotated[list[Id], Field(max_length=2, default_factory=list)]
    moves: Annotated[list[Move], Few]
    passives: Annotated[dict[Id, Passive], FewNamed]
    drive_max: Gauge | None = None
    overdrives: Annotated[list[Move], Few]


class CreatureUnit(bouts.DrivenEntrant, Creature):
    pass


class House(Model):
    chart: Annotated[dict[Id, dict[Id, Factor]], Field(max_length=40)] = Field(default_factory=dict)


class Lent(bouts.Lent):
    overdrive_power: Annotated[int, Field(ge=1, le=10_000)] = 100
    combo_power: Boost = 40


class TempoFile(bouts.BoutFile):
    initiative: InitiativeName = "action-value"
    stage: Keyword = "garden"
    house: House = Field(default_factory=House)
    lent: Lent = Field(default_factory=Lent)
