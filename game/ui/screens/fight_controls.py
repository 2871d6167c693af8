"""The page of a fight's controls."""

from pygame import FRect

from game.load.shelf import rules_in_order
from game.ui.battle.views import view_module
from game.ui.host import AppHost
from game.ui.kit.canvas import Canvas
from game.ui.kit.page import Passage
from game.ui.screens.shared.controls import IN_ANY_FIGHT, WITHOUT_TOOLS, ControlsPage
from game.ui.screens.shared.heading import paint_tabs


class _TabbedControls(ControlsPage):
    # Its tabs must stay under the pointer.
    shrinks = False

    def __init__(self, app: AppHost, rules: str) -> None:
        super().__init__(app, "Controls", _of_a_fight(rules))
        self._rules = rules

    def paint_more(self, canvas: Canvas) -> None:
        strip = FRect(self.rect.x + 150, self.rect.y + 12, 610, 30)
        paint_tabs(canvas, strip, self._rules, self._turn_to, 14)
        super().paint_more(canvas)

    def _turn_to(self, rules: str) -> None:
        self._rules = rules
        self.show("Controls", _of_a_fight(rules))
        self.regions.pop("page", None)


def _of_a_fight(rules: str, tools: bool = True) -> list[Passage]:
    return [*view_module(rules).controls(), Passage(""), *(IN_ANY_FIGHT if tools else WITHOUT_TOOLS)]


def open_controls(app: AppHost, rules: str, tools: bool) -> None:
    if rules:
        app.open(ControlsPage(app, "Controls", _of_a_fight(rules, tools)))
    else:
        app.open(_TabbedControls(app, rules_in_order()[0]))
