"""The view of a High Roll fight."""

from functools import partial

from pygame import FRect

from components.flow import Decision
from game.ui.battle.bouts.screen import NARROW_CELL, BoutScreen
from game.ui.battle.bouts.view import BoutView, bout_controls
from game.ui.battle.highroll import tray
from game.ui.battle.highroll.chooser import HighRollChooser
from game.ui.battle.highroll.stage import HighRollStage
from game.ui.battle.shared.dice import Reading, plain_reading
from game.ui.battle.shared.view import BattleHost
from game.ui.battle.stage import overlays
from game.ui.battle.stage.screen import Preview, paint_start
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import DIM, ELEMENT, TEXT
from systems.highroll.calculations import HighRollState, HighRollUnit
from systems.highroll.orders import blows
from systems.highroll.rules import blow_under_way

TITLE = "High Roll"
SUMMARY = "No grid: the highest d20 goes first, and dice settle each attack."
UNIT_EDITOR = None
OVERLAYS = overlays.OVERLAYS
OPPONENTS = {
    "easy": "Foes often pick a poor blow, or a poor target.",
    "casual": "Foes hit hard at the weakest, and heal when nearly down.",
    "normal": "Foes play the odds, and know what you are weak to.",
}
controls = partial(
    bout_controls, TITLE, ("← →", "Change the spell, or strike unarmed. While aiming, change target.")
)
paint_thumbnail = partial(paint_start, HighRollStage)


class HighRollScreen(BoutScreen[HighRollStage, HighRollChooser]):
    # The dice that the highlighted order would throw.
    dice = tray.IDLE

    def make_preview(self, chooser: HighRollChooser) -> Preview:
        preview = super().make_preview(chooser)
        found = blows(chooser.state, chooser.order) if chooser.targets else []
        self.dice = next((tray.throws(blow) for blow in found if blow.target is self.target), tray.IDLE)
        return preview

    def subtitle(self, unit: HighRollUnit) -> str:
        return f"Lv {unit.identity.level} {unit.sheet.race.title()}"

    def paint_bars(self, canvas: Canvas, cell: FRect, unit: HighRollUnit) -> None:
        sheet, weapon, is_narrow = unit.sheet, unit.sheet.weapon, cell.width < NARROW_CELL
        for place, (stat, color) in enumerate((("pa", TEXT), ("ma", ELEMENT["magical"]))):
            x, bonus = cell.x + 4 + place * (56 if is_narrow else 62), getattr(weapon, stat, 0)
            canvas.text(stat.upper(), x, cell.y + 12, 12, color, "display")
            figure = f"{getattr(sheet, stat)}+{bonus}" if bonus else str(getattr(sheet, stat))
            canvas.text(figure, x, cell.y + 28, 15, TEXT, "medium", room=58)
        for number, fact in enumerate(self.view.stage.facts(unit)[: 0 if is_narrow else 2]):
            canvas.text(
                fact.text, cell.right, cell.y + 12 + 16 * number, 12, DIM, align=1, room=cell.width - 122
            )

    def paint_over(self, canvas: Canvas) -> None:
        dice = self.dice if self.view.chooser else self.view.stage.dice
        tray.paint_tray(canvas, self.layout.signature, dice, self.view.time)


class HighRollView(BoutView[HighRollState, HighRollStage, HighRollChooser]):
    example = "Cast fire at TARGET"
    chooser_type = HighRollChooser

    def __init__(self, scene: BattleHost) -> None:
        super().__init__(scene, HighRollStage(scene.battle.observe("player")))
        self.screen = HighRollScreen(scene, self)

    def read_die(self, decision: Decision) -> Reading:
        read = {"hit": tray.accuracy_reading, "damage": tray.damage_reading}.get(decision.purpose)
        return read(blow_under_way(self.scene.battle.observe(None))) if read else plain_reading(decision)


make_view = HighRollView
