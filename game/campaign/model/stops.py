"""The keys of a campaign's stops, and of their outcomes."""

from typing import Annotated, Literal

from pydantic import Field

from game.campaign.model.common import MOST_HEROES, ColorName, Level, Strength, few, table
from game.scenario.validate.fields import (
    Count,
    Folded,
    Id,
    Keyword,
    Model,
    Name,
    Percent,
    Text,
)

CheckKind = Literal["physical", "mental", "social"]
PickKind = Literal["any", "weapon", "suit", "gift", "item"]


class Outcome(Model):
    text: Text = ""
    gold: Count = 0
    exp: Count = 0
    level: Level | None = None
    heal: Percent = 0
    hurt: Percent = 0
    cures: bool = False
    condition: Id | None = None
    lanterns: Annotated[int, Field(ge=0, le=9)] = 0
    uncovers: bool = False
    finds: list[Id] = few(8)
    drops: dict[Id, Percent] = table(8)
    # Each is a choice of one thing in three: of a kind, or of `any` but items.
    picks: list[Annotated[PickKind, Folded]] = few(3)


class Check(Model):
    kind: Annotated[CheckKind, Folded]
    difficulty: Annotated[int, Field(ge=0, le=30)]
    successes: Annotated[int, Field(ge=1, le=8)] = 3
    failures: Annotated[int, Field(ge=1, le=8)] = 3


class Choice(Model):
    label: Name
    cost: Count = 0
    check: Check | None = None
    then: Outcome | None = None
    otherwise: Outcome | None = None


class Danger(Model):
    """What each failed die does to whoever rolls it."""

    color: ColorName
    damage: Count
    level: Annotated[int, Field(ge=1, le=10)] | None = None


class Place(Model):
    title: Name
    text: Text = ""
    picture: Keyword = "stair"
    figure: Keyword | None = None


class Encounter(Place):
    """Work, an event or a rest. `then` and `otherwise` stand for a choice that has none of its own."""

    danger: Danger | None = None
    choices: Annotated[list[Choice], Field(min_length=1, max_length=4)]
    then: Outcome = Field(default_factory=Outcome)
    otherwise: Outcome = Field(default_factory=Outcome)


class Shop(Place):
    stock: Annotated[list[Id], Field(min_length=1, max_length=8)]


class Generated(Model):
    """The foes of a grid fight that each run makes afresh."""

    monsters: Annotated[list[Id], Field(min_length=1, max_length=20)]
    count: Annotated[int, Field(ge=1, le=8)] = 3
    level: Annotated[int, Field(ge=1, le=10)] | None = None


class Fight(Model):
    """Its other keys are a scenario's, with the foes alone as units."""

    rules: Keyword
    title: Name
    text: Text = ""
    heroes: Annotated[int, Field(ge=1, le=MOST_HEROES)] = MOST_HEROES
    at: list[list[int]] = few(MOST_HEROES)
    boss: bool = False
    elite: bool = False
    strength: Strength = 100
    then: Outcome = Field(default_factory=Outcome)
    # What takes its lane once the player has won it in an earlier run.
    instead: Id | None = None
    generate: Generated | None = None
    # In a save: the fight with `generate` from which this one was made.
    made_from: Id | None = None
