"""The desk's list of everyone's orders: accepted, refused, or still to send."""

from collections.abc import Hashable
from functools import partial

import pygame
from pygame import FRect

from components.units import Side
from game.history.receipts import Receipt
from game.ui.fight import HUMAN
from game.ui.kit.canvas import Canvas, Target
from game.ui.kit.palette import ALARM, ALLY, DIM, EDGE, GOLD, TEXT, side_color
from game.ui.kit.prompt import Prompt
from game.ui.kit.toggles import card_panel, chip, tick_box
from game.ui.kit.units import paint_face
from game.ui.kit.widgets import Command, button, icon_button
from game.ui.screens.desk.entries import Entries, Entry, copy, desk_notes
from game.ui.screens.lab.tabs import Lab, Tab
from systems.core.text import capitalized
from systems.zobo.notation import write

_PITCH = 78


def paint_tick(canvas: Canvas, target: Target, label: str, ticked: bool) -> None:
    rect = target.rect
    tick_box(canvas, rect.x + 10, rect.centery, ticked)
    canvas.text(label, rect.x + 28, rect.centery, 14, TEXT, room=rect.width - 28)
    canvas.targets.append(target)


class OrdersTab(Tab):
    name, icon = "Orders", "speech"

    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        self._side: Side = "player"
        self._asked: object = None

    @property
    def _entries(self) -> Entries:
        return Entries(self.lab.fight)

    def paste(self) -> None:
        self.take(pygame.scrap.get_text())

    def take(self, text: str) -> None:
        self.lab.tab, self._side, self.scroll.first = self, "player", 0
        self._entries.take(text)

    def update(self) -> None:
        """It turns to the side that is asked."""
        if (asked := self._entries.asked) and asked[0] and asked != self._asked:
            self._asked, self._side, self.scroll.first = asked, asked[0], 0

    def key(self) -> Hashable:
        scene, entries = self.lab.fight, self._entries
        branch = scene.tree.branch
        orders = branch, len(branch.answers), tuple(branch.plans.items()), tuple(map(id, entries.refused))
        shown = (
            self._side,
            entries.view.mode.selected,
            desk_notes(scene.tree).shows_monsters,
            scene.fight.enemy,
        )
        return orders, shown, entries.why_not_now

    def _type(self, side: Side, entry: Entry) -> None:
        entries, app = self._entries, self.lab.app
        text = entry.refused.text if entry.refused else entry.order
        accept = partial(entries.enter, side, entry.unit)
        why_not = partial(entries.why_not, side, entry.unit)
        example = "As in: Move to C4, Attack Right * 2"
        del app.scenes[1:]
        app.open(Prompt(app, entry.name, example, ", ".join(text.splitlines()), why_not, accept))

    def _reply(self, receipt: Receipt) -> None:
        style = desk_notes(self.lab.fight.tree).options.style
        copy(self.lab, receipt.reply(style), f"the reply to {receipt.name}")

    def _queued(self) -> list[Entry]:
        """The monsters' orders, once they are committed."""
        monsters = self.lab.fight.battle.observe("enemy").on_field("enemy")
        return [Entry(u.id, u.name, write(u.plan) or "Pass") for u in monsters if u.plan is not None]

    def paint(self, canvas: Canvas, rect: FRect) -> None:
        entries, side = self._entries, self._side
        tip = "Take the clipboard's Name: orders messages. A text file may be dropped on the window too."
        paste = Command(
            "paste", "Paste messages", self.paste, ("ctrl+v",), "speech", tip, entries.why_not_now
        )
        button(canvas, FRect(rect.x, rect.y + 2, rect.width, 34), paste)
        heroes, monsters = entries.of("player"), entries.of("enemy")
        is_open = bool(heroes if side == "player" else monsters)
        monsters = monsters or (self._queued() if entries.asked == ("player", "turn") else [])
        self._paint_sides(canvas, FRect(rect.x, rect.y + 44, rect.width, 28), heroes, monsters)
        rows = heroes if side == "player" else monsters
        known = {entry.unit for entry in (*heroes, *monsters)}
        strays = [Entry("", r.name, "", r) for r in entries.refused if r.unit not in known]
        rows = [*rows, *strays] if side == "player" else rows
        area = FRect(rect.x, rect.y + 80, rect.width, rect.height - 80 - 58)
        for number, row in self.scroll.rows(area, _PITCH, len(rows), 5):
            self._paint_row(canvas, row, rows[number], is_open, number)
        if not rows:
            words = capitalized(entries.why_not_now) or "Nothing is asked of them now"
            canvas.paragraph(f"{words}.", area.x, area.y + 4, area.width, 14, DIM)
        self.paint_scroll(canvas, area)
        self._paint_ticks(canvas, FRect(rect.x, area.bottom + 4, rect.width, 26))

    def _paint_sides(self, canvas: Canvas, rect: FRect, heroes: list[Entry], monsters: list[Entry]) -> None:
        sides: tuple[tuple[Side, str, list[Entry]], ...] = (
            ("player", "Heroes", heroes),
            ("enemy", "Monsters", monsters),
        )
        for number, (side, label, rows) in enumerate(sides):
            cell = FRect(rect.x + number * (rect.width + 4) / 2, rect.y, rect.width / 2 - 2, rect.height)
            tally = f" {sum(bool(row.order) for row in rows)} of {len(rows)}" if rows else ""
            target = Target(f"side:{side}", cell, partial(setattr, self, "_side", side))
            chip(canvas, target, label + tally, side == self._side, side_color(side))

    def _paint_ticks(self, canvas: Canvas, rect: FRect) -> None:
        scene = self.lab.fight
        notes = desk_notes(scene.tree)
        show = partial(setattr, notes, "shows_monsters", not notes.shows_monsters)
        tip = "Draw the monsters' hidden orders while the heroes' come in. A post never has them."
        label = "Show the monsters' orders"
        paint_tick(canvas, Target("hidden", rect, show, tip=tip), label, notes.shows_monsters)
        by_ai = scene.fight.enemy != HUMAN
        swap = partial(scene.replay.hand_over, "enemy", HUMAN if by_ai else "normal", from_the_end=True)
        target = Target("by-ai", rect.move(0, 26), swap, tip="From the next time that they are asked")
        paint_tick(canvas, target, "The AI plans the monsters", by_ai)

    def _paint_row(self, canvas: Canvas, row: FRect, entry: Entry, is_open: bool, number: int) -> None:
        entries, side, refused = self._entries, self._side, entry.refused
        unit = entries.view.mode.stage.observation.units.get(entry.unit)
        icon, color, state = "hourglass", DIM, "Still to send" if side == "player" else "No orders yet"
        if refused:
            icon, color, state = "warning", ALARM, "Refused; earlier stands" if entry.order else "Refused"
        elif entry.order:
            icon, color, state = "check", ALLY, "Accepted" if is_open else "Committed"
        is_lit = bool(unit) and entry.unit == entries.view.mode.selected
        card_panel(canvas, row, is_lit, 7, ALARM if refused else GOLD if is_lit else EDGE)
        words = capitalized(refused.note) if refused else entry.order
        tip = "\n".join(filter(None, (entry.name, refused and refused.text, words))) if words else ""
        show = partial(entries.show, entry.unit) if unit and is_open else None
        canvas.targets.append(Target(f"entry:{entry.unit or number}", row, show, tip=tip))
        commands = []
        if refused and refused.answer:
            reply = partial(self._reply, refused)
            commands.append(Command(f"reply:{entry.unit or number}", "Copy the reply", reply, icon="speech"))
        if entry.unit and is_open:
            typing = partial(self._type, side, entry)
            commands.append(Command(f"type:{entry.unit}", "Type the orders", typing, icon="pencil"))
        if refused or (entry.order and is_open):
            drop = partial(entries.dismiss, refused) if refused else partial(entries.withdraw, entry.unit)
            label = "Dismiss the message" if refused else "Withdraw the orders"
            commands.append(Command(f"drop:{entry.unit or number}", label, drop, icon="close"))
        left = row.right - 4 - len(commands) * 27
        for place, command in enumerate(commands):
            icon_button(canvas, FRect(left + place * 27, row.y + 6, 24, 24), command)
        x = row.x + (42 if unit else 10)
        if unit:
            paint_face(canvas, unit, FRect(row.x + 8, row.y + 7, 26, 26), side_color(unit.side))
        canvas.text(entry.name or "No name", x, row.y + 13, 14, TEXT, "medium", room=left - x - 4)
        canvas.icon(icon, x + 5, row.y + 28, 11, color)
        canvas.text(state, x + 14, row.y + 28, 12, color, "medium", room=left - x - 16)
        canvas.paragraph(words, row.x + 9, row.y + 35, row.width - 18, 12, ALARM if refused else TEXT, 2)
