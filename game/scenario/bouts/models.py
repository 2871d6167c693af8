"""The keys that the files of all bouts share."""

from typing import Annotated, Any, Literal

from pydantic import Field

from components.bouts import Aim
from game.scenario.turn_models import Lesson, Paced, TurnsFile
from game.scenario.validate.effects import effect_model
from game.scenario.validate.fields import (
    Change,
    Count,
    Few,
    Folded,
    Id,
    Keyword,
    Model,
    Positive,
    Small,
    about,
)
from game.scenario.validate.models import Entry, MaxRounds, PassiveModel, UnitModel
from game.scenario.validate.objectives import ONLY_IF, Condition
from systems.bouts.effects import EFFECTS

Effect: Any = effect_model(EFFECTS)


class Passive(PassiveModel):
    # Each rule set adds its own bonuses: every key of type Change is one.
    effects: Annotated[list[Effect], Few] = about("What happens when it fires")
    holds: bool = about("Its holder loses its turns, and uses up no line of its script", False)
    speed: Change = about("Adds this percentage to Speed, which keeps at least a tenth", 0)
    condition: Condition | None = about(ONLY_IF, None, alias="if")


class Harmful(Model):
    harmful: bool = about("A cleanse lifts a harmful status, and a dispel any other", True)


class Deed(Entry):
    id: Id = about("What orders, scripts and sweeps call it")
    aim: Annotated[Aim, Folded] | None = about("Whom it is for. By default, from what it does", None)
    uses: Small | None = about("How often in a fight, misses included. With none, any number", None)
    effects: Annotated[list[Effect], Few] = about("What else happens, such as healing or a status")
    condition: Condition | None = about("It can be used only while all of these hold", None, alias="if")


class Sheet(Entry, Paced):
    figure: Keyword | None = about("A shipped drawing, or a picture of your own", None)
    level: Small = about("Counts toward the mean level, which sets everyone's wait on the clock", 1)
    hp: Positive = about("Its health when unhurt", 100)
    weight: Change = about("In the Weight turn order, the lowest d6 + weight goes first", 0)
    boss: bool = about("Drawn large. It does not change the rules", False)


class Start(Model):
    hp: Positive | None = about("The HP that it starts with", None)


class Entrant(UnitModel):
    start: Start = about("Bars that do not start as usual", default_factory=Start)
    arrives: Annotated[MaxRounds, Field(ge=2)] | None = about(
        "The round at whose start it joins the fight", None
    )


Gauge = Annotated[int, Field(ge=1, le=1000)]


class DrivenStart(Start):
    drive: Count = about("The Drive that it starts with", 0)


class DrivenEntrant(Entrant):
    start: DrivenStart = Field(default_factory=DrivenStart)


class Lent(Model):
    """The house numbers of borrowed mechanics."""

    drive_max: Gauge = about("The size of the Drive gauge, for a unit that gives none", 6)


class BoutLesson(Lesson):
    point: Annotated[Literal["", "order", "signature", "party", "menu", "forecast"], Folded] = about(
        "What is pointed at on the screen. The signature is the rule set's own panel", ""
    )


class BoutFile(TurnsFile):
    guide: Annotated[list[BoutLesson], Field(max_length=100, default_factory=list)]  # type: ignore[assignment]
