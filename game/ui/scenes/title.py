"""The title screen. It imports the rest of the game only when asked, to open quickly."""

from pygame import FRect

from game.ui.app import App
from game.ui.kit import raster
from game.ui.kit.canvas import Canvas
from game.ui.kit.figures import Pose
from game.ui.kit.palette import DIM, GOLD, TEXT
from game.ui.kit.scene import Scene
from game.ui.kit.widgets import Command, button, shadow
from game.ui.motion import breath
from game.ui.scenes.backdrop import paint_backdrop

# Each figure's distance from the right edge, and from the bottom.
_CAST = (
    ("quill", 665, 72),
    ("pell", 215, 70),
    ("iko", 570, 56),
    ("marit", 115, 50),
    ("brannoc", 325, 52),
    ("tamsin", 450, 36),
)


class TitleScene(Scene):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.focus = "first"

    def paint(self, canvas: Canvas) -> None:
        canvas.baked(self.regions, "title", canvas.rect, None, self._paint_still)
        for number, (name, left, up) in enumerate(_CAST):
            x, y = canvas.rect.right - left, canvas.rect.bottom - up
            shadow(canvas, x, y, 44)
            canvas.figure(name, x, y, 170, Pose(stretch=breath(self.age + number * 0.5)))

    def _paint_still(self, canvas: Canvas) -> None:
        paint_backdrop(canvas)
        top = canvas.rect.centery - 262
        canvas.put(raster.artwork("backdrops/emblem", canvas.px(84), canvas.px(84)), 64, top)
        canvas.text("FIVEFOLD", 160, top + 42, 72, TEXT, "display", outlined=True)
        canvas.text("Tabletop battles, with every number in plain sight.", 68, top + 114, 20, GOLD)
        commands = (
            Command("first", "LEARN TO FIGHT", self._first_fight, icon="play"),
            Command("choose", "CHOOSE A FIGHT", self._choose, icon="attack"),
            Command("setup", "SET UP A FIGHT", self._set_up, icon="sliders"),
            Command("demos", "DEMOS", self._demos, icon="eye"),
            Command("editor", "EDITOR", self._edit, icon="pencil"),
            Command("recordings", "RECORDINGS", self._recordings, icon="clock-back"),
            Command("controls", "CONTROLS", self._controls, icon="keyboard"),
            Command("quit", "QUIT", self.app.quit, icon="escape"),
        )
        for number, command in enumerate(commands):
            button(canvas, FRect(68, top + 150 + number * 51, 320, 44), command, number == 0, 20)
        canvas.text(
            "Five tabletop rule sets: Season Zobo, SEED, High Roll, Finisher and Tempo.",
            68,
            canvas.rect.bottom - 32,
            14,
            DIM,
        )

    def _first_fight(self) -> None:
        from game.scenario.shelf import shipped_fight
        from game.ui.fight import Fight
        from game.ui.scenes.battle import BattleScene

        self.app.show(BattleScene(self.app, Fight(shipped_fight(0))))

    def _choose(self) -> None:
        from game.ui.scenes.picker import PickerScene

        self.app.show(PickerScene(self.app))

    def _set_up(self) -> None:
        from game.scenario.shelf import even_fight, rules_in_order
        from game.ui.fight import Fight
        from game.ui.setup.screen import SetupScene

        self.app.show(SetupScene(self.app, Fight(even_fight(rules_in_order()[0]))))

    def _demos(self) -> None:
        from game.ui.demos.screen import DemosScene

        self.app.show(DemosScene(self.app))

    def _edit(self) -> None:
        from game.ui.editor.screen import open_editor

        open_editor(self.app)

    def _recordings(self) -> None:
        from game.ui.lab.shelf import ShelfScene

        self.app.show(ShelfScene(self.app))

    def _controls(self) -> None:
        from game.scenario.shelf import rules_in_order
        from game.ui.scenes.controls import open_controls

        open_controls(self.app, rules_in_order()[0], tabs=True)
