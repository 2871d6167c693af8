"""Each rule set's view and exhibit."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Protocol

from pygame import FRect

from game.scenario.scenario import Scenario
from game.ui.battle.finisher import exhibit as finisher_exhibit
from game.ui.battle.finisher import view as finisher
from game.ui.battle.highroll import exhibit as highroll_exhibit
from game.ui.battle.highroll import view as highroll
from game.ui.battle.rows import exhibit as rows_exhibit
from game.ui.battle.rows import view as rows
from game.ui.battle.shared.view import BattleHost, BattleView, Exhibit, Overlay, UnitEditor
from game.ui.battle.tempo import exhibit as tempo_exhibit
from game.ui.battle.tempo import view as tempo
from game.ui.battle.zobo import exhibit as zobo_exhibit
from game.ui.battle.zobo import view as zobo
from game.ui.kit.canvas import Canvas
from game.ui.kit.page import Passage


class ViewModule(Protocol):
    @property
    def TITLE(self) -> str: ...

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
    "zobo": zobo_exhibit.make_exhibit,
    "rows": rows_exhibit.make_exhibit,
    "highroll": highroll_exhibit.make_exhibit,
    "finisher": finisher_exhibit.make_exhibit,
    "tempo": tempo_exhibit.make_exhibit,
}


def view_module(rules: str) -> ViewModule:
    return VIEWS[rules]
