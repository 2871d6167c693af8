"""Why heroes fell in a fight's last turn, for whatever screen ends it."""

from typing import Any

from pygame import FRect

from game.ui.battle.shared.falls import Fall, falls_height, paint_falls
from game.ui.battle.shared.view import BattleView, ReviewingView
from game.ui.kit.canvas import Canvas


class LastFalls:
    """Empty if nobody fell, or if the view cannot say why."""

    def __init__(self, view: BattleView[Any], room: float) -> None:
        self._view = view if isinstance(view, ReviewingView) else None
        self.height = falls_height(self.falls, room, is_wide=True)

    @property
    def falls(self) -> list[Fall]:
        return [*self._view.falls(last_turn_only=True)] if self._view else []

    def paint(self, canvas: Canvas, x: float, y: float, width: float) -> None:
        # The fight beneath is no longer updated, so the search for advice goes on from here.
        if self._view and self.height:
            self._view.advise()
            paint_falls(canvas, FRect(x, y, width, self.height), self.falls, is_wide=True)
