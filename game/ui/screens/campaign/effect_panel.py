"""A thing's effects, its tags and what it combines with, on a canvas or a page."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple
from zlib import crc32

from pygame import FRect

from game.ui.battle.views import view_module
from game.ui.kit.canvas import Canvas, leading
from game.ui.kit.page import Page, Passage
from game.ui.kit.palette import ALARM, ALLY, DIM, ELEMENT, ENEMY, FAINT, GOLD, HP, INK, MADNESS, SP, TEXT, mix
from game.ui.kit.scene import SceneStack
from game.ui.kit.widgets import Command, button, pill
from game.ui.screens.campaign import words
from game.ui.screens.campaign.effects import Effects, Line
from systems.core.text import capitalized

_TAGS = {
    "push": ("impact", SP),
    "fire": ("fire", ELEMENT["fire"]),
    "stacks": ("chain", HP),
    "charges": ("wind-up", GOLD),
    "madness": ("madness", MADNESS),
    "ward": ("shield", ALLY),
}
_OTHER_COLORS = (SP, ENEMY, HP, MADNESS, ALLY)
_INDENT, _GAP, _BUTTON, _NOTE = 20, 5, 26, 14


def tag_look(tag: str) -> tuple[str, str]:
    """An icon and a colour."""
    return _TAGS.get(tag) or ("star", _OTHER_COLORS[crc32(tag.encode()) % len(_OTHER_COLORS)])


def paint_tags(canvas: Canvas, tags: Sequence[str], x: float, y: float, room: float) -> None:
    """As chips from `x` on. With too little room for their words, they are icons alone."""
    labels = [tag.replace("-", " ").upper() for tag in tags]
    if sum(canvas.measure(label, 12, "display") + 28 for label in labels) > room + 4:
        labels = [""] * len(tags)
    for tag, label in zip(tags, labels, strict=True):
        (icon, color), width = tag_look(tag), canvas.measure(label, 12, "display") + 24
        pill(canvas, label, x + width / 2, y, mix(color, INK, 0.8), color, 12, icon, color)
        x += width + 4


class _Row(NamedTuple):
    text: str
    color: str
    # The start of the text that is a name.
    name: str = ""
    # Of the first row of each part.
    icon: str = ""


def _parts(effects: Effects, is_tight: bool) -> Iterator[tuple[str, list[_Row]]]:
    if effects.replaces:
        yield "swap", [_Row(f"Replaces {', '.join(effects.replaces)}", ALARM)]
    if effects.figures:
        yield "person", [_Row(_unbroken(effects.figures), GOLD)]
    for rules, lines in effects.by_rules.items():
        if lines:
            rows = [_row(line) for line in lines]
            title = view_module(rules).TITLE.upper()
            if is_tight or not lines[0].name:
                rows[0] = _Row(f"{title}  {rows[0].text}", rows[0].color, f"{title}  {rows[0].name}")
            else:
                rows.insert(0, _Row(title, GOLD, title))
            yield words.rules_icon(rules), rows
    if idle := [view_module(rules).TITLE for rules, lines in effects.by_rules.items() if not lines]:
        yield "minus", [_Row(f"No change in {', '.join(idle)}", FAINT)]


def _unbroken(numbers: str) -> str:
    """So that a line ends only at a comma."""
    return ", ".join(part.replace(" ", "\N{NO-BREAK SPACE}") for part in numbers.split(", "))


def _row(line: Line) -> _Row:
    if not (line.name or line.is_loss):
        return _Row(_unbroken(line.text), TEXT)
    if line.name and line.text:
        return _Row(f"{line.name}: {line.text}", TEXT, f"{line.name}:")
    return _Row(line.name or line.text, ALARM if line.is_loss else TEXT, line.name)


def _wrapped(canvas: Canvas, effects: Effects, room: float, size: int) -> list[_Row]:
    found = []
    for icon, rows in _parts(effects, size < 14):
        for number, row in enumerate(rows):
            for place, text in enumerate(canvas.wrap(row.text, room, size)):
                name = text[: len(" ".join(row.name.split()))] if place == 0 else ""
                found.append(_Row(text, row.color, name, icon if number == place == 0 else ""))
    return found


def paint_effects(canvas: Canvas, rect: FRect, effects: Effects, more: Command) -> None:
    """As large as fits. If it is too much even when small, `more` gets a button. Notes fill what is left."""
    # Cards that stand side by side should mostly share a size, so it starts from what they have in common.
    for size in range(17 if len(effects.by_rules) == 1 else 15, 11, -1):
        rows = _wrapped(canvas, effects, rect.width - _INDENT, size)
        fits = len(rows) * leading(size) + _GAP * (sum(bool(row.icon) for row in rows) - 1) <= rect.height
        if fits:
            break
    y, bottom = rect.y - _GAP, rect.bottom if fits else rect.bottom - _BUTTON - 2
    for row in rows:
        y += leading(size) + (_GAP if row.icon else 0)
        if y > bottom + 0.5:
            break
        x, middle = rect.x + _INDENT, y - leading(size) / 2
        if row.icon:
            canvas.icon(row.icon, rect.x + 7, middle, 14, GOLD if row.color == TEXT else row.color)
        x += canvas.text(row.name, x, middle, size, GOLD if row.icon else ALLY)
        canvas.text(row.text[len(row.name) :], x, middle, size, row.color)
    if not fits:
        button(canvas, FRect(rect.x, rect.bottom - _BUTTON, rect.width, _BUTTON), more, size=13)
        return
    y += 2 * _GAP
    for note in effects.notes:
        text = f"{note.name}: {note.text}"
        if y + len(canvas.wrap(text, rect.width, _NOTE)) * leading(_NOTE) <= bottom:
            y += canvas.paragraph(text, rect.x, y, rect.width, _NOTE, DIM) + 3


class EffectsPage(Page):
    shrinks = True
    lead_width = 120

    def __init__(self, app: SceneStack, title: str, text: str, effects: Effects) -> None:
        told = [Passage(text, DIM)] if text else []
        if effects.replaces:
            told.append(Passage(", ".join(effects.replaces), ALARM, lead="Replaces"))
        if effects.figures:
            told.append(Passage(effects.figures, lead="Everywhere"))
        for rules, lines in effects.by_rules.items():
            rows = [(capitalized(row.text), row.color) for row in map(_row, lines)] or [("No change", FAINT)]
            title = view_module(rules).TITLE
            told += [Passage(*row, lead=" " if number else title) for number, row in enumerate(rows)]
        told += [Passage(note.text, DIM, lead=note.name) for note in effects.notes]
        super().__init__(app, title, told or [Passage("It changes nothing in a fight.")])


def read_all(app: SceneStack, name: str, title: str, text: str, effects: Effects, *keys: str) -> Command:
    def show() -> None:
        app.open(EffectsPage(app, title, text, effects))

    return Command(f"more:{name}", "Read all of it", show, keys, "scroll")
