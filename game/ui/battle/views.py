"""Each rule set's view and exhibit."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Protocol

from pygame import FRect

from game.scenario.scenario import Scenario
from game.ui.battle.finisher import view as finisher
from game.ui.battle.finisher.stage import FinisherStage
from game.ui.battle.highroll import view as highroll
from game.ui.battle.highroll.stage import HighRollStage
from game.ui.battle.rows import view as rows
from game.ui.battle.rows.stage import Stage, statuses_of
from game.ui.battle.shared.view import BattleHost, BattleView, Exhibit, Overlay, UnitEditor
from game.ui.battle.stage.exhibit import StageExhibit
from game.ui.battle.tempo import view as tempo
from game.ui.battle.tempo.stage import TempoStage
from game.ui.battle.zobo import view as zobo
from game.ui.battle.zobo.exhibit import GridExhibit
from game.ui.kit.canvas import Canvas
from game.ui.kit.page import Passage


class ViewModule(Protocol):
    @property
    def TITLE(self) -> str: ...

    @property
    def SUMMARY(self) -> str:
        """How the rule set plays, in a few plain words."""

    @property
    def OPPONENTS(self) -> Mapping[str, str]:
        """How each level of AI plays this rule set."""

    @property
    def UNIT_EDITOR(self) -> UnitEditor | None: ...

    @property
    def OVERLAYS(self) -> Sequence[Overlay]: ...

    def make_view(self, scene: BattleHost, /) -> BattleView[Any]: ...

    def paint_thumbnail(self, canvas: Canvas, rect: FRect, scenario: Scenario, /) -> None: ...

    def controls(self) -> Sequence[Passage]: ...


VIEWS: dict[str, ViewModule] = {
    "zobo": zobo,
    "rows": rows,
    "highroll": highroll,
    "finisher": finisher,
    "tempo": tempo,
}
EXHIBITS: dict[str, Callable[[Scenario, Any], Exhibit[Any]]] = {
    "zobo": GridExhibit,
    "rows": lambda scenario, picture: StageExhibit(Stage(picture, statuses_of(scenario))),
    "highroll": lambda _, picture: StageExhibit(HighRollStage(picture)),
    "finisher": lambda _, picture: StageExhibit(FinisherStage(picture)),
    "tempo": lambda _, picture: StageExhibit(TempoStage(picture)),
}


def view_module(rules: str) -> ViewModule:
    return VIEWS[rules]
