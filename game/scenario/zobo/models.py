"""The keys of a zobo file."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from components import momentum
from components.grid import Color
from game.scenario.validate.effects import EffectModel, effect_model
from game.scenario.validate.fields import (
    Change,
    Count,
    DiceText,
    FewNamed,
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
from game.scenario.validate.models import (
    MAX_UNITS,
    Entry,
    GuideStep,
    Header,
    Lines,
    OptionsModel,
    PassiveModel,
    UnitModel,
)
from systems.core.orders import fold
from systems.zobo.effects import EFFECTS

MAX_SIDE = 100
TurnMoment = Literal["fight-start", "turn-start", "declare", "hit", "hurt", "fall", "turn-end"]
Kind = Annotated[momentum.Kind, Folded]
Slot = Literal[
    "head-1", "head-2", "eyes", "mouth", "neck", "torso",
    "left-back", "right-back", "left-arm", "right-arm", "left-leg", "right-leg",
]  # fmt: skip


def _join_rows(value: Any) -> Any:
    return (
        "\n".join(value) if isinstance(value, list) and all(isinstance(row, str) for row in value) else value
    )


ColorName = Annotated[Color, Folded]
Pair = Field(min_length=2, max_length=2)
Point = Annotated[list[Annotated[int, Field(ge=0, le=MAX_SIDE - 1)]], Pair]
Extent = Annotated[list[Annotated[int, Field(ge=1, le=MAX_SIDE)]], Pair]
Drawing = Annotated[str, BeforeValidator(_join_rows, json_schema_input_type=str | list[str])]
Stat = Annotated[int, Field(ge=10, le=9999)]
StatChange = Change
SuitFactor = Annotated[float, Field(ge=-1, le=2)]
MonsterFactor = Annotated[float, Field(ge=-10, le=10)]


class _GridEffect(EffectModel):
    radius: Annotated[int, Field(ge=0, le=100)] | None = Field(
        None, description="How far from the user it reaches, in squares"
    )


_IGNORED = {
    "amount": DiceText,
    "status": Id | None,
    "duration": Small,
    "color": ColorName | None,
    "unit": Id | None,
}
Effect: Any = effect_model(EFFECTS, _GridEffect, _IGNORED)
Effects = Annotated[list[Effect], Field(max_length=20, default_factory=list)]


class Passive(PassiveModel):
    when: Annotated[TurnMoment, Folded] | None = None
    dealt: Annotated[int, Field(ge=-10_000, le=10_000)] = 0
    taken: Annotated[float, Field(ge=0, le=10)] = 1
    effects: Effects
    color: ColorName | None = None
    against: Annotated[list[Id], Field(max_length=MAX_UNITS)] | None = None
    holds: bool = False


class Status(Passive):
    harmful: bool = True


class Shaped(Model):
    """Who an attack hits. `shape` is a name, or rows drawn facing up with @ for the user and x for a hit."""

    name: Name | None = None
    text: Text = ""
    shape: Drawing = "line"
    range: Small = 1
    targets: Annotated[int, Field(ge=1, le=200)] | None = None
    friendly_fire: bool = False
    extreme: bool = False
    effects: Effects


class Special(Shaped):
    every: Small
    color: ColorName | None = None
    damage: Count = 0


class Skill(Shaped):
    color: ColorName | None = None
    damage: Count | None = None
    at: Annotated[Literal["start", "end"], Folded] = "start"
    cooldown: Annotated[int, Field(ge=0, le=100)] = 0
    every: Small | None = None
    on_demand: bool = True


class Move(Model):
    name: Name | None = None
    text: Text = ""
    distance: Small = 2
    leap: bool = False
    cooldown: Annotated[int, Field(ge=0, le=100)] = 0
    effects: Effects


class NamedAttack(Shaped):
    color: ColorName | None = None
    damage: Count = 0
    tell: bool = True
    wind_up: Annotated[int, Field(ge=0, le=20)] = 0
    cooldown: Annotated[int, Field(ge=0, le=100)] = 0


class Grants(Entry):
    """What any piece of gear, and any unit, can give."""

    attacks: Annotated[dict[Id, NamedAttack], FewNamed]
    skills: Annotated[dict[Id, Skill], FewNamed]
    moves: Annotated[dict[Id, Move], FewNamed]
    passives: Annotated[dict[Id, Passive], FewNamed]


class Weapon(Grants, Shaped):
    color: ColorName
    damage: Count
    speed: Annotated[Literal["slow", "normal", "fast"], Folded] = "normal"
    wind_up: Annotated[list[Annotated[int, Field(ge=0, le=100)]], Pair] | None = None
    per_charge: Count | None = None
    flurry: Small | None = None
    tell: bool = False
    specials: Annotated[dict[Id, Special], FewNamed]


class SuitResist(Model):
    red: SuitFactor = 1
    white: SuitFactor = 1
    black: SuitFactor = 1
    pale: SuitFactor = 1


class MonsterResist(Model):
    red: MonsterFactor = 1
    white: MonsterFactor = 1
    black: MonsterFactor = 1
    pale: MonsterFactor = 1


class Suit(Grants):
    level: Annotated[int, Field(ge=1, le=5)] = 1
    resist: SuitResist = Field(default_factory=SuitResist)


class Gift(Grants):
    slot: Annotated[Slot, BeforeValidator(lambda v: fold(v).replace(" ", "-") if isinstance(v, str) else v)]
    fortitude: StatChange = 0
    prudence: StatChange = 0
    temperance: StatChange = 0
    justice: StatChange = 0


class Overdrive(Shaped):
    color: ColorName | None = None
    damage: Count | None = None


class Finisher(Overdrive):
    threshold: Annotated[int, Field(ge=1, le=100)] = 50
    wind_up: Annotated[int, Field(ge=0, le=4)] = 0


class Combo(Model):
    name: Name | None = None
    text: Text = ""
    needs: Kind | None = None
    damage: Count | None = None
    effects: Effects


class Borrower(Grants):
    """What a unit brings to a mix. Without the mechanic, its keys do nothing."""

    drive_max: Annotated[int, Field(ge=1, le=1000)] = 6
    overdrive: Overdrive = Field(default_factory=lambda: Overdrive.model_validate({}))
    makes: Kind = "rush"
    combo: Combo = Field(default_factory=lambda: Combo.model_validate({}))
    finisher: Finisher = Field(default_factory=lambda: Finisher.model_validate({}))


class Hero(Borrower):
    figure: Keyword | None = None
    fortitude: Stat = 30
    prudence: Stat = 30
    temperance: Stat = 30
    justice: Stat = 30
    weapon: Weapon | None = None
    suit: Suit | None = None
    gifts: Annotated[list[Gift], Field(max_length=12, default_factory=list)]


class Monster(Borrower):
    figure: Keyword | None = None
    hp: Positive = 50
    sp: Positive | None = None
    level: Annotated[int, Field(ge=1, le=10)] = 1
    size: Annotated[list[Annotated[int, Field(ge=1, le=20)]], Pair] = Field(default_factory=lambda: [1, 1])
    actions: Annotated[int, Field(ge=0, le=100)] = 10
    max_moves: Annotated[int, Field(ge=0, le=5)] = 5
    resist: MonsterResist = Field(default_factory=MonsterResist)
    weapon: Weapon | None = None
    yields: bool = False
    sentient: bool = False
    pattern: Annotated[
        list[Annotated[str, Field(max_length=400)]], Field(max_length=50, default_factory=list)
    ]
    prefers: Annotated[Literal["nearest", "weakest", "farthest"], Folded] = "nearest"
    retreat: Annotated[int, Field(ge=0, le=5)] = 0
    flees_below: Percent = 0


class Start(Model):
    hp: Count | None = None
    sp: Count | None = None
    charges: Count = 0
    drive: Count = 0
    morale: Annotated[int, Field(ge=-100, le=100)] = 0


class GridUnit(UnitModel):
    at: Point | None = None
    start: Start = Field(default_factory=Start)
    arrives: Annotated[int, Field(ge=1, le=10_000)] | None = None
    summoned: bool = False

    @property
    def comes_later(self) -> bool:
        return self.summoned or (self.arrives or 1) > 1


class HeroUnit(GridUnit, Hero):
    pass


class MonsterUnit(GridUnit, Monster):
    opening: Lines = Field(default_factory=list)


class Zone(Model):
    at: Point
    size: Extent = Field(default_factory=lambda: [1, 1])


class Options(OptionsModel):
    black_counts: Annotated[Literal["twice", "once"], Folded] = "twice"
    weaker_monsters: Annotated[Literal["halve", "subtract"], Folded] = "halve"


class Lesson(GuideStep):
    until: Annotated[Literal["next", "move", "attack", "wind-up", "safe", "preview", "execute"], Folded] = (
        "next"
    )
    point: Annotated[
        Literal["", "party", "enemies", "tells", "timeline", "forecast", "buttons", "preview", "execute"],
        Folded,
    ] = ""


class ZoboFile(Header):
    map: Drawing | None = None
    theme: Keyword = "belfry"
    debris_hp: Positive | None = None
    structure_hp: Positive | None = None
    entrance: Point | None = None
    placement: Annotated[list[Zone], Field(max_length=100, default_factory=list)]
    goal: Annotated[Literal["defeat", "escape"], Folded] = "defeat"
    options: Options = Field(default_factory=Options)
    guide: Annotated[list[Lesson], Field(max_length=100, default_factory=list)]  # type: ignore[assignment]
