"""Drawing a grid attack's shape, and setting its tell."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from pygame import FRect

from components.grid import Square
from game.edit import advice, changes, shapes
from game.edit.shapes import Offset, Shaped
from game.scenario.art.figures import STAND_INS
from game.scenario.read.lines import Path
from game.scenario.zobo.abilities import MAX_AREA_RANGE, SHAPES
from game.ui.kit.canvas import Canvas, Point, Target
from game.ui.kit.figures import Pose
from game.ui.kit.page import Passage
from game.ui.kit.palette import ALARM, BACKGROUND, DAMAGE, DIM, EDGE, GOLD, RAISED, TEXT, mix
from game.ui.kit.scene import ARROWS, Scene
from game.ui.kit.widgets import Command, button, icon_button
from game.ui.screens.editor.state import EditorState
from systems.core.text import capitalized

SIDE, COLUMN, LEAST_RADIUS = 484, 300, 5
_TELLS = {
    True: "Told: the heroes see its squares and its step while they plan.",
    False: "Untold: the heroes do not see it coming.",
    None: "Only a monster's weapon and attacks have tells.",
}
_LARGE = (
    "Its body is {}×{}. A square in line with it stretches along that whole side, whichever way it attacks."
)


def _radius(attack: Shaped) -> int:
    return max((abs(n) for offset in attack.offsets for n in offset), default=1)


def paint_small_shape(canvas: Canvas, rect: FRect, attack: Shaped) -> None:
    colors = {square: DAMAGE[attack.color] for offset in attack.offsets for square in attack.squares(offset)}
    colors |= dict.fromkeys(attack.squares((0, 0)), DIM)
    across, down = zip(*colors, strict=True)
    left, top = min(across), min(down)
    width, height = max(across) - left + 1, max(down) - top + 1
    size = min(9, rect.width / width, rect.height / height)
    x, y = rect.centerx - width * size / 2, rect.centery - height * size / 2
    for (column, row), color in colors.items():
        side = max(1, size - 1)
        canvas.fill(FRect(x + (column - left) * size, y + (row - top) * size, side, side), color)


class ShapeScene(Scene):
    backdrop = "dimmed"

    def __init__(self, editor: EditorState, path: Path) -> None:
        super().__init__(editor.app)
        self._editor, self._path = editor, path
        self._cursor: Offset = 1, 0
        self._grid = FRect()
        self._radius = LEAST_RADIUS
        # While the button is held: what undoes together, and whether it adds squares or clears them.
        self._stroke: tuple[object, bool] | None = None
        self._shown = self.attack
        self.focus = "squares"

    @property
    def attack(self) -> Shaped:
        return shapes.shaped(self._editor.now, self._path)

    def cell(self, offset: Offset) -> FRect:
        """Around all the squares that an offset covers."""
        squares = self._shown.squares(offset)
        return self._square(squares[0]).union(self._square(squares[-1]))

    def _square(self, square: Square) -> FRect:
        width, height = self._shown.size
        side = SIDE / (2 * self._radius + max(width, height))
        x, y = square[0] - width / 2, square[1] - height / 2
        return FRect(self._grid.centerx + x * side, self._grid.centery + y * side, side, side)

    def _offsets(self) -> list[Offset]:
        around = range(-self._radius, self._radius + 1)
        return [(ahead, right) for ahead in around for right in around]

    def paint(self, canvas: Canvas) -> None:
        rect = canvas.centred(SIDE + COLUMN + 64, SIDE + 84)
        self._grid = FRect(rect.x + 20, rect.y + 64, SIDE, SIDE)
        self._shown = self.attack
        if self._stroke is None:
            self._radius = min(MAX_AREA_RANGE, max(LEAST_RADIUS, _radius(self._shown) + 1))
        key = self._editor.now, self._path, self._radius
        canvas.baked(self.regions, "all", rect, key, partial(self._paint, rect), floating=True, at_once=True)
        if self.focus == "squares":
            canvas.box(self.cell(self._cursor), edge=GOLD, line=2.5)

    def _paint(self, rect: FRect, canvas: Canvas) -> None:
        fight, attack = self._editor.now, self.attack
        member, color = shapes.owner_of(fight, self._path), DAMAGE[attack.color]
        canvas.panel(rect, GOLD, cut=0)
        title = (f"{member.name} · {attack.name}" if member else attack.name).upper()
        canvas.text(title, rect.x + 20, rect.y + 32, 20, TEXT, "display", room=SIDE)
        canvas.fill(self._grid, BACKGROUND)
        hit = set(attack.offsets)
        for offset in filter(any, self._offsets()):
            floor = mix(RAISED, EDGE, 0.45 if 0 in offset else 0.15 * (sum(offset) % 2))
            for square in map(self._square, attack.squares(offset)):
                canvas.fill(square.inflate(-2, -2), mix(floor, color, 0.75) if offset in hit else floor)
                if offset in hit and attack.told:
                    canvas.icon("eye", *square.center, square.width * 0.4, BACKGROUND)
        home = self.cell((0, 0))
        canvas.box(home.inflate(-2, -2), EDGE, DIM, 4, opacity=0.6)
        figure = member.figure if member else STAND_INS["enemy"]
        height = min(home.height, home.width * 1.3) * 1.1
        canvas.figure(figure, home.centerx, min(home.bottom - 3, home.centery + height / 2), height, Pose())
        canvas.targets.append(
            Target("squares", self._grid, self._toggle_cursor, lights_up=False, drag=self._drag)
        )
        self._paint_controls(canvas, FRect(self._grid.right + 24, self._grid.y, COLUMN, SIDE), attack)

    def _paint_controls(self, canvas: Canvas, rect: FRect, attack: Shaped) -> None:
        x, y, fight = rect.x, rect.y, self._editor.now
        other = Command("next", "Its next attack", self._next, ("a",), "swap")
        if len(self._others()) > 1:
            button(canvas, FRect(x, y - 48, COLUMN, 32), other)
        words = "Click or drag to draw the squares that it hits when it faces up, or start from a shape."
        canvas.paragraph(words, x, y, COLUMN, 14, DIM)
        for number, name in enumerate(SHAPES):
            at = FRect(x + number % 3 * 102, y + 46 + number // 3 * 36, 96, 30)
            command = Command(
                f"shape:{name}", name.title(), partial(self._set, "shape", name), (str(number + 1),)
            )
            button(canvas, at, command, name == attack.reach.shape)
        self._paint_range(canvas, FRect(x, y + 162, COLUMN, 30), attack)
        refusal = _TELLS[None] if attack.told is None else ""
        label = "Tell: shown" if attack.told else "Tell: hidden"
        tell = Command(
            "tell", label, partial(self._set, "tell", not attack.told), ("t",), "eye", refusal=refusal
        )
        button(canvas, FRect(x, y + 216, COLUMN, 38), tell, bool(attack.told), 16)
        canvas.paragraph(_TELLS[attack.told], x, y + 262, COLUMN, 14, DIM)
        if warning := advice.warning_at(fight, self._path) or fight.problem_at(self._path):
            canvas.paragraph(capitalized(warning), x, y + 316, COLUMN, 14, ALARM, 5)
        elif attack.size != (1, 1):
            canvas.paragraph(_LARGE.format(*attack.size), x, y + 316, COLUMN, 14, DIM, 5)
        done = Command("done", "Done", lambda: self.app.close(self), ("escape",))
        button(canvas, FRect(x, rect.bottom - 40, COLUMN, 40), done, True, 17)

    def _paint_range(self, canvas: Canvas, rect: FRect, attack: Shaped) -> None:
        reach, drawn = attack.reach.range, "a drawing has no range" if attack.reach.shape == "drawn" else ""
        canvas.text("Range", rect.x, rect.centery, 15, DIM if drawn else TEXT, "medium")
        canvas.text("–" if drawn else str(reach), rect.right - 54, rect.centery, 17, TEXT, "display", 0.5)
        least = drawn or ("the least range is 1" if reach == 1 else "")
        less = Command("less", "Less", partial(self._set, "range", reach - 1), ("-",), "minus", refusal=least)
        more = Command(
            "more", "More", partial(self._set, "range", reach + 1), ("=",), "plus", refusal=drawn, hint="+"
        )
        icon_button(canvas, FRect(rect.right - 108, rect.y, 32, 30), less)
        icon_button(canvas, FRect(rect.right - 32, rect.y, 32, 30), more)

    def _others(self) -> list[Path]:
        fight = self._editor.now
        member = shapes.owner_of(fight, self._path)
        return [attack.path for attack in shapes.attacks_of(fight, member)] if member else []

    def _next(self) -> None:
        paths = self._others()
        self._path = paths[(paths.index(self._path) + 1) % len(paths) if self._path in paths else 0]

    def _set(self, key: str, value: Any, stroke: object = None) -> None:
        self._editor.change(lambda fight: changes.setting(fight, (*self._path, key), value), stroke)

    def _mark(self, offset: Offset, hit: bool, stroke: object = None) -> None:
        old = set(self.attack.offsets)
        new = old | {offset} if hit else old - {offset}
        if offset != (0, 0) and new != old:
            self._set("shape", shapes.drawing(new), stroke)

    def _toggle_cursor(self) -> None:
        self._mark(self._cursor, self._cursor not in self.attack.offsets)

    def _drag(self, point: Point) -> None:
        if offset := next((each for each in self._offsets() if self.cell(each).collidepoint(point)), None):
            self.focus = None
            self._stroke = self._stroke or (object(), offset not in self.attack.offsets)
            self._mark(offset, self._stroke[1], self._stroke[0])

    def on_release(self, point: Point, button: int) -> None:
        super().on_release(point, button)
        self._stroke = None

    def controls(self) -> Sequence[Passage]:
        return (
            Passage("Move the cursor · draw or rub out its square", lead="Arrows · Enter"),
            Passage("Undo · redo · save · play", lead="Ctrl+Z · Ctrl+Y · Ctrl+S · F5"),
        )

    def on_key(self, key: str) -> None:
        if key in ARROWS and self.focus in ("squares", None):
            (dx, dy), most, self.focus = ARROWS[key], self._radius, "squares"
            self._cursor = (
                max(-most, min(most, self._cursor[0] - dy)),
                max(-most, min(most, self._cursor[1] + dx)),
            )
        elif key in ("ctrl+z", "ctrl+y", "ctrl+s", "f5"):
            editor, member = self._editor, self._editor.member
            editor.on_shortcut(key)
            # Undoing may take the attack itself away.
            if editor.member != member or not isinstance(editor.now.value(self._path), dict):
                self.app.close(self)
        else:
            super().on_key(key)
