"""The keys of a Finisher file."""

from typing import Annotated, Any, get_type_hints

from pydantic import Field, create_model

from components import finisher
from components.finisher import AttackType, Flag, Reach, Tier
from game.scenario.bouts import models as bouts
from game.scenario.turn_models import InitiativeName
from game.scenario.validate.effects import effect_model
from game.scenario.validate.fields import (
    Change,
    Count,
    Few,
    FewNamed,
    Folded,
    Id,
    Keyword,
    Model,
    Percent,
    Positive,
)
from game.scenario.validate.models import Entry
from systems.finisher.effects import EFFECTS

_Number = Annotated[int, Field(ge=0, le=1000)]
_SHARES = (
    "free_discount",
    "cripple_chance",
    "brace_damage",
    "cover_damage",
    "broken_strength",
    "desperate_below",
)
_LIMITS: dict[str, Any] = {
    **dict.fromkeys(_SHARES, Percent),
    **dict.fromkeys(
        ("splash_targets", "exhausted_turns", "cripple_turns"), Annotated[int, Field(ge=1, le=100)]
    ),
    "repeat_strength": Annotated[list[Percent], Field(min_length=1, max_length=10)],
}
_HOUSE_KEYS: dict[str, Any] = {
    key: (
        _LIMITS.get(
            key, _Number if kind is int else Annotated[list[_Number], Field(min_length=1, max_length=4)]
        ),
        ...,
    )
    for key, kind in get_type_hints(finisher.FinisherRules).items()
}
House: type[Model] = create_model("House", __base__=Model, **_HOUSE_KEYS)


Effect: Any = effect_model(EFFECTS)


class Passive(bouts.Passive):
    effects: Annotated[list[Effect], Few]
    force: Change = 0


class Status(Passive, bouts.Harmful):
    pass


class Attack(Entry):
    id: Id
    tier: Annotated[Tier, Folded] = "special"
    level: Annotated[int, Field(ge=0, le=15)] = 5
    flags: Annotated[list[Annotated[Flag, Folded]], Few]
    type: Annotated[AttackType, Folded] = "physical"
    reach: Annotated[Reach, Folded] = "melee"
    demoted: bool = False
    threshold: Percent | None = None


class Fighter(bouts.Sheet):
    hp: Positive = 200
    mana: Count = 100
    power: Positive = 20
    magic: Positive = 20
    vigor: Positive = 20
    spirit: Positive = 20
    darkness: bool = False
    attacks: Annotated[list[Attack], Few]
    passives: Annotated[dict[Id, Passive], FewNamed]


class Start(bouts.Start):
    mana: Count | None = None
    morale: Annotated[int, Field(ge=-100, le=100)] = 0


class FighterUnit(bouts.Entrant, Fighter):
    start: Start = Field(default_factory=Start)


class FinisherFile(bouts.BoutFile):
    initiative: InitiativeName = "high-roll"
    stage: Keyword = "theatre"
    house: House | None = None  # type: ignore[valid-type]
