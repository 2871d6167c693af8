"""The view of a Finisher fight."""

from collections.abc import Hashable, Mapping
from functools import partial

from pygame import FRect

from components.finisher import Attack
from components.flow import Decision
from components.units import Side
from game.battle import View
from game.ui.battle.bouts.screen import BoutScreen
from game.ui.battle.bouts.view import BoutView, bout_controls
from game.ui.battle.finisher import meter
from game.ui.battle.finisher.chooser import FIRST_RECIPE, FinisherChooser
from game.ui.battle.finisher.improvise import ImproviseScene
from game.ui.battle.finisher.stage import FinisherStage
from game.ui.battle.finisher.workshop import Workshop
from game.ui.battle.mechanics.morale import paint_track
from game.ui.battle.shared.dice import Reading, hit_or_miss, plain_reading
from game.ui.battle.shared.numbers import signed
from game.ui.battle.shared.view import BattleHost, UnitEditor
from game.ui.battle.stage import overlays
from game.ui.battle.stage.panels import paint_meter
from game.ui.battle.stage.screen import Preview, ScreenOwner, paint_start
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import DIM, SP, TEXT
from systems.bouts.state import BoutUnit
from systems.core.arithmetic import total
from systems.finisher.orders import recipe_of
from systems.finisher.state import FinisherState, FinisherUnit
from systems.finisher.steps import blow_under_way

TITLE = "Finisher"
SUMMARY = "No grid: build up to a finishing move of your own design."
UNIT_EDITOR = UnitEditor("Build attacks", "pencil", lambda app, *rest: app.open(Workshop(app, *rest)))
OVERLAYS = overlays.OVERLAYS
OPPONENTS = {
    "easy": "Foes often pick a poor attack, or a poor reaction.",
    "casual": "Foes use their biggest attack, and only Dodge or Brace.",
    "normal": "Foes read your flags, vary their reactions, and save up for a Finisher.",
}
controls = partial(
    bout_controls,
    TITLE,
    ("B", "Improvise a Free attack in the attack builder"),
    ("← →", "Change who Covers. While aiming, change target."),
    ("Space", "With Splash, attack only the targets chosen so far"),
)
paint_thumbnail = partial(paint_start, FinisherStage)
_SIDES: tuple[Side, ...] = ("player", "enemy")


class FinisherScreen(BoutScreen[FinisherStage, FinisherChooser]):
    meter_cells = 0

    # What the highlighted choice would do to each Morale, if it hit.
    swings: Mapping[str, int] = {}

    def __init__(self, scene: BattleHost, view: ScreenOwner[FinisherStage, FinisherChooser]) -> None:
        super().__init__(scene, view)
        # Whose meter each side shows: the last to attack, or to be attacked.
        self._metered = {unit.side: unit.id for unit in reversed(view.stage.state.units.values())}

    def make_preview(self, chooser: FinisherChooser) -> Preview:
        self.swings = chooser.swings()
        return super().make_preview(chooser)

    def corner_unit(self) -> BoutUnit | None:
        chooser = self.view.chooser
        return chooser.state.actor if chooser and not chooser.is_turn else self.target

    def _cost(self, unit: FinisherUnit) -> int:
        chooser = self.view.chooser
        return chooser.cost if chooser and chooser.decision.unit == unit.id else 0

    def subtitle(self, unit: FinisherUnit) -> str:
        return "Finisher ready" if self.view.stage.standing(unit).ready else ""

    def bars_key(self, unit: FinisherUnit) -> Hashable:
        return unit.mana.value, unit.morale.value, self._cost(unit), self.subtitle(unit)

    def paint_bars(self, canvas: Canvas, cell: FRect, unit: FinisherUnit) -> None:
        mana = FRect(cell.x, cell.y, 98, 0)
        paint_meter(canvas, mana, "MANA", unit.mana.value, unit.mana.maximum, SP, self._cost(unit))
        track = FRect(cell.x + 108, cell.y + 24, cell.width - 108, 7)
        canvas.text("MORALE", track.x, cell.y + 13, 12, DIM, "display")
        canvas.text(signed(unit.morale.value), track.right, cell.y + 13, 14, TEXT, "medium", 1)
        paint_track(canvas, track, unit.morale.value, self.view.stage.standing(unit).thresholds)

    def paint_over(self, canvas: Canvas) -> None:
        stage, area = self.view.stage, self.layout.signature
        for unit in filter(None, (self.target, stage.state.units.get(stage.markers.acting or ""))):
            self._metered[unit.side] = unit.id
        for number, side in enumerate(_SIDES):
            shown, half = stage.state.units[self._metered[side]], area.width / 2 - 5
            swing = self.swings.get(shown.id, 0) if self.view.chooser else 0
            morale = stage.morale_shown(shown, self.view.time)
            rect = FRect(area.x + number * (half + 10), area.y, half, area.height)
            canvas.stamp(meter.paint_meter, rect, shown.identity, morale, swing, stage.standing(shown))


class FinisherView(BoutView[FinisherState, FinisherStage, FinisherChooser]):
    example = "Improvise level 5 quip magical at TARGET"
    chooser_type = FinisherChooser

    def __init__(self, scene: BattleHost) -> None:
        super().__init__(scene, FinisherStage(scene.battle.observe("player")))
        self.screen = FinisherScreen(scene, self)
        # What each fighter improvised last.
        self._recipes: dict[str, str] = {}

    def make_chooser(self, view: View) -> FinisherChooser | None:
        if (chooser := super().make_chooser(view)) and chooser.is_turn:
            chooser.open_builder = partial(self._open_builder, chooser)
            chooser.remember(self._recipes.get(chooser.decision.unit, FIRST_RECIPE))
        return chooser

    def _open_builder(self, chooser: FinisherChooser) -> None:
        def use(attack: Attack) -> None:
            self._recipes[chooser.decision.unit] = recipe_of(attack)
            chooser.improvise(attack)

        if chooser is self.chooser and chooser.cursor:
            app, target = self.scene.app, chooser.state.units[chooser.cursor.id]
            app.open(ImproviseScene(app, chooser.state, chooser.attack, target, use))

    def read_die(self, decision: Decision) -> Reading:
        if decision.purpose != "hit":
            return plain_reading(
                decision, "The higher, the more damage" if decision.purpose == "barrage" else ""
            )
        blow = blow_under_way(self.scene.battle.observe(None))
        return hit_or_miss(blow.attack.name, blow.target.name, decision.sides, total(blow.accuracy()))


make_view = FinisherView
