"""The list of who is in the fight, and adding, copying and deleting units."""

from collections.abc import Callable
from functools import partial
from typing import Any

from pygame import FRect

import assets
from components.units import Side
from game.edit import changes, grid
from game.edit.revision import Member, Revision
from game.edit.words import shown
from game.scenario.art.figures import STAND_INS
from game.ui.kit.canvas import Canvas, Target
from game.ui.kit.palette import ALARM, DIM, GOLD, TEXT, side_color
from game.ui.kit.toggles import card_panel, empty_slot
from game.ui.kit.units import paint_face, paint_name
from game.ui.kit.widgets import Command, Scroll
from game.ui.screens.editor.fields import delete
from game.ui.screens.editor.state import EditorState
from game.ui.screens.shared.gallery import Card, Gallery

PITCH = 44
_ADD: dict[Side, tuple[str, str]] = {"player": ("hero", "h"), "enemy": ("monster", "m")}


def entry_card(fight: Revision, kind: str, key: str, side: Side | None, choose: Any) -> Card:
    """A catalog's entry, with its figure if it is for a side."""
    entry: dict[str, Any] = fight.catalog.entry(kind, key) or {}
    figures = assets.names("figures", ".svg")
    drawn = (name for name in (entry.get("figure"), key) if name in figures)
    figure = next(drawn, STAND_INS[side]) if side else ""
    return Card(
        f"pick:{key}", shown(entry.get("name", key)), shown(entry.get("text")), choose, figure, side or ""
    )


class Teams:
    def __init__(self, scene: EditorState, place_unit: Callable[[dict[str, Any]], object]) -> None:
        self._scene, self._place_unit = scene, place_unit
        self.rect, self.scroll = FRect(), Scroll()

    def _lines(self) -> list[Member | Side | None]:
        """The fight itself, then each team and the button that adds to it."""
        members, lines = self._scene.now.members, list[Member | Side | None]([None])
        for side in _ADD:
            lines += [member for member in members if member.side == side]
            lines.append(side)
        return lines

    def reveal(self) -> None:
        self.scroll.reveal(self._lines().index(self._scene.member))

    def paint(self, canvas: Canvas, rect: FRect) -> None:
        self.rect, scene = rect, self._scene
        seen = self.scroll.fit(int((rect.height - 8) // PITCH), len(self._lines()))
        scene.region(canvas, "teams", rect, (scene.now, scene.member, seen), partial(self._paint, seen))

    def _paint(self, seen: range, canvas: Canvas, rect: FRect) -> None:
        for place, line in enumerate(self._lines()[seen.start : seen.stop]):
            at = FRect(rect.x + 8, rect.y + 5 + place * PITCH, rect.width - 18, PITCH - 4)
            if isinstance(line, str):
                self._paint_add(canvas, at, line)
            else:
                self._paint_line(canvas, at, line)
        self.scroll.draw(canvas, "teams", FRect(rect.right - 7, rect.y + 5, 4, len(seen) * PITCH - 4))

    def _paint_line(self, canvas: Canvas, rect: FRect, member: Member | None) -> None:
        fight, lit = self._scene.now, member == self._scene.member
        if member:
            problem = fight.problem_at(member.path)
        else:
            problem = next((each.message for each in fight.problems if each.path[:1] != ("unit",)), "")
        card_panel(canvas, rect, lit, 7, ALARM if problem else "")
        color = GOLD if lit else TEXT
        if member:
            paint_face(canvas, member, FRect(rect.x + 6, rect.y + 4, 32, 32), side_color(member.side))
            arrives, summoned = (fight.value((*member.path, key)) for key in ("arrives", "summoned"))
            late = "" if arrives in (None, 1) else f"Arrives in turn {shown(arrives)}"
            name, note = member.name, "Summoned" if summoned else late or member.id
        else:
            canvas.icon("sliders", rect.x + 22, rect.centery, 18, color)
            name, note = "The fight", "Title, objective, options"
        room = rect.width - (76 if problem else 52)
        paint_name(canvas, name, rect.x + 46, rect.y + 13, 14, color, room)
        canvas.text(note, rect.x + 46, rect.y + 29, 13, DIM, room=room)
        if problem:
            canvas.icon("warning", rect.right - 16, rect.centery, 16, ALARM)
        select = partial(self._scene.select, member.number if member else None)
        canvas.targets.append(Target(_id_of(member), rect, select, tip=problem))

    def _paint_add(self, canvas: Canvas, rect: FRect, side: Side) -> None:
        noun, key = _ADD[side]
        add = Command(_id_of(side), f"Add a {noun}", partial(self._open_catalog, side), (key,))
        empty_slot(canvas, rect.inflate(0, -6), add, side_color(side), 46)

    def _open_catalog(self, side: Side) -> None:
        scene, fight = self._scene, self._scene.now
        kind = fight.format.units[side][0]
        cards = [
            entry_card(fight, kind, key, side, partial(self.bring, changes.recruit(side, key)))
            for key in fight.catalog.ids(kind)
        ]
        blank = partial(self.bring, changes.recruit(side, None))
        cards.append(
            Card("blank", "From nothing", "Every number at its default.", blank, STAND_INS[side], side)
        )
        note = "Choose one, then its square." if grid.has_map(fight) else ""
        scene.app.open(Gallery(scene.app, f"Add a {_ADD[side][0]}", lambda: cards, note))

    def bring(self, table: dict[str, Any]) -> None:
        if grid.has_map(self._scene.now):
            self._place_unit(table)
        else:
            self.add(table)

    def add(self, table: dict[str, Any]) -> None:
        added, number = changes.adding(self._scene.now, table)
        self._scene.change(lambda _: added)
        self._scene.select(number)

    def commands(self, member: Member) -> list[Command]:
        scene = self._scene
        first = not any(other.side == member.side for other in scene.now.members[: member.number])
        return [
            Command(
                "earlier", "Move up the list", partial(self._move_up, member), ("ctrl+u",), "arrow", turn=90,
                refusal="it is already the first of its team" if first else "",
            ),
            Command("copy", "Copy", partial(self._copy, member), ("ctrl+d", "c"), "team"),
            Command("delete", "Delete", partial(self._delete, member), ("delete", "backspace"), "trash"),
        ]  # fmt: skip

    def _copy(self, member: Member) -> None:
        self.bring(changes.copy_of(self._scene.now, member))

    def _move_up(self, member: Member) -> None:
        moved, number = changes.moving_up(self._scene.now, member)
        self._scene.change(lambda _: moved)
        self._scene.select(number)

    def _delete(self, member: Member) -> None:
        delete(self._scene, member.path)

    def on_shortcut(self, key: str) -> bool:
        """These work even while their line is scrolled out of sight."""
        scene = self._scene
        order = [line for line in self._lines() if not isinstance(line, str)]
        if key in ("[", "]", "t"):
            step = order.index(scene.member) + (1 if key == "]" else -1)
            member = None if key == "t" else order[step % len(order)]
            scene.select(member.number if member else None)
        elif sides := [side for side, (_, letter) in _ADD.items() if letter == key]:
            self._open_catalog(sides[0])
        else:
            return False
        return True

    def step_focus(self, dy: int) -> bool:
        ids = [_id_of(line) for line in self._lines()]
        if self._scene.focus not in ids or not 0 <= (place := ids.index(self._scene.focus) + dy) < len(ids):
            return False
        self._scene.focus = ids[place]
        self.scroll.reveal(place)
        return True


def _id_of(line: Member | Side | None) -> str:
    return "fight" if line is None else f"add:{line}" if isinstance(line, str) else f"unit:{line.number}"
