"""The view of a Tempo fight."""

from collections.abc import Hashable, Mapping
from functools import partial

from pygame import FRect

from components.flow import Decision
from game.ui.battle.bouts.screen import NARROW_CELL, BoutScreen
from game.ui.battle.bouts.view import BoutView, bout_controls
from game.ui.battle.mechanics.momentum import paint_momentum
from game.ui.battle.shared.dice import Reading, hit_or_miss, plain_reading, read_faces
from game.ui.battle.shared.view import BattleHost
from game.ui.battle.stage import overlays
from game.ui.battle.stage.screen import paint_start
from game.ui.battle.tempo.chooser import TempoChooser
from game.ui.battle.tempo.stage import TempoStage
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import DIM, GOLD, SP, TEXT
from game.ui.kit.widgets import bar, button
from systems.core.arithmetic import total
from systems.tempo.calculations import TempoState, TempoUnit
from systems.tempo.orders import blows

TITLE = "Tempo"
SUMMARY = "No grid: speed decides who acts next, and how often."
UNIT_EDITOR = None
OVERLAYS = overlays.OVERLAYS
OPPONENTS = {
    "easy": "Foes often pick a poor move, or a poor target.",
    "casual": "Foes pick a strong move, and leave styles and the clock alone.",
    "normal": "Foes use types, styles and the clock against you.",
}
controls = partial(
    bout_controls,
    TITLE,
    ("← →", "Change style: Agile, plain or Strong. While aiming, change target."),
    ("C", "With momentum mixed in: spend it on a combo, or not"),
)
paint_thumbnail = partial(paint_start, TempoStage)
_TITLE_ROOM = 250


class TempoScreen(BoutScreen[TempoStage, TempoChooser]):
    @property
    def timeline_area(self) -> FRect:
        width = min(1100, self.layout.top.width - _TITLE_ROOM - 14)
        return FRect(max(_TITLE_ROOM, self.layout.top.centerx - width / 2), 4, width, 86)

    @property
    def banner(self) -> tuple[float, float]:
        """Nothing hangs at the top of this stage."""
        return self.layout.caption.centerx, self.layout.caption.y + 18

    @property
    def momentum_area(self) -> FRect:
        return self.layout.corner.move(0, self.layout.stage.y - 8)

    def corner_unit(self) -> None:
        """The timeline takes the corner."""

    def paint_menu(self, canvas: Canvas, chooser: TempoChooser) -> None:
        super().paint_menu(canvas, chooser)
        rect = self.layout.menu
        for option in chooser.options():
            button(canvas, FRect(rect.right - 244, rect.y + 4, 156, 23), option, size=13)

    def paint_over(self, canvas: Canvas) -> None:
        stage = self.view.stage
        if (pools := stage.state.momentum) is None:
            return
        rect = self.momentum_area
        key = tuple((token, *(unit.id for unit in stage.could_use(token))) for token in pools.tokens)
        paint = partial(
            paint_momentum, rect=rect, pool=pools.tokens, units=stage.state.units, could_use=stage.could_use
        )
        canvas.baked(self.scene.regions, "momentum", rect, key, paint, floating=True)
        self.paint_combo(canvas, rect.center)

    def subtitle(self, unit: TempoUnit) -> str:
        return f"Lv {unit.identity.level} {'/'.join(unit.sheet.types).title()}"

    def bars_key(self, unit: TempoUnit) -> Hashable:
        return self.view.stage.wait_of(unit), self.view.stage.markers.now

    def paint_bars(self, canvas: Canvas, cell: FRect, unit: TempoUnit) -> None:
        wait, markers = self.view.stage.wait_of(unit), self.view.stage.markers
        speed = wait.speed if wait else unit.initiative.speed
        canvas.text("SPEED", cell.x + 4, cell.y + 12, 12, DIM, "display")
        canvas.text(str(speed), cell.x + 4, cell.y + 28, 15, TEXT, "medium", room=44)
        is_narrow = cell.width < NARROW_CELL
        if wait:
            left = 0 if markers.acting == unit.id else wait.due - markers.now
            x, room = (cell.x + 48, cell.width - 80) if is_narrow else (cell.x + 56, cell.width - 92)
            canvas.text("WAIT", x, cell.y + 13, 12, GOLD, "display")
            figures = f"{left}" if is_narrow else f"{left} · Base AV {wait.base_av}"
            canvas.text(figures, cell.right, cell.y + 13, 14, TEXT, "medium", 1, room)
            track = FRect(x, cell.y + 23, cell.right - x, 7)
            bar(canvas, track, max(0, wait.base_av - left), wait.base_av, GOLD)


class TempoView(BoutView[TempoState, TempoStage, TempoChooser]):
    example = "Use MOVE at TARGET agile"
    chooser_type = TempoChooser

    def __init__(self, scene: BattleHost) -> None:
        super().__init__(scene, TempoStage(scene.battle.observe("player")))
        self.screen: TempoScreen = TempoScreen(scene, self)

    def spots(self) -> Mapping[str, FRect]:
        guide = self.screen.layout.caption.inflate(60, 0)
        lent = {"momentum": self.screen.momentum_area} if self.stage.state.momentum is not None else {}
        return {**super().spots(), **lent, "signature": self.screen.timeline_area, "guide": guide}

    def read_die(self, decision: Decision) -> Reading:
        state = self.scene.battle.observe(None)
        if decision.purpose == "hit":
            blow = next(blow for blow in blows(state, state.bout.order) if blow.target is state.target)
            return hit_or_miss(blow.move.name, blow.target.name, decision.sides, total(blow.accuracy() or ()))
        if decision.purpose == "crit":
            return read_faces(
                "a critical hit", decision.sides, lambda n: ("Critical", GOLD) if n == 1 else ("Normal", SP)
            )
        return plain_reading(
            decision, "The percentage of full damage" if decision.purpose == "spread" else ""
        )


make_view = TempoView
