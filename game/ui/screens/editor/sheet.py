"""The form for the selected unit, or for the fight: its rows on screen, and the keys that work them."""

from functools import partial

from pygame import FRect

from game.edit import form, grid, shapes
from game.edit.form import Row
from game.edit.revision import Member
from game.scenario.read.lines import Path
from game.ui.battle.views import view_module
from game.ui.kit.canvas import Canvas, Target
from game.ui.kit.palette import (
    ALARM,
    DAMAGE,
    DIM,
    EDGE,
    GOLD,
    PANEL,
    TEXT,
    side_color,
)
from game.ui.kit.units import paint_face, paint_name
from game.ui.kit.widgets import Command, Scroll, button, icon_button
from game.ui.screens.editor.fields import Fields, name_of
from game.ui.screens.editor.rows import id_of, paint_value, without_unused
from game.ui.screens.editor.shape import ShapeScene, paint_small_shape
from game.ui.screens.editor.state import EditorState
from game.ui.screens.editor.teams import Teams
from systems.core.orders import shorten

HEAD, STRIP, PITCH, INDENT, BUTTON = 58, 62, 27, 12, 24
MOST_CHIPS = 4


class Sheet:
    def __init__(self, scene: EditorState, teams: Teams) -> None:
        self._scene, self._teams, self._fields = scene, teams, Fields(scene, self.show)
        self.rect, self.scroll = FRect(), Scroll()
        self._unfolded: frozenset[Path] = frozenset({("options",), ("mods",)})
        self._made: tuple[object, list[Row]] = None, []
        # The row to scroll to, once it is known how many fit.
        self._wanted: int | None = None

    @property
    def rows(self) -> list[Row]:
        key = self._scene.now, self._scene.member, self._unfolded
        if self._made[0] != key:
            self._made = key, without_unused(self._scene.now, form.rows(*key))
        return self._made[1]

    @property
    def explanation(self) -> str:
        """The help text of the row that is hovered or focused."""
        name = (self._scene.attended or "").partition(":")[2]
        row = next((row for row in self.rows if name_of(row.path) == name), None)
        if not (row and row.kind.about):
            return ""
        return " · ".join(filter(None, (row.label, row.kind.about, row.kind.limits)))

    def show(self, path: Path) -> None:
        """Unfold the way to a key, and put the focus as near to it as the form goes."""
        self._unfolded |= {path[:depth] for depth in range(len(path) + 1)}
        if near := [n for n, row in enumerate(self.rows) if row.path == path[: len(row.path)]]:
            self._reveal_inside(self.rows[near[-1]])
            self._focus_on(near[-1])

    def _focus_on(self, number: int) -> None:
        self._scene.focus, self._wanted = id_of(self.rows[number]), number

    def _fold(self, row: Row) -> None:
        self._unfolded ^= {row.path}
        self._reveal_inside(row)

    def _reveal_inside(self, row: Row) -> None:
        inside = [n for n, each in enumerate(self.rows) if each.path[: len(row.path)] == row.path]
        if inside and self.scroll.shown:
            self.scroll.reveal(inside[-1])
            self.scroll.reveal(inside[0])

    def _has_strip(self) -> bool:
        fight, member = self._scene.now, self._scene.member
        if member and grid.has_map(fight):
            return bool(shapes.attacks_of(fight, member))
        return bool(member and view_module(fight.rules).UNIT_EDITOR)

    def paint(self, canvas: Canvas, rect: FRect) -> None:
        self.rect, rows = rect, self.rows
        top = 5 + HEAD + (STRIP if self._has_strip() else 0)
        self.scroll.fit(int((rect.height - top - 8) // PITCH), len(rows))
        if self._wanted is not None:
            self.scroll.reveal(self._wanted)
        self._wanted, seen = None, self.scroll.fit(self.scroll.shown, len(rows))
        self._scene.region(canvas, "sheet", rect, (self._made[0], seen), partial(self._paint, top, seen))

    def _paint(self, top: float, seen: range, canvas: Canvas, whole: FRect) -> None:
        rect, member = FRect(whole.x + 8, whole.y + 5, whole.width - 16, whole.height - 8), self._scene.member
        canvas.panel(rect)
        if member:
            self._paint_head(canvas, rect, member)
        else:
            canvas.text("THE FIGHT", rect.x + 14, rect.y + 22, 18, GOLD, "display")
            canvas.text("Select a unit to see its sheet.", rect.x + 14, rect.y + 42, 14, DIM)
        for place, row in enumerate(self.rows[seen.start : seen.stop]):
            self._paint_row(
                canvas, FRect(rect.x + 6, whole.y + top + place * PITCH, rect.width - 18, PITCH - 2), row
            )
        self.scroll.draw(canvas, "form", FRect(rect.right - 9, whole.y + top, 4, len(seen) * PITCH))

    def _paint_head(self, canvas: Canvas, rect: FRect, member: Member) -> None:
        fight = self._scene.now
        paint_face(canvas, member, FRect(rect.x + 10, rect.y + 9, 42, 42), side_color(member.side))
        paint_name(canvas, member.name, rect.x + 62, rect.y + 21, 18, GOLD, rect.width - 166)
        canvas.text(
            "A dot marks what this file sets.", rect.x + 62, rect.y + 41, 13, DIM, room=rect.width - 166
        )
        for number, command in enumerate(self._teams.commands(member)):
            icon_button(canvas, FRect(rect.right - 100 + number * 31, rect.y + 16, 28, 28), command)
        strip = FRect(rect.x + 8, rect.y + HEAD, rect.width - 16, STRIP - 8)
        if grid.has_map(fight):
            attacks = shapes.attacks_of(fight, member)[:MOST_CHIPS]
            pitch = (strip.width + 4) / max(2, len(attacks))
            for number, attack in enumerate(attacks):
                self._paint_attack(
                    canvas, FRect(strip.x + number * pitch, strip.y, pitch - 4, strip.height), attack
                )
        elif unit_editor := view_module(fight.rules).UNIT_EDITOR:
            run = partial(self._fields.outfit, unit_editor)
            refusal = "" if fight.scenario else "mend the mistake first"
            command = Command("outfit", unit_editor.label, run, ("o",), unit_editor.icon, refusal=refusal)
            button(canvas, strip.inflate(0, -12), command, size=16)

    def _paint_attack(self, canvas: Canvas, rect: FRect, attack: shapes.Shaped) -> None:
        canvas.box(rect, PANEL, ALARM if self._scene.now.problem_at(attack.path) else EDGE, 4)
        paint_small_shape(canvas, FRect(rect.centerx - 17, rect.y + 3, 34, 34), attack)
        canvas.text(attack.name, rect.centerx, rect.bottom - 10, 13, TEXT, "medium", 0.5, rect.width - 8)
        canvas.icon(attack.color, rect.x + 11, rect.y + 12, 12, DAMAGE[attack.color])
        if attack.told:
            canvas.icon("eye", rect.right - 12, rect.y + 12, 14, GOLD)
        tip = "Draw its shape" + (" and set its tell" if attack.told is not None else "")
        canvas.targets.append(
            Target(f"draw:{name_of(attack.path)}", rect, partial(self._draw, attack.path), tip=tip)
        )

    def _draw(self, path: Path) -> None:
        self._scene.app.open(ShapeScene(self._scene, path))

    def _paint_row(self, canvas: Canvas, rect: FRect, row: Row) -> None:
        problem, x, y = self._scene.now.problem_at(row.path), rect.x + 6 + row.depth * INDENT, rect.centery
        if problem:
            canvas.box(rect, ALARM, ALARM, opacity=0.14)
        for level in range(row.depth):
            canvas.fill(FRect(rect.x + 10 + level * INDENT, rect.y - 1, 1, PITCH), EDGE)
        if row.folds:
            canvas.icon("play", x + 5, y, 10, DIM, 270 if row.path in self._unfolded else 0)
            x += 14
        left = rect.x + rect.width * 0.44
        if problem:
            canvas.icon("warning", x + 7, y, 14, ALARM)
            x += 18
        if row.own:
            canvas.disc(rect.x + 1, y, 2.5, GOLD)
        color = ALARM if problem else TEXT if row.folds else DIM
        x += canvas.text(row.label, x, y, 14, color, "medium", room=left - x - 4)
        press = partial(self._fold if row.folds else self._fields.edit, row)
        canvas.targets.append(target := Target(id_of(row), rect, press, tip=problem))
        box = FRect(left, rect.y + 1, rect.right - left - BUTTON - 3, rect.height - 2)
        if clear := self._fields.clearer(row):
            self._button(canvas, box.right + 3, box, clear)
        for command in reversed(self._fields.buttons(row)):
            self._button(canvas, box.right - BUTTON, box, command)
            box.width -= BUTTON + 2
        if (whole := paint_value(canvas, box, row, x + 10)) and not problem:
            target.tip = f"{row.label}\n{shorten(whole, 400)}"

    def _button(self, canvas: Canvas, x: float, box: FRect, command: Command) -> None:
        icon_button(canvas, FRect(x, box.y, BUTTON, box.height), command)
        # The row takes the focus for all of its buttons, and has a key for each.
        canvas.targets[-1].focusable = False

    def _focused(self) -> int | None:
        return next((n for n, row in enumerate(self.rows) if id_of(row) == self._scene.focus), None)

    def step_focus(self, dy: int) -> bool:
        if (number := self._focused()) is None or not 0 <= number + dy < len(self.rows):
            return False
        self._focus_on(number + dy)
        return True

    def on_key(self, key: str) -> bool:
        scene, number = self._scene, self._focused()
        if key == "f":
            self._focus_on(self.scroll.first)
        elif key in ("page down", "page up"):
            step = self.scroll.shown * (1 if key == "page down" else -1)
            self._focus_on(max(0, min(len(self.rows) - 1, (number or 0) + step)))
        elif number is not None:
            return self._on_row_key(self.rows[number], key)
        elif key == "a" and scene.member and grid.has_map(scene.now) and self._has_strip():
            self._draw(shapes.attacks_of(scene.now, scene.member)[0].path)
        else:
            return False
        return True

    def _on_row_key(self, row: Row, key: str) -> bool:
        commands = (*self._fields.buttons(row), self._fields.clearer(row))
        if command := next(
            (each for each in commands if each and each.hint and key in _KEYS[each.hint]), None
        ):
            self._scene.press(command.target(FRect()))
        elif key in ("left", "right") and row.folds:
            if (key == "right") != (row.path in self._unfolded):
                self._fold(row)
        elif key == "escape":
            self._scene.focus = None
        else:
            # Del on a row must never delete the unit.
            return key in _KEYS["Del"]
        return True


_KEYS = {"←": ("left",), "→": ("right",), "Del": ("delete", "backspace"), "A": ("a", "insert")}
