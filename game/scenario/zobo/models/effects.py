"""The keys of a zobo file's effects, conditions, passives, statuses and tiles."""

import re
from typing import Annotated, Any, ClassVar, Literal

from pydantic import AfterValidator, Field

from game.scenario.validate.conditions import condition_model
from game.scenario.validate.effects import EffectModel, effect_model
from game.scenario.validate.fields import (
    MAX_UNITS,
    DiceText,
    FewNamed,
    Folded,
    Id,
    Keyword,
    Positive,
    Small,
    about,
    naming,
)
from game.scenario.validate.models import Entry, PassiveModel
from game.scenario.validate.objectives import ONLY_IF
from game.scenario.zobo.models.fields import ColorName, as_drawn, is_sign
from systems.zobo.conditions import CONDITIONS
from systems.zobo.effects import EFFECTS

TurnMoment = Literal["fight-start", "turn-start", "declare", "hit", "hurt", "fall", "turn-end"]


class _GridEffect(EffectModel):
    zone: Annotated[Id | None, naming("zone")] = about("It goes to whoever is in this zone", None)
    radius: Annotated[int, Field(ge=0, le=100)] | None = Field(
        None, description="How far from the user or the tile it reaches, in squares"
    )


_IGNORED = {
    "amount": DiceText,
    "status": Id | None,
    "duration": Small,
    "color": ColorName | None,
    "unit": Id | None,
}
# The effects of format 1 accept each other's keys.
_FIRST_EFFECTS = [
    each for each in EFFECTS if each.do not in ("teleport", "swap", "kill", "spawn", "tile", "count")
]
Effect: Any = effect_model(EFFECTS, effect_model(_FIRST_EFFECTS, _GridEffect, _IGNORED), are_shipped=True)
Condition: Any = condition_model(CONDITIONS)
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
    against: Annotated[list[Id] | None, Field(max_length=MAX_UNITS), naming("unit")] = about(
        "Limits Taken to the hits of the units with these ids", None
    )
    hit_from: Annotated[Literal["front", "flank", "back"], Folded] | None = about(
        "Limits Taken to attackers on that side. A unit faces the way that it last walked or attacked", None
    )
    reflects: Annotated[int, Field(ge=0, le=1000)] = about(
        "An attacker loses this percentage of the HP that its hit took", 0
    )
    holds: bool = about("Its holder cannot move", False)
    stuns: bool = about("Its holder loses the rest of its queue, and gives no orders", False)
    actions: Annotated[int, Field(ge=-100, le=100)] = about(
        "Added to its holder's actions, for its next plans", 0
    )
    condition: Condition | None = about(ONLY_IF, None, alias="if")

    misplaced: ClassVar = {"stacks": "is for a status, under a [status.ID] line"}


class Status(Passive):
    harmful: bool = about("A cleanse lifts a harmful status, and a dispel any other", True)
    stacks: Small = about(
        "Given again it gains a stack, up to this many. They multiply its amounts and Dealt", 1
    )


class TilePassive(Passive):
    when: Annotated[Literal["enter", "turn-end", "fall"], Folded] | None = about(  # type: ignore[assignment]
        "The moment at which its effects fire. With none, it changes whoever stands on the tile",
        None,
        {
            "enter": "A unit ends a move on the tile, or comes to rest there",
            "turn-end": "A unit is on the tile as a turn ends",
            "fall": "The tile breaks or runs out",
        },
    )


def _check_color(color: str) -> str:
    if not (found := re.fullmatch("#?((?:[0-9a-f]{3}){1,2})", color.strip().lower())):
        raise ValueError('must be written as in "#4f9fd6"')
    return "#" + (found[1] if len(found[1]) == 6 else "".join(digit * 2 for digit in found[1]))


def _check_sign(sign: str) -> str:
    if not is_sign(sign := as_drawn(sign)):
        raise ValueError('must be one visible character, such as "~"')
    return sign


class Tile(Entry):
    misplaced: ClassVar = dict.fromkeys(
        ("when", "effects", "damage"),
        'belongs in a passive, as in passives.sting = { when = "enter", effects = [...] }',
    )

    sign: Annotated[str, Field(max_length=80), AfterValidator(_check_sign)] = about(
        "Its one character in the map"
    )
    blocks: Annotated[Literal["nothing", "walking", "all"], Folded] = about(
        "What it stops",
        "nothing",
        {
            "nothing": "Anyone can walk on it",
            "walking": "Nobody walks into it. Attacks pass over it, and a unit pushed into it stops there",
            "all": "It stops units and attacks, as a structure does",
        },
    )
    hp: Positive | None = about("Attacks stop at it, and this much damage breaks it", None)
    lasts: Small | None = about("The turns until it runs out. By default, for ever", None)
    becomes: Annotated[Id, naming("tile")] = about("What it leaves when it breaks or runs out", "floor")
    exit: bool = about("Either side can escape from it", False)
    passives: Annotated[dict[Id, TilePassive], FewNamed] = about("What it does to whoever is on it")
    figure: Keyword | None = about("A shipped look or drawing, or a picture of your own", None)
    color: Annotated[str, Field(max_length=80), AfterValidator(_check_color)] | None = about(
        'Its colour, as in "#4f9fd6". It dyes a shipped look, but not a drawing or a picture', None
    )

    @classmethod
    def why_needed(cls) -> str:
        return 'add it, or build on another tile, as in from = "fire"'
