"""The list of who is in the fight, and adding, copying and deleting units."""

from collections.abc import Callable
from functools import partial
from typing import Any

from pygame import FRect

from components.grid import Square
from game.edit import changes, grid, standing
from game.edit.revision import Member, Revision
from game.edit.words import shown
from game.ui.kit.canvas import Canvas, Target
from game.ui.kit.palette import ALARM, DIM, GOLD, TEXT, side_color
from game.ui.kit.toggles import card_panel, empty_slot
from game.ui.kit.units import paint_face, paint_name
from game.ui.kit.widgets import Command, Scroll
from game.ui.screens.editor import recruits
from game.ui.screens.editor.fields import delete
from game.ui.screens.editor.recruits import Role
from game.ui.screens.editor.state import EditorState
from game.ui.screens.shared.gallery import Gallery

PITCH = 44
# Puts a unit, and any parts, on a square. It also gives who is new.
Adding = Callable[[Revision, Square], tuple[Revision, list[Member]]]
# The fight itself is None.
Line = Member | Role | None


def _note(fight: Revision, member: Member) -> str:
    unit = fight.value(member.path)
    if owner := grid.owner_of(fight, member):
        return f"Part of {owner.name}"
    if unit.get("summoned"):
        return "Summoned"
    if unit.get("arrives", 1) != 1:
        return f"Arrives in turn {shown(unit['arrives'])}"
    return f"NPC · {member.id}" if unit.get("npc") else member.id


class Teams:
    def __init__(self, scene: EditorState, hold: Callable[[Adding, Square | None], object]) -> None:
        """`hold` asks for a new unit's square, starting near the one that it is given."""
        self._scene, self._hold = scene, hold
        self.rect, self.scroll = FRect(), Scroll()

    def _lines(self) -> list[Line]:
        """The fight itself, then each side and the buttons that add to it."""
        fight, lines = self._scene.now, list[Line]([None])
        roles = recruits.roles_in(fight)
        for side in dict.fromkeys(role.side for role in roles):
            lines += [member for member in fight.members if member.side == side]
            lines += [role for role in roles if role.side == side]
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
            if isinstance(line, Role):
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
            name, note = member.name, _note(fight, member)
        else:
            canvas.icon("sliders", rect.x + 22, rect.centery, 18, color)
            name, note = "The fight", "Settings, rules, catalog"
        room = rect.width - (76 if problem else 52)
        paint_name(canvas, name, rect.x + 46, rect.y + 13, 14, color, room)
        canvas.text(note, rect.x + 46, rect.y + 29, 13, DIM, room=room)
        if problem:
            canvas.icon("warning", rect.right - 16, rect.centery, 16, ALARM)
        select = partial(self._scene.select, member.number if member else None)
        canvas.targets.append(Target(_id_of(member), rect, select, tip=problem))

    def _paint_add(self, canvas: Canvas, rect: FRect, role: Role) -> None:
        add = Command(_id_of(role), role.label, partial(self._open_catalog, role), (role.key,))
        empty_slot(canvas, rect.inflate(0, -6), add, side_color(role.side), 46)

    def _open_catalog(self, role: Role) -> None:
        scene, fight = self._scene, self._scene.now
        cards = recruits.for_role(fight, role, self._bring)
        note = recruits.NOTES.get(role, "Choose one, then its square." if grid.has_map(fight) else "")
        scene.app.open(Gallery(scene.app, role.label, lambda: cards, note))

    def open_parts(self, member: Member) -> None:
        """For a monster, or for the owner of one that is a part itself."""
        scene, fight = self._scene, self._scene.now
        owner = grid.owner_of(fight, member) or member
        cards = recruits.for_part(
            fight, owner, partial(self._bring, near=grid.squares_of(fight)[owner.number])
        )
        note = f"It moves and falls with {owner.name}."
        scene.app.open(Gallery(scene.app, "Add a part", lambda: cards, note))

    def _bring(self, table: dict[str, Any], near: Square | None = None) -> None:
        if grid.has_map(self._scene.now):
            self._hold(lambda fight, at: standing.adding(fight, table, at), near)
            return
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
        fight = self._scene.now
        if not grid.has_map(fight):
            self._bring(changes.copy_of(fight, member))
            return
        pieces = standing.pieces_of(fight, {})
        group = [pieces[each.number] for each in grid.with_parts(fight, member)]
        self._hold(lambda fight, at: standing.copying(fight, group, at), group[0].at)

    def _move_up(self, member: Member) -> None:
        moved, number = changes.moving_up(self._scene.now, member)
        self._scene.change(lambda _: moved)
        self._scene.select(number)

    def _delete(self, member: Member) -> None:
        delete(self._scene, member.path)

    def on_shortcut(self, key: str) -> bool:
        """These work even while their line is scrolled out of sight."""
        scene = self._scene
        order = [line for line in self._lines() if not isinstance(line, Role)]
        if key in ("[", "]", "t"):
            step = order.index(scene.member) + (1 if key == "]" else -1)
            member = None if key == "t" else order[step % len(order)]
            scene.select(member.number if member else None)
        elif roles := [role for role in recruits.roles_in(scene.now) if role.key == key]:
            self._open_catalog(roles[0])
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


def _id_of(line: Line) -> str:
    return "fight" if line is None else f"add:{line.id}" if isinstance(line, Role) else f"unit:{line.number}"
