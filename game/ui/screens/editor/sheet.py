"""The form for the selected unit, or for the fight: its rows on screen, and the keys that work them."""

from functools import partial
from itertools import accumulate

from pygame import FRect

from game.edit import advice, form, grid, shapes
from game.edit.form import PAGES, Row
from game.edit.revision import Member
from game.edit.roles import RULES
from game.scenario.read.lines import Path
from game.ui.battle.views import view_module
from game.ui.kit.canvas import Canvas, Target
from game.ui.kit.palette import (
    ALARM,
    DAMAGE,
    DIM,
    EDGE,
    ENEMY,
    GOLD,
    PANEL,
    TEXT,
    side_color,
)
from game.ui.kit.toggles import card_panel
from game.ui.kit.units import paint_face, paint_name
from game.ui.kit.widgets import Command, Scroll, button, icon_button
from game.ui.screens.editor.fields import Fields, name_of
from game.ui.screens.editor.rows import (
    BUTTON,
    RowLayout,
    id_of,
    lay_out,
    paint_label,
    paint_value,
    without_unused,
)
from game.ui.screens.editor.shape import ShapeScene, paint_small_shape
from game.ui.screens.editor.state import EditorState
from game.ui.screens.editor.teams import Teams
from systems.core.text import shorten

HEAD, STRIP, TABS = 58, 62, 36
_PAGE_NOTES = {
    "settings": "Select a unit to see its sheet.",
    "rules": "How it is won and lost, and what happens in it.",
    "catalog": "This fight's own statuses, monsters and more.",
}
_OPEN_AT_FIRST = ("options", "mods", "zone", "counter", "status", "tile", "monster")
MOST_CHIPS = 4


class Sheet:
    def __init__(self, scene: EditorState, teams: Teams) -> None:
        self._scene, self._teams, self._fields = scene, teams, Fields(scene, self.show)
        self.rect, self.scroll = FRect(), Scroll()
        self._unfolded: frozenset[Path] = frozenset((key,) for key in _OPEN_AT_FIRST)
        self.page = PAGES[0]
        self._made: tuple[object, list[Row]] = None, []
        self._laid_out: tuple[object, list[RowLayout]] = None, []
        # The rows to scroll to, one after another, once it is known how many fit.
        self._wanted: list[int] = []

    @property
    def rows(self) -> list[Row]:
        fight, member = self._scene.now, self._scene.member
        if self._made[0] != (key := (fight, member, self._unfolded, self.page)):
            rows = without_unused(fight, form.rows(fight, member, self._unfolded))
            self._made = key, [row for row in rows if member or form.page_of(fight, row.path) == self.page]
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
        if path and path[0] != "unit":
            self._scene.select(None)
            self.turn_to(form.page_of(self._scene.now, path))
        if path[1:] and path[0] in RULES:
            # The other rules close, and so read as a list of sentences.
            others = {
                each for each in self._unfolded if each[1:] and each[0] in RULES and each[:2] != path[:2]
            }
            self._unfolded -= others
        for depth in range(len(path) + 1):
            self._unfolded |= form.opened_with(self._scene.now, path[:depth])
        if near := [n for n, row in enumerate(self.rows) if row.path == path[: len(row.path)]]:
            self._reveal_inside(self.rows[near[-1]])
            self._focus_on(near[-1])

    def turn_to(self, page: str) -> None:
        if page != self.page:
            self.page, self.scroll.first = page, 0

    def _focus_on(self, number: int) -> None:
        if number < len(self.rows):
            self._scene.focus = id_of(self.rows[number])
            self._wanted.append(number)

    def _fold(self, row: Row) -> None:
        if row.path in self._unfolded:
            self._unfolded -= {row.path}
        else:
            self._unfolded |= form.opened_with(self._scene.now, row.path)
        self._reveal_inside(row)

    def _reveal_inside(self, row: Row) -> None:
        path = row.path[:-1] if row.path[-1] == form.MORE else row.path
        inside = [n for n, each in enumerate(self.rows) if each.path[: len(path)] == path]
        own = [n for n in inside if self.rows[n].path == row.path]
        self._wanted = inside[-1:] + own

    def _has_strip(self) -> bool:
        fight, member = self._scene.now, self._scene.member
        if member and grid.has_map(fight):
            return bool(shapes.attacks_of(fight, member))
        return bool(member and view_module(fight.rules).UNIT_EDITOR)

    def paint(self, canvas: Canvas, rect: FRect) -> None:
        self.rect, rows = rect, self.rows
        top = 5 + HEAD + (STRIP if self._has_strip() else 0 if self._scene.member else TABS)
        if self._laid_out[0] != (key := (self._made[0], rect.width, canvas.scale)):
            self._laid_out = key, [self._lay_out(canvas, rect.width - 34, row) for row in rows]
        seen = self._scrolled([each.height for each in self._laid_out[1]], rect.height - top - 8)
        self._scene.region(canvas, "sheet", rect, (self._made[0], seen), partial(self._paint, top, seen))

    def _lay_out(self, canvas: Canvas, width: float, row: Row) -> RowLayout:
        buttons = len(self._fields.buttons(row)) + 1 if row.sentence else 0
        return lay_out(canvas, width, row, buttons, bool(self._scene.now.problem_at(row.path)))

    def _scrolled(self, heights: list[float], room: float) -> range:
        """The rows that show. They differ in height, so how many do depends on where it is scrolled to."""

        def fitting(run: list[float]) -> int:
            return max(1, sum(total <= room for total in accumulate(run)))

        scroll = self.scroll
        for number in self._wanted:
            scroll.first = min(number, max(scroll.first, number + 1 - fitting(heights[number::-1])))
        self._wanted = []
        scroll.fit(fitting(heights[::-1]), len(heights))
        return range(scroll.first, min(len(heights), scroll.first + fitting(heights[scroll.first :])))

    def _paint(self, top: float, seen: range, canvas: Canvas, whole: FRect) -> None:
        rect, member = FRect(whole.x + 8, whole.y + 5, whole.width - 16, whole.height - 8), self._scene.member
        canvas.panel(rect)
        if member:
            self._paint_head(canvas, rect, member)
        else:
            self._paint_tabs(canvas, rect)
        y = whole.y + top
        for number in seen:
            layout = self._laid_out[1][number]
            self._paint_row(
                canvas, FRect(rect.x + 6, y, rect.width - 18, layout.height - 2), self.rows[number], layout
            )
            y += layout.height
        self.scroll.draw(canvas, "form", FRect(rect.right - 9, whole.y + top, 4, whole.height - top - 12))

    def _paint_tabs(self, canvas: Canvas, rect: FRect) -> None:
        fight, pitch = self._scene.now, (rect.width - 12) / len(PAGES)
        canvas.text("THE FIGHT", rect.x + 14, rect.y + 22, 18, GOLD, "display")
        canvas.text(_PAGE_NOTES[self.page], rect.x + 14, rect.y + 42, 14, DIM, room=rect.width - 28)
        paths = [each.path for each in fight.problems if each.path and each.path[0] != "unit"]
        for number, page in enumerate(PAGES):
            at, lit = (
                FRect(rect.x + 8 + number * pitch, rect.y + HEAD, pitch - 4, TABS - 8),
                page == self.page,
            )
            is_wrong = any(form.page_of(fight, path) == page for path in paths)
            card_panel(canvas, at, lit, 7, ALARM if is_wrong else "")
            color = ALARM if is_wrong else GOLD if lit else TEXT
            canvas.text(page.upper(), *at.center, 14, color, "display", 0.5)
            canvas.targets.append(
                Target(f"page:{page}", at, partial(self.turn_to, page), tip="Next page (T)")
            )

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
        if warning := advice.warning_at(self._scene.now, attack.path):
            canvas.icon("warning", rect.x + 11, rect.y + 29, 13, ENEMY)
        if attack.told:
            canvas.icon("eye", rect.right - 12, rect.y + 12, 14, GOLD)
        tip = "Draw its shape" + (" and set its tell" if attack.told is not None else "")
        tip = f"{tip}\n{warning}" if warning else tip
        canvas.targets.append(
            Target(f"draw:{name_of(attack.path)}", rect, partial(self._draw, attack.path), tip=tip)
        )

    def _draw(self, path: Path) -> None:
        self._scene.app.open(ShapeScene(self._scene, path))

    def _paint_row(self, canvas: Canvas, rect: FRect, row: Row, layout: RowLayout) -> None:
        problem = self._scene.now.problem_at(row.path)
        end = paint_label(canvas, rect, row, layout, row.path in self._unfolded, bool(problem))
        press = partial(self._fold if row.folds else self._fields.edit, row)
        canvas.targets.append(target := Target(id_of(row), rect, press, tip=problem))
        box = FRect(rect.x + layout.split, rect.y + 1, rect.width - layout.split - BUTTON - 3, BUTTON - 1)
        if clear := self._fields.clearer(row):
            self._button(canvas, box.right + 3, box, clear)
        for command in reversed(self._fields.buttons(row)):
            self._button(canvas, box.right - BUTTON, box, command)
            box.width -= BUTTON + 2
        # An open list shows its items, and needs no summary of them.
        is_told = row.sentence or (row.kind.item and row.folds and row.value and row.path in self._unfolded)
        if not is_told and (whole := paint_value(canvas, box, row, end + 10)) and not problem:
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
        if key == "t" and scene.member is None:
            self.turn_to(PAGES[(PAGES.index(self.page) + 1) % len(PAGES)])
        elif key == "f":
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


_KEYS = {
    "←": ("left",),
    "→": ("right",),
    "Del": ("delete", "backspace"),
    "A": ("a", "insert"),
    "L": ("l",),
    "N": ("n", "f2"),
}
