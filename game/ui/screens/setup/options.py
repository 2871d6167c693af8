"""The panel of settings: turn order, the rule options, the seed and the dice."""

import re
from collections.abc import Callable
from functools import partial
from math import ceil
from typing import NamedTuple

from pygame import FRect

from game.edit.settings import Setting, settings
from game.ui.kit.canvas import Canvas, Target
from game.ui.kit.palette import BACKGROUND, DIM, EDGE, GOLD, TEXT
from game.ui.kit.prompt import Prompt
from game.ui.kit.scene import Scene
from game.ui.kit.widgets import Scroll
from game.ui.screens.setup.choosing import change, label_and_icon, value_words
from game.ui.screens.setup.draft import Draft

COLUMNS, ROWS, PITCH = 2, 3, 74
HEIGHT = ROWS * PITCH + 10
_NUMBER = re.compile(r"\s*-?[0-9]{1,18}\s*")
_NOT_A_NUMBER = "type a whole number of at most 18 digits"


class Cell(NamedTuple):
    id: str
    icon: str
    label: str
    value: str
    meaning: str
    # Shows what a press does: swap two values, open a list, or type.
    sign: str
    press: Callable[[], object]


class Options:
    def __init__(self, scene: Scene, draft: Draft) -> None:
        self._scene, self._draft, self._app = scene, draft, scene.app
        self.scroll = Scroll()
        self.rect = FRect()
        self._cells: list[Cell] = []
        self._made_for: object = None

    def paint(self, canvas: Canvas, rect: FRect) -> None:
        self.rect, state = rect, (self._draft.lineup, self._draft.typed_dice)
        if state != self._made_for:
            offered = settings(self._draft.lineup.base, self._draft.lineup.ids)
            # A rule set's own options come last, as they may be more than show at once.
            first = [self._setting(each) for each in offered if each.key[0] != "options"]
            last = [self._setting(each) for each in offered if each.key[0] == "options"]
            self._cells = [*first, self._seed(), self._dice(), *last]
            self._made_for = state
        shown = self.scroll.fit(ROWS, ceil(len(self._cells) / COLUMNS))
        paint = partial(self._paint, shown)
        canvas.baked(self._scene.regions, "options", rect, (state, shown), paint, floating=True)

    def _paint(self, shown: range, canvas: Canvas) -> None:
        rect = self.rect
        canvas.panel(rect, cut=0)
        across = (rect.width - 8) / COLUMNS
        for number, cell in enumerate(self._cells):
            row, column = divmod(number, COLUMNS)
            if row in shown:
                y = rect.y + 12 + (row - shown.start) * PITCH
                self._paint_cell(canvas, FRect(rect.x + 14 + column * across, y, across - 20, PITCH), cell)
        self.scroll.draw(canvas, "scroll:options", FRect(rect.right - 8, rect.y + 10, 4, rect.height - 20))

    def _paint_cell(self, canvas: Canvas, rect: FRect, cell: Cell) -> None:
        field = FRect(rect.right - 134, rect.y, 134, 28)
        canvas.icon(cell.icon, rect.x + 8, field.centery, 16, DIM)
        canvas.text(cell.label, rect.x + 23, field.centery, 15, TEXT, "medium", room=field.x - rect.x - 28)
        canvas.box(field, BACKGROUND, EDGE, 4)
        canvas.text(cell.value, field.x + 10, field.centery, 15, GOLD, "medium", room=field.width - 36)
        canvas.icon(cell.sign, field.right - 15, field.centery, 13, DIM)
        canvas.paragraph(cell.meaning, rect.x, field.bottom + 3, rect.width, 13, DIM, 2)
        tip = cell.meaning if len(canvas.wrap(cell.meaning, rect.width, 13)) > 2 else ""
        canvas.targets.append(Target(cell.id, field, cell.press, tip=tip))

    def _setting(self, setting: Setting) -> Cell:
        (label, icon), value = label_and_icon(setting), self._draft.lineup.value(setting.key)
        sign = {0: "pencil", 2: "swap"}.get(len(setting.choices), "more")
        press = partial(change, self._app, self._draft, setting)
        return Cell(f"set:{setting.key[-1]}", icon, label, *value_words(setting, value), sign, press)

    def _seed(self) -> Cell:
        seed = self._draft.lineup.seed
        value, meaning = str(seed), "The same orders meet the same dice on every try."
        if seed is None:
            value = "New each fight"
            meaning = "Every try meets other dice. Type a seed to get the same ones each time."
        return Cell("set:seed", "luck", "Seed", value, meaning, "pencil", self._type_seed)

    def _dice(self) -> Cell:
        value, meaning = "Off", "The game rolls. Turn this on to roll real dice and type them in."
        if self._draft.typed_dice:
            value, meaning = "On", "You roll real dice and type them in, and the game does the arithmetic."
        return Cell("set:table", "dice", "Table mode", value, meaning, "swap", self._swap_dice)

    def _swap_dice(self) -> None:
        self._draft.typed_dice = not self._draft.typed_dice

    def _type_seed(self) -> None:
        def why_not(text: str) -> str:
            return "" if _NUMBER.fullmatch(text) or not text.strip() else _NOT_A_NUMBER

        def accept(text: str) -> None:
            self._draft.take(self._draft.lineup.seeded(int(text) if text.strip() else None))

        seed, hint = self._draft.lineup.seed, "A whole number, or nothing for a new seed each fight"
        self._app.open(Prompt(self._app, "Seed", hint, "" if seed is None else str(seed), why_not, accept))

    def step_focus(self, dy: int) -> bool:
        """Move to the setting above or below, which may be out of sight. False if there is none."""
        ids = [cell.id for cell in self._cells]
        if self._scene.focus not in ids:
            return False
        number = ids.index(self._scene.focus) + dy * COLUMNS
        if not 0 <= number // COLUMNS < self.scroll.total:
            return False
        self._scene.focus = ids[min(number, len(ids) - 1)]
        self.scroll.reveal(number // COLUMNS)
        return True
