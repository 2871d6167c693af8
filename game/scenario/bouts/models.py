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
)
from game.scenario.validate.models import Entry, MaxRounds, PassiveModel, UnitModel
from systems.bouts.effects import EFFECTS

Effect: Any = effect_model(EFFECTS)


class Passive(PassiveModel):
    """Each rule set adds its own bonuses: every key of type Change is one."""

    effects: Annotated[list[Effect], Few]
    # Its holder loses its turns.
    holds: bool = False
    speed: Change = 0


class Harmful(Model):
    harmful: bool = True


class Deed(Entry):
    id: Id
    aim: Annotated[Aim, Folded] | None = None
    uses: Small | None = None
    effects: Annotated[list[Effect], Few]


class Sheet(Entry, Paced):
    figure: Keyword | None = None
    level: Small = 1
    hp: Positive = 100
    weight: Change = 0
    boss: bool = False


class Start(Model):
    hp: Positive | None = None


class Entrant(UnitModel):
    start: Start = Field(default_factory=Start)
    arrives: Annotated[MaxRounds, Field(ge=2)] | None = None


Gauge = Annotated[int, Field(ge=1, le=1000)]


class DrivenStart(Start):
    drive: Count = 0


class DrivenEntrant(Entrant):
    """Of a rule set that may borrow Drive."""

    start: DrivenStart = Field(default_factory=DrivenStart)


class Lent(Model):
    """The house numbers of borrowed mechanics."""

    drive_max: Gauge = 6


class BoutLesson(Lesson):
    point: Annotated[Literal["", "order", "signature", "party", "menu", "forecast"], Folded] = ""


class BoutFile(TurnsFile):
    guide: Annotated[list[BoutLesson], Field(max_length=100, default_factory=list)]  # type: ignore[assignment]
