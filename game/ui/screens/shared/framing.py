"""A frame that gives the whole window to the codex, whose type is too small to read in the viewport."""

from pygame import FRect

from game.ui.host import AppScene
from game.ui.kit.canvas import Canvas
from game.ui.kit.scene import FrameScene


class Frame(FrameScene, AppScene):
    _was_aside = False

    @property
    def _is_aside(self) -> bool:
        return any(getattr(scene, "fills_window", False) for scene in self.app.scenes)

    def opening(self, screen: FRect) -> FRect:
        """The viewport, while the frame is shown."""
        raise NotImplementedError

    def paint_frame(self, canvas: Canvas, viewport: FRect) -> None:
        raise NotImplementedError

    def viewport(self, screen: FRect) -> FRect:
        return screen if self._is_aside else self.opening(screen)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self._is_aside != self._was_aside:
            self._was_aside = self._is_aside
            self.app.lay_out_again()

    def paint(self, canvas: Canvas) -> None:
        if not self._is_aside:
            self.paint_frame(canvas, self.opening(canvas.rect))
