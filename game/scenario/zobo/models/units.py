"""The keys of a zobo file's heroes and monsters."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from components.grid import Direction
from components.units import Side
from game.scenario.validate.fields import (
    Count,
    Few,
    Folded,
    Id,
    Keyword,
    Model,
    Percent,
    Positive,
    Text,
    about,
    naming,
)
from game.scenario.validate.models import (
    Lines,
    UnitModel,
)
from game.scenario.zobo.models.effects import Effects
from game.scenario.zobo.models.fields import MOST_OF_A_KIND, Pair, Point
from game.scenario.zobo.models.gear import (
    Combo,
    Finisher,
    Gift,
    Grants,
    Kind,
    MonsterResist,
    Overdrive,
    Suit,
    Weapon,
)

Stat = Annotated[int, Field(ge=10, le=9999)]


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


class Body(Borrower):
    figure: Keyword | None = about("A shipped drawing, or a picture of your own", None)
    flies: bool = about("It crosses tiles that block walking, and sets off none", False)
    pushable: bool | None = about(
        "Pushes and pulls move it. By default, only if it is one square and no part", None
    )
    facing: Annotated[Direction, Folded] | None = about(
        "The way that it faces at first. By default heroes face right, and monsters left", None
    )


class Hero(Body):
    misplaced: ClassVar = dict.fromkeys(("phases", "part_of", "shares"), "is for a monster, not a hero")

    npc: bool = about("Someone to protect, who takes no orders and does not count as able to fight", False)
    fortitude: Stat = about("HP, point for point", 30)
    prudence: Stat = about("SP, point for point", 30)
    temperance: Stat = about("Counts only toward the hero's level, which resists fear", 30)
    justice: Stat = about("Every 10 is one action a turn", 30)
    weapon: Weapon | None = about("What a plain Attack strikes with. With none, 3 Red", None)
    suit: Suit | None = about("Its level and resistances soften monsters' hits", None)
    gifts: Annotated[list[Gift], Field(max_length=12, default_factory=list)] = about(
        "Worn extras that change stats or add abilities, one to a slot"
    )


class Form(Body):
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
    max_moves: Annotated[int, Field(ge=0, le=MOST_OF_A_KIND)] | None = about(
        "How many of its actions may be moves. By default, as many as the fight allows", None
    )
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


class Phase(Form):
    misplaced: ClassVar = {
        "phases": "cannot be inside a phase; list them all on the monster",
        "at": 'cannot change in a phase; give it an effect with do = "teleport"',
    }

    below: Percent = about("It begins when HP is at or under this percentage")
    gate: bool = about("Damage stops at that HP until the new form is taken, as the next turn starts", True)
    say: Text = about("A line shown to the player as it begins", "")
    effects: Effects = about("What happens as it begins. The monster is their user")
    drops: Annotated[list[Id], Few] = about(
        "The attacks, skills, moves and passives that it loses, or weapon"
    )


class Monster(Form):
    misplaced: ClassVar = dict.fromkeys(("npc", "heads_for"), 'is for a hero, with side = "player"')

    offered_as: Annotated[Literal["monster", "thing", "part"], Folded] = about(
        "Which of the editor's lists has this entry. It changes no rule", "monster"
    )
    phases: Annotated[list[Phase], Field(max_length=10, default_factory=list)] = about(
        "Its later forms. Each one's keys are merged over the form before"
    )


class Start(Model):
    hp: Count | None = about("The HP that it starts with", None)
    sp: Count | None = about("The SP that it starts with", None)
    charges: Count = about("The Wind Up charges that it starts with", 0)
    drive: Count = about("The Drive that it starts with", 0)
    morale: Annotated[int, Field(ge=-100, le=100)] = about("The Morale that it starts with", 0)


class GridUnit(UnitModel):
    side: Annotated[Side, Folded] = about(  # type: ignore[assignment]
        "Whose team it is on. A neutral unit is a thing, such as a barrel, that both sides can hit"
    )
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
    heads_for: Annotated[Id | None, naming("zone")] = about("For an NPC: the zone that it makes for", None)


class MonsterUnit(GridUnit, Monster):
    part_of: Annotated[Id | None, naming("unit")] = about("The monster that it moves and falls with", None)
    shares: Annotated[int, Field(ge=0, le=1000)] = about(
        "For a part: the percentage of its lost HP that its owner loses", 0
    )
    opening: Lines = about("For the AI: exact orders for the first turns", default_factory=list)
