"""The screen that lines the grid up with a picture. It shows the picture flat, as it was drawn."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect, Vector2

from components.grid import Size
from game.edit import alignment, background
from game.edit.alignment import Lining, Pixels
from game.scenario.zobo.models import MAX_SIDE
from game.ui.kit.backgrounds import paint_background
from game.ui.kit.canvas import Canvas, Point, Target
from game.ui.kit.page import Passage
from game.ui.kit.palette import ALARM, BACKGROUND, DIM, GOLD, INK, TEXT
from game.ui.kit.scene import ARROWS, Scene
from game.ui.kit.toggles import chip
from game.ui.kit.widgets import Command, button, icon_button
from game.ui.screens.editor.sizes import ask_size
from game.ui.screens.editor.state import EditorState

_SIDE, _MARGIN = 336, 16
_COUNTS = (1, 2, 3, 5, 10)
# The most that it zooms in, as a multiple of the whole picture; and the shortest drag, on the screen.
_CLOSEST, _SHORTEST = 16, 8
_KEYS = (
    ("Arrows", "Move the grid"),
    ("Shift+arrows", "Grow or shrink its squares"),
    ("Wheel, + − 0", "Zoom; nudges get finer"),
    ("Right-drag, Ctrl+arrows", "Pan"),
)


class LiningUp(Scene):
    """The fight changes only at Done, so no wall is lost to a size that was merely tried."""

    def __init__(self, editor: EditorState, start: Lining, choose: Callable[[], object]) -> None:
        super().__init__(editor.app)
        assert editor.now.background
        self._editor, self._picture, self._choose = editor, editor.now.background, choose
        self.lining = start
        self._past: list[Lining] = []
        self._undone: list[Lining] = []
        self._count = 3
        # The last drag, in the picture's pixels, and the button that is down.
        self._span: tuple[Pixels, Pixels] | None = None
        self._button = 0
        self._view, self._power, self._center = FRect(0, 0, 1, 1), 1.0, Vector2(self._picture.size) / 2

    @property
    def _zoom(self) -> float:
        (width, height), room = self._picture.size, self._view.inflate(-2 * _MARGIN, -2 * _MARGIN)
        return self._power * min(room.width / width, room.height / height)

    def on_screen(self, pixel: Pixels) -> Point:
        x, y = (Vector2(pixel) - self._center) * self._zoom + self._view.center
        return x, y

    def _pixel_at(self, point: Point) -> Pixels:
        x, y = (Vector2(point) - self._view.center) / self._zoom + self._center
        return x, y

    def _take(self, new: Lining) -> None:
        if new != self.lining:
            self._past.append(self.lining)
            self.lining, self._undone = new, []

    def _travel(self, source: list[Lining], other: list[Lining]) -> None:
        other.append(self.lining)
        self.lining, self._span = source.pop(), None

    def _set_count(self, count: int) -> None:
        self._count = count
        if self._span:
            self._take(alignment.dragged(self._picture.size, *self._span, count))

    def _set_size(self, size: Size) -> None:
        self._span = None
        self._take(alignment.counted(self._picture.size, size))

    def _finish(self, keeps: bool = True) -> None:
        self.app.close(self)
        self._editor.change(
            partial(background.lined, new=self.lining) if keeps else background.without_picture
        )

    def _pan(self, by: Vector2) -> None:
        self._center = Vector2(
            FRect(self._center + by / self._zoom, (0, 0)).clamp((0, 0), self._picture.size).topleft
        )

    def _zoom_by(self, steps: int, around: Point) -> None:
        pixel = self._pixel_at(around)
        self._power = max(1, min(_CLOSEST, self._power * 1.5**steps))
        self._pan(Vector2(self.on_screen(pixel)) - around)
        if self._power == 1:
            self._center = Vector2(self._picture.size) / 2

    def paint(self, canvas: Canvas) -> None:
        whole = canvas.rect
        self._view = FRect(0, 0, whole.width - _SIDE, whole.height)
        shown = self.lining
        if self._button == 1 and self._is_long():
            assert self._span
            shown = alignment.dragged(self._picture.size, *self._span, self._count)
        key = shown, self._span, self._power, tuple(self._center)
        canvas.baked(
            self.regions, "picture", self._view, key, partial(self._paint_picture, shown), at_once=True
        )
        side = FRect(self._view.right, 0, _SIDE, whole.height)
        state = shown, self._count, bool(self._past), bool(self._undone)
        canvas.baked(self.regions, "side", side, state, partial(self._paint_side, shown, side), at_once=True)

    def _paint_picture(self, shown: Lining, canvas: Canvas) -> None:
        view, zoom, hair = self._view, self._zoom, 1 / canvas.scale
        whole = FRect(self.on_screen((0, 0)), Vector2(self._picture.size) * zoom)
        paint_background(canvas, self._picture, whole, view, is_blocky=zoom > 3)
        (across, down), (columns, rows) = Vector2(shown.square) * zoom, shown.size
        grid = FRect(self.on_screen(shown.offset), (across * columns, down * rows))
        lines = [FRect(grid.x + n * across, grid.y, hair, grid.height) for n in range(columns + 1)]
        lines += [FRect(grid.x, grid.y + n * down, grid.width, hair) for n in range(rows + 1)]
        for line in lines if min(across, down) > 12 else ():
            if seen := line.inflate(2 * hair, 2 * hair).clip(view):
                canvas.fill(seen, INK, 0.45)
        for line in lines:
            canvas.fill(line.clip(view), GOLD)
        for x, y in map(self.on_screen, self._span or ()):
            canvas.disc(x, y, 5, GOLD, INK, 2)

    def _paint_side(self, shown: Lining, rect: FRect, canvas: Canvas) -> None:
        canvas.panel(rect, cut=0)
        x, room = rect.x + _MARGIN, rect.width - 2 * _MARGIN
        canvas.text("LINE UP THE GRID", x, 28, 20, TEXT, "display")
        for number, (name, keys, icon, source, other) in enumerate((
            ("undo", ("ctrl+z", "z"), "undo", self._past, self._undone),
            ("redo", ("ctrl+y", "ctrl+shift+z", "y"), "repeat", self._undone, self._past),
        )):  # fmt: skip
            refusal = "" if source else f"there is nothing to {name}"
            command = Command(
                name, name.title(), partial(self._travel, source, other), keys, icon, refusal=refusal
            )
            icon_button(canvas, FRect(x + room - 72 + number * 38, 13, 34, 30), command)
        canvas.box(FRect(x, 58, room, 84), BACKGROUND)
        canvas.text("{} × {} squares".format(*shown.size), x + 12, 82, 22, GOLD, "display")
        sides = " × ".join(dict.fromkeys(f"{round(side, 2):g}" for side in shown.square))
        words = "{} pixels each, from {:g}, {:g}".format(sides, *(round(at, 1) + 0 for at in shown.offset))
        canvas.text(words, x + 12, 108, 14, TEXT, room=room - 24)
        (width, height), (across, down) = self._picture.size, shown.square
        if max(width / across, height / down) > MAX_SIDE + 1:
            canvas.text(
                f"A map has at most {MAX_SIDE} squares a side", x + 12, 128, 14, ALARM, room=room - 24
            )
        else:
            canvas.text(f"The picture is {width} × {height}", x + 12, 128, 14, DIM, room=room - 24)
        canvas.paragraph(
            "Drag along this many of the picture's squares, from corner to corner:", x, 160, room, 15
        )
        pitch = (room + 6) / len(_COUNTS)
        for number, count in enumerate(_COUNTS):
            at, keys = FRect(x + number * pitch, 208, pitch - 6, 30), (str(count),) if count < 10 else ()
            target = Target(f"count:{count}", at, partial(self._set_count, count), keys)
            chip(canvas, target, str(count), count == self._count)
        ask = partial(ask_size, self.app, "Columns and rows", self.lining.size, self._set_size)
        button(
            canvas,
            FRect(x, 254, room, 32),
            Command("count", "Or type columns and rows", ask, ("t",), "pencil"),
        )
        for number, (name, text) in enumerate(_KEYS):
            canvas.text(name, x, 318 + number * 24, 14, GOLD, "medium", room=146)
            canvas.text(text, x + 150, 318 + number * 24, 14, DIM, room=room - 150)
        other_one = Command("another", "Choose another picture", self._choose, ("c",), "swap")
        remove = Command("remove", "Remove the picture", partial(self._finish, False), ("delete",), "trash")
        button(canvas, FRect(x, rect.bottom - 146, room, 32), other_one)
        button(canvas, FRect(x, rect.bottom - 108, room, 32), remove)
        half = (room - 8) / 2
        button(
            canvas,
            FRect(x, rect.bottom - 56, half, 40),
            Command("close", "Cancel", self.dismiss, ("escape",)),
        )
        done = Command("done", "Done", self._finish, ("return",))
        button(canvas, FRect(x + half + 8, rect.bottom - 56, half, 40), done, True)

    def controls(self) -> Sequence[Passage]:
        return [Passage(text, lead=keys) for keys, text in _KEYS]

    def _is_long(self) -> bool:
        return (
            self._span is not None
            and Vector2(self._span[0]).distance_to(self._span[1]) * self._zoom > _SHORTEST
        )

    def on_press(self, point: Point, button: int) -> None:
        self.focus = None
        super().on_press(point, button)
        if self._view.collidepoint(point):
            self._button = button
            if button == 1:
                self._span = self._pixel_at(point), self._pixel_at(point)

    def on_motion(self, point: Point, buttons: tuple[int, ...]) -> None:
        if self._button == 1 and self._span:
            self._span = self._span[0], self._pixel_at(point)
        elif self._button:
            self._pan(Vector2(self.pointer) - point)
        super().on_motion(point, buttons)

    def on_release(self, point: Point, button: int) -> None:
        super().on_release(point, button)
        if self._button == 1:
            self._span = self._span if self._is_long() else None
            self._set_count(self._count)
        self._button = 0

    def on_wheel(self, across: int, down: int) -> None:
        if self._view.collidepoint(self.pointer):
            self._zoom_by(-down, self.pointer)

    def on_key(self, key: str) -> None:
        held, _, way = key.rpartition("+")
        if key in ("=", "-", "0"):
            self._zoom_by({"=": 1, "-": -1, "0": -_CLOSEST}[key], self._view.center)
        elif way in ARROWS and held == "ctrl":
            self._pan(Vector2(ARROWS[way]) * 120)
        elif way in ARROWS:
            # About a pixel of the screen: for growth, at the far side of the view.
            (dx, dy), step, self._span = ARROWS[way], max(1, round(1 / self._zoom)), None
            if held == "shift":
                growth = (dx - dy) * max(0.01, round(2 * self.lining.square[0] / self._view.width, 2))
                self._take(alignment.nudged(self._picture.size, self.lining, growth=growth))
            else:
                self._take(alignment.nudged(self._picture.size, self.lining, (dx * step, dy * step)))
        else:
            super().on_key(key)
