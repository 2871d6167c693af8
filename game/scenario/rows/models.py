"""The keys of a rows file."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from components.effects import Recipient
from components.rows import Aim, RowName
from game.scenario.turn_models import InitiativeName, Lesson, Paced, TurnsFile
from game.scenario.validate.effects import WHO, EffectModel, effect_model
from game.scenario.validate.fields import (
    Change,
    Count,
    DiceText,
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
from game.scenario.validate.models import Entry, PassiveModel, UnitModel
from systems.rows.effects import EFFECTS, DamageType

Element = Annotated[Literal["fire", "water", "air", "earth"], Folded]
MomentumKind = Literal["launch", "pin", "rush", "fire", "water", "air", "earth", "recovery"]
Applies = Literal[
    "technique", "spell", "attack", "melee", "firearm", "heal", "item", "quick", "overdrive",
    "physical", "supreme", "fire", "water", "air", "earth", "white", "black",
]  # fmt: skip
Steps = Annotated[int, Field(ge=-10, le=10)]


def _listed(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


Elements = Annotated[
    list[Element], BeforeValidator(_listed, json_schema_input_type=Element | list[Element]), Few
]


class _RowsEffect(EffectModel):
    on: Annotated[Recipient, Folded] = Field("target", description=WHO)  # type: ignore[assignment]


Effect: Any = effect_model(EFFECTS, _RowsEffect, ignored={"amount": DiceText})
Effects = Annotated[list[Effect], Few]


class Bonuses(Model):
    potency: Change = 0
    dice: Steps = 0
    die_size: Annotated[int, Field(ge=0, le=10)] = 0
    cos: Change = 0
    roll: Change = 0
    momentum: Change = 0
    mp_cost: Change = 0
    healing: Change = 0
    healed: Change = 0
    drive: Change = 0
    kinetic_dealt: Change = 0
    kinetic_taken: Change = 0
    elemental_dealt: Change = 0
    elemental_taken: Change = 0
    damage_over_time: Change = 0


class Passive(PassiveModel, Bonuses):
    applies: Annotated[Applies, Folded] | None = None
    effects: Effects


class Status(Entry, Bonuses):
    """At II, every number is doubled."""

    harmful: bool = True


Passives = Annotated[dict[Id, Passive], FewNamed]


class Item(Entry):
    id: Id
    potency: DiceText | None = None
    damage: Annotated[Literal[DamageType, "heal", "white", "black"], Folded] = "physical"
    targets: Annotated[int, Field(ge=1, le=200)] = 1
    effects: Effects
    aim: Annotated[Aim, Folded] | None = None


class Ability(Item):
    kind: Annotated[Literal["technique", "spell", "other"], Folded] = "technique"
    slot: Annotated[Literal["action", "quick", "overdrive", "dazed"], Folded] = "action"
    mp: Count = 0
    cos: Annotated[int, Field(ge=0, le=1000)] = 80
    scratch: Count = 0
    threshold: Small | None = None
    momentum: Keyword | None = None
    combo: Annotated[
        dict[Annotated[MomentumKind, Folded], Annotated[list[Effect], Field(max_length=40)]],
        Field(default_factory=dict),
    ]


class Weapon(Entry):
    id: Id
    potency: DiceText = "1d4+2"
    momentum: Annotated[MomentumKind, Folded] = "rush"
    ammo: Small | None = None
    weight: Change = 0
    properties: Passives


class Implement(Entry):
    id: Id
    weight: Change = 0
    properties: Passives


class Trait(Entry):
    """A class, a race, an attribute or a piece of gear. Its numbers are added to the unit's."""

    hp: Change = 0
    mp: Change = 0
    lp: Change = 0
    weight: Change = 0
    armor: Change = 0
    shield: Change = 0
    item_slots: Steps = 0
    recover_hp: Count = 0
    recover_mp: Count = 0
    weak: Elements
    resist: Elements
    protects: Annotated[list[Id], Few]
    saves_overdrive: bool = False
    abilities: Annotated[list[Ability], Few]
    passives: Passives


class Gear(Trait):
    slot: Annotated[Literal["armor", "shield", "accessory"], Folded]


class Sheet(Trait, Paced):
    figure: Keyword | None = None
    level: Small = 1
    hp: Positive = 80
    mp: Count = 40
    lp: Count = 10
    sp: Positive | None = None
    fearless: bool = False
    armor: Count = 0
    shield: Count = 0
    item_slots: Annotated[int, Field(ge=0, le=40)] = 3
    drive_max: Annotated[int, Field(ge=1, le=1000)] | None = None
    row: Annotated[RowName, Folded] = "front"
    weapons: Annotated[list[Weapon], Few]
    implements: Annotated[list[Implement], Few]
    gear: Annotated[list[Gear], Few]
    items: Annotated[list[Item], Few]
    class_: Trait | None = Field(default=None, alias="class")
    race: Trait | None = None
    attributes: Annotated[list[Trait], Few]


class Drop(Model):
    item: Id
    chance: Percent = 100


class Monster(Sheet):
    hp: Positive = 100
    mp: Count = 4
    lp: Count = 4
    weight: Change = 8
    drive_max: Annotated[int, Field(ge=1, le=1000)] | None = 6
    boss: bool = False
    exp: Count = 0
    gold: Count = 0
    drops: Annotated[list[Drop], Few]


class Start(Model):
    hp: Count | None = None
    mp: Count | None = None
    lp: Count | None = None
    drive: Count = 0
    ammo: Count | None = None
    sp: Positive | None = None
    morale: Annotated[int, Field(ge=-100, le=100)] = 0


class HeroUnit(UnitModel, Sheet):
    start: Start = Field(default_factory=Start)


class MonsterUnit(UnitModel, Monster):
    start: Start = Field(default_factory=Start)


class RowsLesson(Lesson):
    point: Annotated[Literal["", "order", "phases", "momentum", "party", "menu", "forecast"], Folded] = ""


class Lent(Model):
    """The house numbers of borrowed mechanics."""

    threshold: Small = 50
    finisher_potency: DiceText = "2d8+22"
    hit_morale: Percent = 30
    miss_morale: Percent = 5
    hurt_morale: Percent = 30
    desperate_below: Percent = 30
    desperate_morale: Percent = 35
    fall_morale: Percent = 25
    sp_percent: Annotated[int, Field(ge=1, le=1000)] = 50
    fear: list[Percent] = Field(min_length=1, max_length=20, default_factory=lambda: [10, 30, 60, 100])
    white_potency: DiceText = "1d6+11"
    cure_percent: Annotated[int, Field(ge=1, le=1000)] = 300


class RowsFile(TurnsFile):
    initiative: InitiativeName = "weight"
    stage: Keyword = "bridge"
    choose_rows: bool = False
    lent: Lent = Field(default_factory=Lent)
    guide: Annotated[list[RowsLesson], Field(max_length=100, default_factory=list)]  # type: ignore[assignment]
