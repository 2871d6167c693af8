"""A page about one unit, which turns to the others."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Generic, TypeVar

from pygame import FRect

from game.ui.kit.canvas import Canvas
from game.ui.kit.figures import Pose
from game.ui.kit.page import Page, Passage
from game.ui.kit.palette import DIM, GOLD, side_color
from game.ui.kit.scene import SceneStack
from game.ui.kit.widgets import Command, icon_button, shadow
from systems.core.units import NamedUnit

U = TypeVar("U", bound=NamedUnit)


class SheetPage(Page, Generic[U]):
    margin = 200

    def __init__(
        self,
        app: SceneStack,
        units: Sequence[U],
        first: str,
        describe: Callable[[U], Iterable[Passage]],
    ) -> None:
        super().__init__(app, "", ())
        self._units, self._describe = units, describe
        self._number = next((number for number, unit in enumerate(units) if unit.id == first), 0)
        self._turn_page(0)

    def _turn_page(self, step: int) -> None:
        self._number = (self._number + step) % len(self._units)
        unit = self._units[self._number]
        self._who = unit.identity
        name = self._who.name
        # The page's title has room for most names, but not for all.
        whole = [Passage(name, GOLD, "medium")] if len(name) > 24 else []
        self.show(name, [*whole, *self._describe(unit)])

    def paint_more(self, canvas: Canvas) -> None:
        x, y = self.rect.x + 112, self.rect.y + 262
        shadow(canvas, x, y, 58, side_color(self._who.side))
        canvas.figure(self._who.figure, x, y, 196, Pose())
        for step, key, turn in ((-1, "left", 180), (1, "right", 0)):
            command = Command(key, "Another unit", partial(self._turn_page, step), (key,), "arrow", turn=turn)
            icon_button(canvas, FRect(x + step * 56 - 17, y + 36, 34, 28), command)
        canvas.text("Other units", x, y + 50, 13, DIM, align=0.5)
