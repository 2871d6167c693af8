"""A screen with one list, which the wheel and the page keys scroll."""

from game.ui.kit.scene import Scene, SceneStack
from game.ui.kit.widgets import Scroll


class ScrollingScene(Scene):
    def __init__(self, app: SceneStack) -> None:
        super().__init__(app)
        self._scroll = Scroll()

    def on_wheel(self, across: int, down: int) -> None:
        self._scroll.by(down)

    def on_shortcut(self, key: str) -> bool:
        self._scroll.page(key)
        return super().on_shortcut(key)
