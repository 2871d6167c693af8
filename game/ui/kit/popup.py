"""A scrolling panel over a screen, which a click outside it closes."""

from pygame import FRect

from game.ui.kit.canvas import Point
from game.ui.kit.scene import Scene, SceneStack
from game.ui.kit.widgets import Scroll


class Popup(Scene):
    def __init__(self, app: SceneStack) -> None:
        super().__init__(app)
        self.rect, self._scroll = FRect(), Scroll()

    def on_wheel(self, across: int, down: int) -> None:
        self._scroll.by(down)

    def on_press(self, point: Point, button: int) -> None:
        if self.rect.collidepoint(point):
            super().on_press(point, button)
        else:
            self.dismiss()
