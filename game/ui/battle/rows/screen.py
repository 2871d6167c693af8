"""What a row battle adds to the stage: rows, phases, momentum, and its own menu and forecast."""

from collections.abc import Hashable
from functools import partial

from pygame import FRect

from game.ui.battle.mechanics.momentum import paint_momentum
from game.ui.battle.rows import party, top
from game.ui.battle.rows.chooser import RowsChooser
from game.ui.battle.rows.forecast import outlook, paint_forecast
from game.ui.battle.rows.layout import paint_rows
from game.ui.battle.rows.menu import caption_height, has_caption, paint_caption, paint_menu
from game.ui.battle.rows.stage import Stage
from game.ui.battle.stage.actors import Emphasis
from game.ui.battle.stage.panels import PARTY_LINES
from game.ui.battle.stage.screen import Preview, Screen, paint_start
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import ALLY, DIM, GOLD, TEXT
from game.ui.kit.widgets import button
from systems.rows.forecast import Forecast, losses, markers_after, planned
from systems.rows.state import RowsUnit
from systems.rows.usage import Usage

paint_thumbnail = partial(paint_start, partial(Stage, book=()))


def _least_loss(usage: Usage, target: RowsUnit, seen: Forecast) -> int:
    """In HP: from a hit, or from the outcome that is already certain."""
    is_certain = len(seen.odds) == 1
    least, _ = max(seen.ranges.values(), default=(0, 0)) if is_certain else seen.ranges.get("hit", (0, 0))
    return losses(usage, target, "miss" if set(seen.odds) == {"miss"} else "hit", least)[0]


class RowsScreen(Screen[Stage, RowsChooser]):
    def make_preview(self, chooser: RowsChooser) -> Preview:
        field = self.view.stage.state
        usage, forecasts = outlook(chooser) or (None, {})
        lost = {}
        if usage and not usage.heals:
            lost = {name: _least_loss(usage, field.units[name], seen) for name, seen in forecasts.items()}
        halos = {
            **dict.fromkeys(forecasts, TEXT),
            **dict.fromkeys(chooser.chosen, ALLY),
            field.turn.unit or chooser.entry.answer: GOLD,
        }
        second = chooser.second_target(planned(field, chooser.order)) if forecasts and chooser.order else None
        if second:
            halos.setdefault(second.id, DIM)
        pointed = chooser.cursor.id if chooser.cursor else ""
        arcs = {name: (f"{seen.chance}%" if name == pointed else "") for name, seen in forecasts.items()}
        order = None if chooser.entry.refusal else chooser.order
        markers = markers_after(field, order) if order else field.markers
        return Preview(Emphasis(halos, lost, chooser.barred(), arcs), markers, chooser.movers())

    def paint_floor(self, canvas: Canvas) -> None:
        paint_rows(canvas, self.layout.scenery)

    @property
    def _phase(self) -> int | None:
        chooser, turn = self.view.chooser, self.view.stage.state.turn
        return chooser.phase if chooser else turn.phase if turn.unit else None

    def top_key(self) -> Hashable:
        field = self.view.stage.state
        return self._phase, field.momentum.tokens, field.markers.done

    def paint_top(self, canvas: Canvas) -> None:
        top.paint_phases(canvas, self.layout.phases, self._phase)
        field = self.view.stage.state
        users = partial(top.could_use, field)
        paint_momentum(canvas, self.layout.corner, field.momentum.tokens, field.units, users)

    @property
    def active(self) -> str | None:
        chooser = self.view.chooser
        return (
            super().active if chooser and chooser.decision.kind != "row" else self.view.stage.state.turn.unit
        )

    @property
    def abreast(self) -> int:
        return 2 if len(self.team) > PARTY_LINES else 1

    def _mp_cost(self, unit: RowsUnit) -> int:
        """What the highlighted choice would cost this unit."""
        chooser = self.view.chooser
        return chooser.usage.cost() if chooser and chooser.usage and unit.id == self.active else 0

    def line_key(self, unit: RowsUnit) -> Hashable:
        return party.fingerprint(unit, self.view.turn), self._mp_cost(unit)

    def paint_line(self, canvas: Canvas, row: FRect, unit: RowsUnit) -> None:
        paint = party.paint_bars if self.abreast == 1 else party.paint_brief
        paint(canvas, row, unit, self._mp_cost(unit), self.view.turn)

    def paint_menu(self, canvas: Canvas, chooser: RowsChooser) -> None:
        rect = self.layout.menu
        paint_menu(canvas, rect, chooser, self.menu_scroll)
        if chooser.decision.kind == "luck":
            button(canvas, FRect(rect.right - 290, rect.y + 4, 228, 23), self.view.switches()[0], size=13)

    def paint_forecast(self, canvas: Canvas, chooser: RowsChooser) -> None:
        paint_forecast(canvas, self.layout.forecast, chooser, self.scene.battle)

    def paint_over(self, canvas: Canvas) -> None:
        chooser, layout = self.view.chooser, self.layout
        self.paint_combo(canvas, (layout.corner.centerx, layout.stage.y + 20))
        if chooser and not self.scene.is_guiding and has_caption(chooser):
            rect = FRect(layout.caption.topleft, (layout.caption.width, caption_height(chooser)))
            paint = partial(paint_caption, rect=rect, chooser=chooser)
            canvas.baked(self.scene.regions, "caption", rect, chooser.key, paint, floating=True)
