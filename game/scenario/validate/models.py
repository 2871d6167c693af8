"""The keys that every rule set's files share."""

from typing import Annotated, Any, Literal

from pydantic import Field

from components.effects import Moment
from components.units import Side
from game.scenario.validate.fields import (
    Folded,
    Id,
    Keyword,
    Model,
    Name,
    Percent,
    Positive,
    Small,
    Text,
)

FORMAT = 1
MAX_UNITS = 200
MAX_CATALOGS = MAX_MODS = 20
MAX_TEMPLATES = 50
MAX_KNOBS, MAX_KNOB_VALUES = 2, 5
MAX_SEED = 2**63 - 1
MaxRounds = Annotated[int, Field(ge=1, le=10_000)]
Lines = Annotated[list[str], Field(max_length=1000)]


class Entry(Model):
    """Something that a catalog can hold: a file may give its id instead, or `from` and changes."""

    name: Name | None = None
    text: Text = ""


class PassiveModel(Model):
    name: Name | None = None
    text: Text = ""
    when: Annotated[Moment, Folded] | None = None
    every: Small = 1
    once: bool = False
    below: Percent = 100


class UnitModel(Entry):
    id: Id
    side: Annotated[Side, Folded]
    figure: Keyword | None = None
    script: Lines | None = None


class GuideStep(Model):
    text: Text
    turn: Small = 1
    until: Keyword = "next"
    point: Keyword = ""


class Caption(Model):
    on: Keyword
    text: Text
    where: dict[str, Any] = Field(default_factory=dict)
    nth: Annotated[int, Field(ge=-1000, le=1000)] = 1
    when: dict[str, Any] = Field(default_factory=dict)
    point: Keyword = ""


class Knob(Model):
    label: Name
    field: Annotated[str, Field(max_length=200), Folded]
    values: Annotated[list[Any], Field(min_length=2, max_length=MAX_KNOB_VALUES)]
    names: Annotated[list[Name], Field(max_length=MAX_KNOB_VALUES)] = Field(default_factory=list)


class OptionsModel(Model):
    max_rounds: MaxRounds | None = None


class Header(Model):
    format: Positive = FORMAT
    rules: Keyword
    mix: Annotated[list[Keyword], Field(max_length=20)] = Field(default_factory=list)
    mods: Annotated[list[Keyword], Field(max_length=MAX_MODS)] = Field(default_factory=list)
    spawns: Annotated[list[Id], Field(max_length=MAX_TEMPLATES)] = Field(default_factory=list)
    title: Name | None = None
    place: Name = ""
    text: Text = ""
    objective: Name = ""
    kind: Annotated[Literal["fight", "demo"], Folded] = "fight"
    difficulty: Annotated[int, Field(ge=1, le=5)] | None = None
    seed: Annotated[int, Field(ge=-MAX_SEED, le=MAX_SEED)] | None = None
    max_rounds: MaxRounds = 100
    options: OptionsModel = Field(default_factory=OptionsModel)
    catalogs: Annotated[list[str], Field(max_length=MAX_CATALOGS)] = Field(default_factory=list)
    rolls: dict[str, Annotated[list[Positive], Field(max_length=10_000)]] = Field(default_factory=dict)
    expect: dict[str, Any] = Field(default_factory=dict)
    guide: Annotated[list[GuideStep], Field(max_length=100)] = Field(default_factory=list)
    teaches: Annotated[list[Keyword], Field(max_length=20)] = Field(default_factory=list)
    caption: Annotated[list[Caption], Field(max_length=100)] = Field(default_factory=list)
    knob: Annotated[list[Knob], Field(max_length=MAX_KNOBS)] = Field(default_factory=list)

    @property
    def last_round(self) -> int:
        return self.options.max_rounds or self.max_rounds
