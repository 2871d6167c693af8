"""What stands on the title's terrace: the heroes at first, and then one fight after another."""

from pygame import FRect

from game.ui.kit.canvas import Canvas
from game.ui.kit.figures import Pose
from game.ui.kit.posing import idling
from game.ui.kit.widgets import shadow
from game.ui.routes import Routes
from game.ui.window.attract import AttractStage

# Each hero's distance from the right edge, and from the bottom.
_HEROES = (
    ("quill", 665, 72),
    ("pell", 215, 70),
    ("iko", 570, 56),
    ("marit", 115, 50),
    ("brannoc", 325, 52),
    ("tamsin", 450, 36),
)


class AttractMode(AttractStage):
    def __init__(self, router: Routes, seed: int | None = None) -> None:
        super().__init__()
        self._script = router.attract_fights(self, seed)
        # The heroes' clock, which is 0 while they stand still.
        self._idle = 0.0

    @property
    def is_moving(self) -> bool:
        return self.exhibit is not None or self.opacity < 1 or self._idle > 0

    def update(self, seconds: float) -> None:
        """Also does one small piece of loading, or of the AI's thinking."""
        self.seconds = seconds
        next(self._script, None)

    def breathe(self, seconds: float) -> None:
        self._idle = self._idle + seconds if self.has_audience else 0

    def close(self) -> None:
        self._script.close()

    def paint(self, canvas: Canvas, area: FRect) -> None:
        if self.exhibit:
            self.exhibit.paint(canvas, area, self.time)
            return
        spread = min(1, area.width / 780)
        for number, (name, left, up) in enumerate(_HEROES):
            x, y = area.right - left * spread, area.bottom - up
            shadow(canvas, x, y, 44)
            canvas.figure(name, x, y, 170, idling(Pose(), self._idle and self._idle + number * 0.77))
