"""The keys of every rule set in which units take turns on the side-view stage."""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import Field

import assets
from components.turn_order import Initiative, Method
from game.scenario.formats import Checked, check_rolls
from game.scenario.validate.fields import Folded, Keyword, Model, about
from game.scenario.validate.models import GuideStep, Header
from game.scenario.validate.validation import show
from systems.core.snapshots import Entities
from systems.core.text import suggest
from systems.turn_order.initiative import WEIGHT_DIE

InitiativeName = Annotated[Method, Folded]
RESULT_KEYS = ("turns", "order")


class Paced(Model):
    """What `action-value` reads of a unit, beside its level."""

    speed: Annotated[int, Field(ge=1, le=10_000)] = about(
        "On the Action Value clock, more Speed means a shorter wait", 10
    )
    base_av: Annotated[int, Field(ge=1, le=1000)] | None = about(
        "Its wait on the clock, in place of the one worked out from Speed", None
    )


class Lesson(GuideStep):
    until: Annotated[Literal["next"], Folded] = "next"


class TurnsFile(Header):
    initiative: InitiativeName = about(
        "How the turn order is decided",
        meanings={
            "weight": "Everyone adds a d6 to their Weight, and the lowest goes first",
            "high-roll": "Everyone rolls once for the whole fight, and the highest goes first",
            "action-value": "Speed sets the wait between turns, so the fast act more often",
            "listed": "No dice: units act in the order in which they are listed",
        },
    )
    stage: Keyword = about("Where the fight takes place. It changes the look, and none of the rules")


def check_header(file: Checked[TurnsFile], dice: Mapping[str, int], units: Entities) -> None:
    header, stages = file.value, assets.names("stages", ".svg")
    if header.stage not in stages:
        file.subject.flag(("stage",), f"stage cannot be {show(header.stage)}{suggest(header.stage, stages)}")
    high = max(
        (part.high_roll_die for unit in units for part in unit if isinstance(part, Initiative)), default=25
    )
    check_rolls(file, {**dice, "initiative": WEIGHT_DIE if header.initiative == "weight" else high})
