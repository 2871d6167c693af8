"""A pop-up list of commands."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from pygame import FRect

from game.ui.kit.canvas import Canvas, Point, Target
from game.ui.kit.palette import DIM, FAINT, GOLD, TEXT
from game.ui.kit.popup import Popup
from game.ui.kit.scene import SceneStack
from game.ui.kit.widgets import Command, button, icon_button

WIDTH, ROW, HEADING = 300, 32, 34


@dataclass(frozen=True)
class Choices:
    """One row with a label and several small buttons, such as the four directions."""

    label: str
    icon: str
    commands: tuple[Command, ...]


MenuRow = Command | Choices
_TIP_ROOM = 130


class Menu(Popup):
    backdrop = "live"

    def __init__(
        self,
        app: SceneStack,
        title: str,
        rows: Callable[[], Sequence[MenuRow]],
        corner: Point,
        stays_open: bool = False,
    ) -> None:
        """It opens with its bottom right at `corner`. `rows` is asked again after every press."""
        super().__init__(app)
        self._title, self._make_rows, self._corner, self._stays_open = title, rows, corner, stays_open
        self._rows = rows()
        commands = [c for row in self._rows for c in (row.commands if isinstance(row, Choices) else [row])]
        self.focus = next((command.id for command in commands if not command.refusal), None)

    def _wrapped(self, command: Command) -> Command:
        def run() -> None:
            if not self._stays_open:
                self.app.close(self)
            command.run()
            self._rows = self._make_rows() if self._stays_open else self._rows

        return replace(command, run=run)

    def paint(self, canvas: Canvas) -> None:
        shown = self._scroll.fit(int((canvas.rect.height - 70 - HEADING) // ROW), len(self._rows))
        self.rect = rect = FRect(0, 0, WIDTH, HEADING + len(shown) * ROW + 6)
        rect.bottomright = self._corner
        rect.clamp_ip(canvas.rect.inflate(-16, -16))
        key = rect.topleft, self._scroll.first, tuple(self._rows)
        canvas.baked(
            self.regions, "menu", rect, key, lambda inner: self._paint_rows(inner, shown), floating=True
        )

    def _paint_rows(self, canvas: Canvas, shown: range) -> None:
        rect = self.rect
        canvas.panel(rect, GOLD, cut=0)
        canvas.text(self._title.upper(), rect.x + 12, rect.y + 18, 14, GOLD, "display", room=WIDTH - 56)
        for place, number in enumerate(shown):
            row = self._rows[number]
            at = FRect(rect.x + 10, rect.y + HEADING + place * ROW, WIDTH - 20, ROW - 4)
            if isinstance(row, Command):
                button(canvas, at, self._wrapped(row))
                continue
            color = FAINT if all(command.refusal for command in row.commands) else TEXT
            canvas.icon(row.icon, at.x + 21, at.centery, 14, color if color == FAINT else DIM)
            left = at.right - len(row.commands) * 36 + 4
            canvas.text(row.label, at.x + 36, at.centery, 14, color, "medium", room=left - at.x - 40)
            for column, command in enumerate(row.commands):
                icon_button(canvas, FRect(left + column * 36, at.y, 32, at.height), self._wrapped(command))
        close = Command("close", "Close", lambda: self.app.close(self), ("escape",), "close")
        icon_button(canvas, FRect(rect.right - 32, rect.y + 7, 22, 22), close)
        self._scroll.draw(canvas, "scroll", FRect(rect.right - 7, rect.y + HEADING, 4, len(shown) * ROW))

    def tip_anchor(self, target: Target) -> FRect:
        """Over the menu if there is room, as what the menu is about lies beside it."""
        if self.rect.y > _TIP_ROOM:
            return FRect(self.rect.x, self.rect.y, WIDTH, 1)
        return FRect(self.rect.x, target.rect.y, WIDTH, self.rect.height)

    def move_focus(self, dx: int, dy: int) -> None:
        focused = self.focused
        if (
            dy
            and focused
            and not self.rect.y + HEADING < focused.rect.centery + dy * ROW < self.rect.bottom - 6
        ):
            self._scroll.by(dy)
        super().move_focus(dx, dy)
