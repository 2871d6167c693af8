"""The keys of a zobo file's abilities and gear."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from components import momentum
from game.scenario.validate.fields import (
    Change,
    Count,
    FewNamed,
    Folded,
    Id,
    Model,
    Name,
    Small,
    Text,
    about,
    naming,
)
from game.scenario.validate.models import (
    Entry,
)
from game.scenario.zobo.models.effects import Condition, Effects, Passive
from game.scenario.zobo.models.fields import ColorName, Drawing, Pair
from systems.core.text import fold

Kind = Annotated[momentum.Kind, Folded]
Slot = Literal[
    "head-1", "head-2", "eyes", "mouth", "neck", "torso",
    "left-back", "right-back", "left-arm", "right-arm", "left-leg", "right-leg",
]  # fmt: skip
SuitFactor = Annotated[float, Field(ge=-1, le=2)]
MonsterFactor = Annotated[float, Field(ge=-10, le=10)]


class Shaped(Model):
    name: Name | None = about("What it is called on screen", None)
    text: Text = about("A description, for the player to read", "")
    shape: Drawing = about(
        "line, pierce, cleave, cone, burst, cross or blast; or rows drawn facing up, with @ for the user"
        " and x for a hit",
        "line",
    )
    range: Small = about("How far the shape reaches, in squares. An area reaches 20 at most", 1)
    targets: Annotated[int, Field(ge=1, le=200)] | None = about(
        "The most units that it hits. By default one for a hero's line, and otherwise all", None
    )
    friendly_fire: bool = about("It hits allies too", False)
    extreme: bool = about("It harms structures", False)
    effects: Effects = about("What else happens, once for each hit on a unit")
    leaves: Annotated[Id | None, naming("tile")] = about(
        "Turns every floor square that it covers into this tile", None
    )


class Special(Shaped):
    every: Small = about("It comes on every Nth swing")
    color: ColorName | None = about("Its colour of damage. By default, the weapon's", None)
    damage: Count = about("Of one hit, before resistances and levels", 0)


class Skill(Shaped):
    color: ColorName | None = about("Its colour of damage. By default, the weapon's", None)
    damage: Count | None = about(
        "With this or a shape it is an attack. Otherwise its target is its user", None
    )
    at: Annotated[Literal["start", "end"], Folded] = about(
        "Whether it fires as the turn starts, or as it ends", "start"
    )
    cooldown: Annotated[int, Field(ge=0, le=100)] = about("The turns until it is ready again", 0)
    every: Small | None = about("It fires by itself every Nth turn", None)
    on_demand: bool = about("It can be ordered", True)
    condition: Condition | None = about("It can be used only while all of these hold", None, alias="if")


class Move(Model):
    name: Name | None = about("What it is called on screen", None)
    text: Text = about("A description, for the player to read", "")
    distance: Small = about("How many squares it covers", 2)
    leap: bool = about("It passes over everything but structures", False)
    cooldown: Annotated[int, Field(ge=0, le=100)] = about("The turns until it is ready again", 0)
    effects: Effects = about("What else happens, if it moves at all")
    impact: Count = about(
        "Makes it a charge: the unit or breakable tile that stops it short takes this damage", 0
    )
    color: ColorName = about("The colour of the impact's damage", "red")
    recoil: bool = about("Its user takes the impact too", False)
    tell: bool = about("The heroes see a monster's charge while they plan", True)
    condition: Condition | None = about("It can be used only while all of these hold", None, alias="if")


class NamedAttack(Shaped):
    color: ColorName | None = about("Its colour of damage. By default, the weapon's", None)
    damage: Count = about("Of one hit, before resistances and levels", 0)
    tell: bool = about("The heroes see its squares and its step while they plan", True)
    wind_up: Annotated[int, Field(ge=0, le=20)] = about(
        "The charges that it needs first. It spends them all", 0
    )
    cooldown: Annotated[int, Field(ge=0, le=100)] = about("The turns until it is ready again", 0)
    condition: Condition | None = about("It can be used only while all of these hold", None, alias="if")


class Grants(Entry):
    """What any piece of gear, and any unit, can give."""

    attacks: Annotated[dict[Id, NamedAttack], FewNamed] = about(
        "Attacks beside its weapon's. Each takes an action"
    )
    skills: Annotated[dict[Id, Skill], FewNamed] = about("Abilities that take no action")
    moves: Annotated[dict[Id, Move], FewNamed] = about("Special moves, such as a dash or a charge")
    passives: Annotated[dict[Id, Passive], FewNamed] = about("Bonuses and triggers that are always there")


class Weapon(Grants, Shaped):
    color: ColorName = about(
        "Red takes HP, White SP, and Black both. Pale takes a percentage of full HP, if that is more"
    )
    damage: Count = about("Of one hit, before resistances and levels")
    speed: Annotated[Literal["slow", "normal", "fast"], Folded] = about(
        "A slow weapon must Wind Up first, and a fast one can Flurry", "normal"
    )
    wind_up: Annotated[list[Annotated[int, Field(ge=0, le=100)]], Pair] | None = about(
        "For a slow weapon: the least and the most charges. By default, 1 and 1", None
    )
    per_charge: Count | None = about("For a slow weapon: the damage for each charge above the least", None)
    flurry: Small | None = about("For a fast weapon: the most hits in a Flurry", None)
    tell: bool = about("A monster shows its plain attacks too, while the heroes plan", False)
    specials: Annotated[dict[Id, Special], FewNamed] = about("Extra attacks that come on every Nth swing")


class SuitResist(Model):
    red: SuitFactor = about("Multiplies Red damage: 0.5 halves it, and 2 doubles it", 1)
    white: SuitFactor = about("Multiplies White damage: 0.5 halves it, and 2 doubles it", 1)
    black: SuitFactor = about("Multiplies Black damage: 0.5 halves it, and 2 doubles it", 1)
    pale: SuitFactor = about("Multiplies Pale damage: 0.5 halves it, and 2 doubles it", 1)


class MonsterResist(Model):
    red: MonsterFactor = about("Multiplies Red damage: 0.5 halves it, and 2 doubles it", 1)
    white: MonsterFactor = about("Multiplies White damage: 0.5 halves it, and 2 doubles it", 1)
    black: MonsterFactor = about("Multiplies Black damage: 0.5 halves it, and 2 doubles it", 1)
    pale: MonsterFactor = about("Multiplies Pale damage: 0.5 halves it, and 2 doubles it", 1)


class Suit(Grants):
    level: Annotated[int, Field(ge=1, le=5)] = about(
        "A monster above this level hits harder, and one below it softer", 1
    )
    resist: SuitResist = about(
        "Multiplies the damage of each colour: under 1 it takes less", default_factory=SuitResist
    )


class Gift(Grants):
    slot: Annotated[
        Slot, BeforeValidator(lambda v: fold(v).replace(" ", "-") if isinstance(v, str) else v)
    ] = about("Where it is worn")
    fortitude: Change = about("Added to its wearer's Fortitude", 0)
    prudence: Change = about("Added to its wearer's Prudence", 0)
    temperance: Change = about("Added to its wearer's Temperance", 0)
    justice: Change = about("Added to its wearer's Justice", 0)


class Overdrive(Shaped):
    color: ColorName | None = about("Its colour of damage. By default, the weapon's", None)
    damage: Count | None = about(
        "By default twice the weapon's, or three times for a Finisher. With effects and no damage or"
        " shape, it is only those effects",
        None,
    )


class Finisher(Overdrive):
    threshold: Annotated[int, Field(ge=1, le=100)] = about(
        "The Morale, above or below zero, that unlocks it", 50
    )
    wind_up: Annotated[int, Field(ge=0, le=4)] = about("The charges that it needs first", 0)


class Combo(Model):
    name: Name | None = about("What it is called on screen", None)
    text: Text = about("A description, for the player to read", "")
    needs: Kind | None = about("The kind of momentum that it spends. With none, any", None)
    damage: Count | None = about("Added to the hit. By default, 35% of the weapon's", None)
    effects: Effects = about("What else happens, such as healing or a status")
