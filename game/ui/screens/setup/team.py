"""One side's column: who controls it, a card for each unit, and the roster to add from."""

from copy import deepcopy
from functools import partial

from pygame import FRect

from components.units import Side
from game.edit.roster import Unit, family, roster
from game.edit.settings import unit_settings
from game.edit.teams import comes_later
from game.ui.battle.shared.view import UnitEditor
from game.ui.battle.views import view_module
from game.ui.fight import HUMAN, side_name
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import DIM, GOLD, PANEL, TEXT, mix, side_color
from game.ui.kit.scene import Scene
from game.ui.kit.toggles import empty_slot
from game.ui.kit.units import paint_name
from game.ui.kit.widgets import Command, Scroll, icon_button, portrait
from game.ui.screens.setup.choosing import open_unit_keys
from game.ui.screens.setup.draft import Draft
from game.ui.screens.shared.controllers import controller_text, paint_controllers
from game.ui.screens.shared.gallery import Card, Gallery, blurb
from systems.core.text import fold

TOP, PITCH, ADD = 124, 68, 36
_ADD_KEYS = {"player": "a", "enemy": "e"}


class TeamColumn:
    def __init__(self, scene: Scene, draft: Draft, side: Side) -> None:
        self._scene, self._draft, self._side = scene, draft, side
        self._color = side_color(side)
        self.scroll = Scroll()
        self.rect = FRect()

    @property
    def _team(self) -> list[Unit]:
        """Things are on neither side, and are listed under the monsters."""
        lineup = self._draft.lineup
        return lineup.team(self._side) + (lineup.team("neutral") if self._side == "enemy" else [])

    @property
    def _ids(self) -> list[str]:
        return [unit["id"] for unit in self._team]

    def _note(self, unit: Unit) -> str:
        """What sets it apart from those who simply fight."""
        names = {each["id"]: each["name"] for each in self._team}
        if "part_of" in unit:
            return f"Part of {names.get(fold(unit['part_of']))}."
        if comes_later(unit):
            return "Waits to be summoned." if unit.get("summoned") else f"Arrives in round {unit['arrives']}."
        if unit["side"] == "neutral":
            return "A thing, on neither side."
        return "Someone to protect, who takes no orders." if unit.get("npc") else ""

    def paint(self, canvas: Canvas, rect: FRect) -> None:
        self.rect = rect
        shown = self.scroll.fit(int((rect.height - TOP - ADD - 8) // PITCH), len(self._ids))
        key = self._draft.lineup, self._draft.controllers[self._side], shown
        canvas.baked(self._scene.regions, self._side, rect, key, partial(self._paint, shown), floating=True)

    def _paint(self, shown: range, canvas: Canvas) -> None:
        rect, team = self.rect, self._team
        x, width = rect.x + 12, rect.width - 24
        canvas.panel(rect, top=mix(self._color, PANEL, 0.82), cut=0)
        canvas.fill(FRect(rect.x, rect.y, rect.width, 3), self._color)
        canvas.text(side_name(self._side).upper(), x, rect.y + 25, 20, self._color, "display")
        count = f"{len(team)} unit{'' if len(team) == 1 else 's'}"
        if len(shown) < len(team):
            count = f"{shown.start + 1}–{shown.stop} of {count}"
        canvas.text(count, x + width, rect.y + 26, 14, DIM, align=1)
        self._paint_controllers(canvas, FRect(x, rect.y + 46, width, 30))
        for place, number in enumerate(shown):
            at = FRect(x, rect.y + TOP + place * PITCH, width, PITCH - 6)
            self._paint_card(
                canvas, at, team[number], number == 0 or team[number - 1]["side"] != team[number]["side"]
            )
        self._paint_add(canvas, FRect(x, rect.y + TOP + len(shown) * PITCH, width, ADD))
        track = FRect(rect.right - 8, rect.y + TOP, 4, len(shown) * PITCH - 6)
        self.scroll.draw(canvas, f"scroll:{self._side}", track)

    def _paint_controllers(self, canvas: Canvas, strip: FRect) -> None:
        current = self._draft.controllers[self._side]
        paint_controllers(canvas, strip, self._draft.rules, self._side, current, self._hand_to)
        canvas.icon(
            "person" if current == HUMAN else "robot", strip.x + 10, strip.bottom + 23, 18, self._color
        )
        text, room = controller_text(self._draft.rules, self._side, current), strip.width - 28
        top = strip.bottom + (6 if len(canvas.wrap(text, room, 13)) > 1 else 15)
        canvas.paragraph(text, strip.x + 28, top, room, 13, DIM, 2)

    def _paint_card(self, canvas: Canvas, rect: FRect, unit: Unit, is_first: bool) -> None:
        canvas.panel(rect, cut=7)
        face, text = FRect(rect.x + 7, rect.y + 7, 46, 46), unit.get("text", "")
        portrait(canvas, unit["figure"], unit["side"], face, side_color(unit["side"]), comes_later(unit))
        canvas.tip(f"unit:{unit['id']}", rect, f"{unit['name']}\n{text}".strip())
        commands, x = self._commands(unit, is_first), face.right + 9
        left = rect.right - 3 - len(commands) * 25
        paint_name(canvas, unit["name"], x, rect.y + 15, 15, TEXT, left - x - 4)
        if note := self._note(unit):
            canvas.paragraph(note, x, rect.y + 27, rect.right - x - 8, 13, GOLD)
        else:
            blurb(canvas, text, x, rect.y + 27, rect.right - x - 8, 13, 2)
        for column, command in enumerate(commands):
            icon_button(canvas, FRect(left + column * 25, rect.y + 4, 22, 21), command)

    def _commands(self, unit: Unit, is_first: bool) -> list[Command]:
        key, name = unit["id"], unit["name"]
        top = "already first in its team" if is_first else ""
        commands = [
            Command(f"up:{key}", "Move up", partial(self._move_up, key), icon="arrow", refusal=top, turn=90),
            Command(f"copy:{key}", f"Add another {family(unit)}", partial(self._add, unit), icon="plus"),
            Command(f"remove:{key}", f"Remove {name}", partial(self._remove, key), icon="close"),
        ]
        if unit_editor := view_module(self._draft.rules).UNIT_EDITOR:
            run = partial(self._edit_unit, unit_editor, unit)
            commands.insert(0, Command(f"outfit:{key}", unit_editor.label, run, icon=unit_editor.icon))
        lineup = self._draft.lineup
        if offered := unit_settings(lineup.base, lineup.ids, key, unit["side"]):
            keys = partial(open_unit_keys, self._scene.app, self._draft, name, offered)
            commands.insert(0, Command(f"keys:{key}", "Set its mods' keys", keys, icon="gear"))
        return commands

    def _paint_add(self, canvas: Canvas, rect: FRect) -> None:
        add = Command(f"add:{self._side}", "Add from the roster", self._open_roster, (_ADD_KEYS[self._side],))
        empty_slot(canvas, rect, add, self._color, 62)

    def _hand_to(self, who: str) -> None:
        self._draft.controllers[self._side] = who

    def _add(self, like: Unit) -> None:
        self._draft.take(self._draft.lineup.adding(like))

    def _move_up(self, key: str) -> None:
        self._draft.take(self._draft.lineup.moving_up(key))
        self.scroll.reveal(self._ids.index(key))

    def _remove(self, key: str) -> None:
        place = self._ids.index(key)
        self._draft.take(self._draft.lineup.removing(key))
        if self._scene.focus == f"remove:{key}":
            rest = self._ids
            self._scene.focus = f"remove:{rest[min(place, len(rest) - 1)]}" if rest else f"add:{self._side}"

    def _edit_unit(self, unit_editor: UnitEditor, unit: Unit) -> None:
        draft = self._draft
        unit_editor.open(
            self._scene.app,
            draft.lineup.base,
            deepcopy(unit),
            lambda table: draft.take(draft.lineup.outfitting(unit["id"], table)),
        )

    def _open_roster(self) -> None:
        offered = roster(self._draft.lineup.base, self._side)

        def add(unit: Unit) -> None:
            self._add(unit)
            self.scroll.first = len(self._ids)
            self.scroll.reveal(len(self._draft.lineup.team(self._side)) - 1)

        def card(number: int, unit: Unit) -> Card:
            count = sum(family(other) == family(unit) for other in self._draft.lineup.team(self._side))
            text, badge = unit.get("text", ""), f"×{count}" if count else ""
            return Card(
                f"entry:{number}", unit["name"], text, partial(add, unit), unit["figure"], self._side, badge
            )

        title, note = f"Add to the {side_name(self._side)}", "Each pick adds one more."
        app = self._scene.app
        app.open(Gallery(app, title, lambda: [card(*pair) for pair in enumerate(offered)], note, True))

    def step_focus(self, dy: int) -> bool:
        """Move to the same button of the next card, which may be out of sight. False if there is none."""
        action, _, key = (self._scene.focus or "").partition(":")
        ids = self._ids
        if action not in ("keys", "outfit", "up", "copy", "remove") or key not in ids:
            return False
        if not 0 <= (place := ids.index(key) + dy) < len(ids):
            return False
        self._scene.focus = f"{action}:{ids[place]}"
        self.scroll.reveal(place)
        return True
