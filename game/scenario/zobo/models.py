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
    about,
)
from game.scenario.validate.models import (
    MAX_UNITS,
    Entry,
    GuideStep,
    Header,
    Lines,
    OptionsModel,
    PassiveModel,
    Rolls,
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
    when: Annotated[TurnMoment, Folded] | None = about(
        "The moment at which its effects fire. Their target is the other unit for hit and hurt, and"
        " otherwise the holder",
        None,
    )
    dealt: Annotated[int, Field(ge=-10_000, le=10_000)] = about("Added to each hit that its holder deals", 0)
    taken: Annotated[float, Field(ge=0, le=10)] = about("Multiplies each hit that its holder takes", 1)
    effects: Effects = about("What happens when it fires")
    color: ColorName | None = about("Limits Dealt and Taken to one colour", None)
    against: Annotated[list[Id], Field(max_length=MAX_UNITS)] | None = about(
        "Limits Taken to the hits of the units with these ids", None
    )
    holds: bool = about("Its holder cannot move", False)


class Status(Passive):
    harmful: bool = about("A cleanse lifts a harmful status, and a dispel any other", True)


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


class Move(Model):
    name: Name | None = about("What it is called on screen", None)
    text: Text = about("A description, for the player to read", "")
    distance: Small = about("How many squares it covers", 2)
    leap: bool = about("It passes over everything but structures", False)
    cooldown: Annotated[int, Field(ge=0, le=100)] = about("The turns until it is ready again", 0)
    effects: Effects = about("What else happens, if it moves at all")


class NamedAttack(Shaped):
    color: ColorName | None = about("Its colour of damage. By default, the weapon's", None)
    damage: Count = about("Of one hit, before resistances and levels", 0)
    tell: bool = about("The heroes see its squares and its step while they plan", True)
    wind_up: Annotated[int, Field(ge=0, le=20)] = about(
        "The charges that it needs first. It spends them all", 0
    )
    cooldown: Annotated[int, Field(ge=0, le=100)] = about("The turns until it is ready again", 0)


class Grants(Entry):
    """What any piece of gear, and any unit, can give."""

    attacks: Annotated[dict[Id, NamedAttack], FewNamed] = about(
        "Attacks beside its weapon's. Each takes an action"
    )
    skills: Annotated[dict[Id, Skill], FewNamed] = about("Abilities that take no action")
    moves: Annotated[dict[Id, Move], FewNamed] = about("A hero's special moves, such as a dash")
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


class Borrower(Grants):
    """What a unit brings to a mix. Without the mechanic, its keys do nothing."""

    drive_max: Annotated[int, Field(ge=1, le=1000)] = about("With Drive: the size of the gauge", 6)
    overdrive: Overdrive = about(
        "The free attack that a full Drive gauge fires", default_factory=lambda: Overdrive.model_validate({})
    )
    makes: Kind = about("With Momentum: the kind that its hits leave", "rush")
    combo: Combo = about(
        "What it adds to a hit by spending an ally's momentum",
        default_factory=lambda: Combo.model_validate({}),
    )
    finisher: Finisher = about(
        "The attack that high or low Morale unlocks", default_factory=lambda: Finisher.model_validate({})
    )


class Hero(Borrower):
    figure: Keyword | None = about("A shipped drawing, or a picture of your own", None)
    fortitude: Stat = about("HP, point for point", 30)
    prudence: Stat = about("SP, point for point", 30)
    temperance: Stat = about("Counts only toward the hero's level, which resists fear", 30)
    justice: Stat = about("Every 10 is one action a turn", 30)
    weapon: Weapon | None = about("What a plain Attack strikes with. With none, 3 Red", None)
    suit: Suit | None = about("Its level and resistances soften monsters' hits", None)
    gifts: Annotated[list[Gift], Field(max_length=12, default_factory=list)] = about(
        "Worn extras that change stats or add abilities, one to a slot"
    )


class Monster(Borrower):
    figure: Keyword | None = about("A shipped drawing, or a picture of your own", None)
    hp: Positive = about("Its health when unhurt", 50)
    sp: Positive | None = about(
        "Its sanity, which White and Black damage take. With none, they take HP", None
    )
    level: Annotated[int, Field(ge=1, le=10)] = about(
        "Above a suit's level it hits harder, and above a hero's it causes fear", 1
    )
    size: Annotated[list[Annotated[int, Field(ge=1, le=20)]], Pair] = about(
        "Its width and height, in squares", default_factory=lambda: [1, 1]
    )
    actions: Annotated[int, Field(ge=0, le=100)] = about("How many things it does in a turn", 10)
    max_moves: Annotated[int, Field(ge=0, le=5)] = about("How many of its actions may be moves", 5)
    resist: MonsterResist = about(
        "Multiplies the damage of each colour: under 1 it takes less", default_factory=MonsterResist
    )
    weapon: Weapon | None = about("What a plain Attack strikes with. With none, 3 Red", None)
    yields: bool = about("It moves after the heroes, who can then block it", False)
    sentient: bool = about("At 0 SP it goes insane, instead of dying", False)
    pattern: Annotated[
        list[Annotated[str, Field(max_length=400)]], Field(max_length=50, default_factory=list)
    ] = about(
        'For the AI: a cycle of turns, each naming attacks and skills, as in "attack, sweep". The seed'
        " picks where it starts"
    )
    prefers: Annotated[Literal["nearest", "weakest", "farthest"], Folded] = about(
        "For the AI: which hero it goes for", "nearest"
    )
    retreat: Annotated[int, Field(ge=0, le=5)] = about(
        "For the AI: how many moves it makes away after attacking", 0
    )
    flees_below: Percent = about("For the AI: the percentage of HP at which it runs for an exit", 0)


class Start(Model):
    hp: Count | None = about("The HP that it starts with", None)
    sp: Count | None = about("The SP that it starts with", None)
    charges: Count = about("The Wind Up charges that it starts with", 0)
    drive: Count = about("The Drive that it starts with", 0)
    morale: Annotated[int, Field(ge=-100, le=100)] = about("The Morale that it starts with", 0)


class GridUnit(UnitModel):
    at: Point | None = about(
        "Its top left square: across and down, from 0. By default a hero is at the entrance, and a"
        " monster far from it",
        None,
    )
    start: Start = about("Bars that do not start as usual", default_factory=Start)
    arrives: Annotated[int, Field(ge=1, le=10_000)] | None = about(
        "The turn at whose start it takes its square, or the nearest free one", None
    )
    summoned: bool = about("It stays away until a summon effect calls it, or until it arrives", False)

    @property
    def comes_later(self) -> bool:
        return self.summoned or (self.arrives or 1) > 1


class HeroUnit(GridUnit, Hero):
    pass


class MonsterUnit(GridUnit, Monster):
    opening: Lines = about("For the AI: exact orders for the first turns", default_factory=list)


class Zone(Model):
    at: Point = about("Its top left square")
    size: Extent = about("Its width and height, in squares", default_factory=lambda: [1, 1])


class Options(OptionsModel):
    black_counts: Annotated[Literal["twice", "once"], Folded] = about(
        "How often Black damage counts against the HP of a monster without SP",
        "twice",
        {
            "twice": "A monster without SP takes both halves of Black damage on its HP",
            "once": "A monster without SP takes only one half of Black damage on its HP",
        },
    )
    weaker_monsters: Annotated[Literal["halve", "subtract"], Folded] = about(
        "What a suit does to a monster of a lower level",
        "halve",
        {
            "halve": "Each level that a monster is below a hero's suit halves its damage",
            "subtract": "Each level below the suit takes 50% off; a hit still deals at least 1",
        },
    )


class Lesson(GuideStep):
    until: Annotated[Literal["next", "move", "attack", "wind-up", "safe", "preview", "execute"], Folded] = (
        about(
            "What passes it: a button, a plan that has that action or is safe from every tell, a preview, or"
            " executing",
            "next",
        )
    )
    point: Annotated[
        Literal["", "party", "enemies", "tells", "timeline", "forecast", "buttons", "preview", "execute"],
        Folded,
    ] = ""


class ZoboFile(Header):
    map: Drawing | None = about(
        "Rows of . floor, # structure, % debris and E escape, as text or a list. By default, 10×10 floor",
        None,
    )
    theme: Keyword = about(
        "Where the fight takes place. It changes the look, and none of the rules", "belfry"
    )
    debris_hp: Positive | None = about("The damage that breaks a square of debris. By default, 10", None)
    structure_hp: Positive | None = about("The extreme damage that breaks a structure. By default, 50", None)
    entrance: Point | None = about(
        "Where heroes with no square of their own start. By default the first E, or else the first floor",
        None,
    )
    placement: Annotated[list[Zone], Field(max_length=100, default_factory=list)] = about(
        "Zones in which the heroes choose their squares"
    )
    goal: Annotated[Literal["defeat", "escape"], Folded] = about(
        "With escape, the heroes' AI heads for an exit, and an escape counts as a win in the odds", "defeat"
    )
    rolls: Rolls = about("Forced dice: amount, chance (d100) and flight (d4: up, down, left, right)")
    options: Options = Field(default_factory=Options)
    guide: Annotated[list[Lesson], Field(max_length=100, default_factory=list)]  # type: ignore[assignment]
