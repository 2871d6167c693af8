"""The keys at the top of a zobo file."""

from typing import Annotated, Any, ClassVar, Literal

from pydantic import BeforeValidator, Field

from game.scenario.validate.fields import (
    Folded,
    Id,
    Keyword,
    Model,
    Percent,
    Positive,
    about,
)
from game.scenario.validate.models import (
    GuideStep,
    Header,
    OptionsModel,
    Rolls,
)
from game.scenario.zobo.models.fields import MOST_OF_A_KIND, Drawing, Extent, Pair, Point


class Placement(Model):
    at: Point = about("Its top left square")
    size: Extent = about("Its width and height, in squares", default_factory=lambda: [1, 1])


def _one_square(value: Any) -> Any:
    if isinstance(value, list) and value and all(isinstance(each, list) for each in value):
        raise ValueError("is one square, such as [2, 3]; list several under `squares`")
    return value


def _some_squares(value: Any) -> Any:
    if isinstance(value, list) and value and all(isinstance(each, int) for each in value):
        raise ValueError("is a list of squares, each in brackets of its own, such as [[2, 3], [4, 3]]")
    return value


_Squares = Annotated[list[Point], Field(min_length=1, max_length=2000), BeforeValidator(_some_squares)]


def _both_ways(value: Any) -> Any:
    return [value, value] if type(value) in (int, float) else value


_Pixels = Annotated[float, Field(ge=1, le=16_000)]
_SquareSize = Annotated[
    list[_Pixels], Pair, BeforeValidator(_both_ways, json_schema_input_type=_Pixels | list[_Pixels])
]


class Zone(Model):
    at: Annotated[Point, BeforeValidator(_one_square)] | None = about("Its top left square", None)
    size: Extent = about("Its width and height, in squares", default_factory=lambda: [1, 1])
    squares: _Squares | None = about("Its squares, in order, in place of At and Size", None)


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
    stack: Annotated[int, Field(ge=1, le=8)] = about("How many heroes may share a square", 4)
    max_moves: Annotated[int, Field(ge=1, le=MOST_OF_A_KIND)] = about(
        "The most moves in a turn. EX Justice adds one", 5
    )
    max_attacks: Annotated[int, Field(ge=1, le=MOST_OF_A_KIND)] = about(
        "The most attack actions in a turn. EX Justice adds one", 5
    )
    fear: Annotated[list[Percent], Field(min_length=1, max_length=9)] = about(
        "The percentage of SP lost to a monster 1, 2, 3 and more levels higher",
        default_factory=lambda: [10, 30, 60, 100],
    )
    tells: Annotated[Literal["some", "all", "none"], Folded] = about(
        "How much of the monsters' orders the heroes see",
        "some",
        {
            "some": "The heroes see the attacks that have a tell",
            "all": "The heroes see the monsters' whole queues",
            "none": "Every attack is hidden",
        },
    )
    escape: Annotated[Literal["ordered", "asked"], Folded] = about(
        "When a unit on an ESCAPE square chooses to leave",
        "ordered",
        {
            "ordered": "A unit leaves only if its orders end in Escape",
            "asked": "Whoever ends the turn on an ESCAPE square chooses then",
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


class BackgroundKeys(Model):
    background: Annotated[str, Field(max_length=1000)] | None = about(
        "A PNG, JPEG or WebP picture to lie under the grid, in place of the theme's room", None
    )
    background_square: _SquareSize | None = about(
        "The pixels across one square of that picture, or across and down. By default it is stretched over"
        " the map",
        None,
    )
    background_offset: Annotated[list[Annotated[float, Field(ge=-100_000, le=100_000)]], Pair] | None = about(
        "The pixel of that picture at the map's top left corner. By default, [0, 0]", None
    )


class ZoboFile(BackgroundKeys, Header):
    misplaced: ClassVar = dict.fromkeys(Options.model_fields, "goes under an [options] line")

    map: Drawing | None = about(
        "Rows of tiles' signs, such as . floor and # structure, as text or a list. By default, 10×10 floor",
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
    placement: Annotated[list[Placement], Field(max_length=100, default_factory=list)] = about(
        "Zones in which the heroes choose their squares"
    )
    zone: Annotated[dict[Id, Zone], Field(max_length=50, default_factory=dict)] = about(
        "Named sets of squares, for conditions and effects"
    )
    goal: Annotated[Literal["defeat", "escape"], Folded] = about(
        "With escape, the heroes' AI heads for an exit, and an escape counts as a win in the odds", "defeat"
    )
    rolls: Rolls = about("Forced dice: amount, chance (d100) and flight (d4: up, down, left, right)")
    options: Options = Field(default_factory=Options)
    guide: Annotated[list[Lesson], Field(max_length=100, default_factory=list)]  # type: ignore[assignment]
