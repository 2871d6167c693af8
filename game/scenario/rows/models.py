"""The keys of a rows file."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from components.effects import Recipient
from components.momentum import Kind as MomentumKind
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
    about,
)
from game.scenario.validate.models import Entry, PassiveModel, Rolls, UnitModel
from game.scenario.validate.objectives import ONLY_IF, Condition
from systems.objectives import effects as objectives
from systems.rows.effects import EFFECTS, DamageType

Element = Annotated[Literal["fire", "water", "air", "earth"], Folded]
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
    on: Annotated[Recipient, Folded] = about(
        f"{WHO}. Another is the order's second target, or the next foe", "target"
    )  # type: ignore[assignment]


# The effects of format 1 accept an amount that they do not use.
_FIRST_EFFECTS = [each for each in EFFECTS if each not in objectives.EFFECTS]
Effect: Any = effect_model(
    EFFECTS, effect_model(_FIRST_EFFECTS, _RowsEffect, {"amount": DiceText}), are_shipped=True
)
Effects = Annotated[list[Effect], Few]


class Bonuses(Model):
    potency: Change = about("Added to the potency of its holder's abilities", 0)
    dice: Steps = about("Added to the number of dice in its holder's abilities", 0)
    die_size: Annotated[int, Field(ge=0, le=10)] = about(
        "Added to the size of the dice in its holder's abilities", 0
    )
    cos: Change = about("Added to the chance of its holder's abilities", 0)
    roll: Change = about("Added to its holder's d100 to hit", 0)
    momentum: Change = about("Added to the momentum bonus of its holder's abilities", 0)
    mp_cost: Change = about("Added to the cost of each ability that has one", 0)
    healing: Change = about("Added to the healing that its holder gives", 0)
    healed: Change = about("Added to the healing that its holder receives", 0)
    drive: Change = about("Added to the Drive gained in each End Phase", 0)
    kinetic_dealt: Change = about("Added to the physical and supreme damage that its holder deals", 0)
    kinetic_taken: Change = about("Added to the physical and supreme damage that its holder takes", 0)
    elemental_dealt: Change = about("Added to the elemental damage that its holder deals", 0)
    elemental_taken: Change = about("Added to the elemental damage that its holder takes", 0)
    damage_over_time: Change = about("Damage taken in each End Phase", 0)


class Passive(PassiveModel, Bonuses):
    applies: Annotated[Applies, Folded] | None = about(
        "It counts only in this kind of action. A type of damage also limits the damage taken", None
    )
    effects: Effects = about("What happens when it fires")
    condition: Condition | None = about(ONLY_IF, None, alias="if")


class Status(Entry, Bonuses):
    """At II, every number is doubled."""

    harmful: bool = about("A cleanse lifts a harmful status, and a dispel any other", True)
    condition: Condition | None = about(ONLY_IF, None, alias="if")


Passives = Annotated[dict[Id, Passive], FewNamed]


class Item(Entry):
    id: Id = about("What orders, scripts and sweeps call it")
    potency: DiceText | None = about("Its damage or healing. By default, a technique has its weapon's", None)
    damage: Annotated[Literal[DamageType, "heal", "white", "black"], Folded] = about(
        "The type of damage, or heal", "physical"
    )
    targets: Annotated[int, Field(ge=1, le=200)] = about("The most that it may have", 1)
    effects: Effects = about("What else happens, such as healing or a status")
    aim: Annotated[Aim, Folded] | None = about(
        "Whom menus and the AI offer. By default, from what it does", None
    )
    condition: Condition | None = about("It can be used only while all of these hold", None, alias="if")


class Ability(Item):
    kind: Annotated[Literal["technique", "spell", "other"], Folded] = about(
        "A technique uses a weapon, and a spell an Implement", "technique"
    )
    slot: Annotated[Literal["action", "quick", "overdrive", "dazed"], Folded] = about(
        "The phase of a turn in which it is used", "action"
    )
    mp: Count = about("What it costs", 0)
    cos: Annotated[int, Field(ge=0, le=1000)] = about("Its chance of success, on a d100", 80)
    scratch: Count = about("Its damage on a miss", 0)
    threshold: Small | None = about(
        "With Morale: the amount, above or below zero, that unlocks a Finisher", None
    )
    momentum: Keyword | None = about("The token that it leaves for an ally's combo, as in pin or pin+2", None)
    combo: dict[Annotated[MomentumKind, Folded], Annotated[list[Effect], Field(max_length=40)]] = about(
        "The effects that it gains by spending each kind of momentum", default_factory=dict
    )


class Weapon(Entry):
    id: Id = about("What orders, scripts and sweeps call it")
    potency: DiceText = about("The damage of techniques that use it", "1d4+2")
    momentum: Annotated[MomentumKind, Folded] = about("The kind that its basic attack leaves", "rush")
    ammo: Small | None = about("The shots between reloads. Any makes it a firearm", None)
    weight: Change = about("Added to its holder's weight", 0)
    properties: Passives = about("Passives that count only in an action that uses it")


class Implement(Entry):
    id: Id = about("What orders, scripts and sweeps call it")
    weight: Change = about("Added to its holder's weight", 0)
    properties: Passives = about("Passives that count only in an action that uses it")


class Trait(Entry):
    """A class, a race, an attribute or a piece of gear. Its numbers are added to the unit's."""

    hp: Change = about("Added to its holder's HP", 0)
    mp: Change = about("Added to its holder's MP", 0)
    lp: Change = about("Added to its holder's LP", 0)
    weight: Change = about("Added to its holder's weight", 0)
    armor: Change = about("Taken off physical damage", 0)
    shield: Change = about("Taken off physical and elemental damage", 0)
    item_slots: Steps = about("Added to its holder's item slots", 0)
    recover_hp: Count = about("Regained after a win", 0)
    recover_mp: Count = about("Regained after a win", 0)
    weak: Elements = about("The elements that it is weak to")
    resist: Elements = about("The elements that it resists")
    protects: Annotated[list[Id], Few] = about("The statuses that it is protected from")
    saves_overdrive: bool = about("It may keep a full gauge for later", False)
    abilities: Annotated[list[Ability], Few] = about("Its techniques, spells, Quicks and Overdrives")
    passives: Passives = about("Bonuses and triggers that are always there")


class Gear(Trait):
    slot: Annotated[Literal["armor", "shield", "accessory"], Folded] = about("Where it is worn")


class Sheet(Trait, Paced):
    figure: Keyword | None = about("A shipped drawing, or a picture of your own", None)
    level: Small = about("Counts toward the mean level, which sets everyone's wait on the clock", 1)
    hp: Positive = about("Its health when unhurt", 80)
    mp: Count = about("What it spends on abilities", 40)
    lp: Count = about("Luck points, which it spends to change a roll", 10)
    weight: Change = about("In the Weight turn order, the lowest d6 + weight goes first", 0)
    sp: Positive | None = about(
        "With Sanity: at 0 it goes insane. By default, lent.sp_percent of its HP", None
    )
    fearless: bool = about("With Sanity: it loses no SP to stronger monsters", False)
    armor: Count = 0
    shield: Count = 0
    item_slots: Annotated[int, Field(ge=0, le=40)] = about("How many items it can carry", 3)
    drive_max: Annotated[int, Field(ge=1, le=1000)] | None = about(
        "The size of the Drive gauge. A hero's is by default 8 + its whole weight", None
    )
    row: Annotated[RowName, Folded] = about("The row that it starts in", "front")
    weapons: Annotated[list[Weapon], Few] = about("What its techniques strike with")
    implements: Annotated[list[Implement], Few] = about("What it casts spells with")
    gear: Annotated[list[Gear], Few] = about("Its armor, shield and accessories")
    items: Annotated[list[Item], Few] = about("What it carries, with an entry for each one")
    class_: Trait | None = about("Adds to its numbers, abilities and passives", None, alias="class")
    race: Trait | None = about("Adds to its numbers, abilities and passives", None)
    attributes: Annotated[list[Trait], Few] = about("Adds to its numbers, abilities and passives")


class Drop(Model):
    item: Id = about("The item that it leaves")
    chance: Percent = about("The percentage of times that it happens", 100)


class Monster(Sheet):
    hp: Positive = 100
    mp: Count = 4
    lp: Count = 4
    weight: Change = 8
    drive_max: Annotated[int, Field(ge=1, le=1000)] | None = 6
    boss: bool = about("Drawn large. It does not change the rules", False)
    exp: Count = about("The experience for beating it", 0)
    gold: Count = about("The gold for beating it", 0)
    drops: Annotated[list[Drop], Few] = about("The items that it may leave")


class Start(Model):
    hp: Count | None = about("The HP that it starts with. At 0 it starts Dazed", None)
    mp: Count | None = about("The MP that it starts with", None)
    lp: Count | None = about("The LP that it starts with", None)
    drive: Count = about("The Drive that it starts with", 0)
    ammo: Count | None = about("The ammunition that it starts with", None)
    sp: Positive | None = about("The SP that it starts with", None)
    morale: Annotated[int, Field(ge=-100, le=100)] = about("The Morale that it starts with", 0)


class HeroUnit(UnitModel, Sheet):
    start: Start = about("Bars that do not start as usual", default_factory=Start)


class MonsterUnit(UnitModel, Monster):
    start: Start = about("Bars that do not start as usual", default_factory=Start)


class RowsLesson(Lesson):
    point: Annotated[Literal["", "order", "phases", "momentum", "party", "menu", "forecast"], Folded] = ""


class Lent(Model):
    """The house numbers of borrowed mechanics."""

    threshold: Small = about("The Morale, above or below zero, that unlocks the plain Finisher", 50)
    finisher_potency: DiceText = about("Of the plain Finisher, for a unit that lists none", "2d8+22")
    hit_morale: Percent = about("Gained by an attack that hits a foe", 30)
    miss_morale: Percent = about("Lost by an attack that hits nobody", 5)
    hurt_morale: Percent = about("Lost for a whole bar of HP, and so in proportion", 30)
    desperate_below: Percent = about("The percentage of HP at which a wound costs more Morale", 30)
    desperate_morale: Percent = about("How much more such a wound costs", 35)
    fall_morale: Percent = about("Lost by each ally of one who is Dazed", 25)
    sp_percent: Annotated[int, Field(ge=1, le=1000)] = about("A unit's SP, as a percentage of its HP", 50)
    fear: list[Percent] = about(
        "The percentage of SP lost to a monster one level higher, two, and so on",
        min_length=1,
        max_length=20,
        default_factory=lambda: [10, 30, 60, 100],
    )
    white_potency: DiceText = about("Of Cold Word, which each unit with no White ability gets", "1d6+11")
    cure_percent: Annotated[int, Field(ge=1, le=1000)] = about(
        "The SP that a cure gives back, as a percentage of its potency", 300
    )


class RowsFile(TurnsFile):
    initiative: InitiativeName = "weight"
    stage: Keyword = "bridge"
    rolls: Rolls = about(
        "Forced dice: initiative, hit, chance and drop (d100), damage (one number a die) and amount"
    )
    choose_rows: bool = about("Asks each hero for a row before the fight", False)
    lent: Lent = about("The numbers of the borrowed mechanics", default_factory=Lent)
    guide: Annotated[list[RowsLesson], Field(max_length=100, default_factory=list)]  # type: ignore[assignment]
