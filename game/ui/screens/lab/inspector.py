"""The inspector: an entity's live components, the Processors of each tick, and edits."""

from collections.abc import Hashable, Sequence
from functools import partial

from pygame import FRect

from components.units import Identity
from game.battle import Battle, Snapshot
from game.history.trace import Tick, ticks_after
from game.live_edits import Value
from game.ui.kit.canvas import Canvas, Target
from game.ui.kit.palette import BUTTON, DIM, GOLD, INK, TEXT, side_color
from game.ui.kit.prompt import Prompt
from game.ui.kit.units import paint_face
from game.ui.kit.widgets import Command, button, icon_button
from game.ui.screens.lab.fields import Row, rows_of
from game.ui.screens.lab.tabs import Lab, Tab
from game.ui.screens.lab.ticks import HEIGHT as TICKS_HEIGHT
from game.ui.screens.lab.ticks import TickList
from game.ui.screens.shared.gallery import Card, Gallery

_LINE = 21


def _identity(parts: Sequence[object]) -> Identity | None:
    return next((part for part in parts if isinstance(part, Identity)), None)


def _name(number: int, parts: Sequence[object]) -> str:
    """A mod's entity that is no unit goes by its components."""
    if who := _identity(parts):
        return who.name
    if number < 2:
        return "The fight" if number else "The dice"
    return ", ".join(type(part).__name__ for part in parts) or "No components"


class InspectorTab(Tab):
    name, icon, lines_a_notch = "Inspect", "eye", 3

    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        # The entity on show. The first two are the dice and the fight itself.
        self.number = 2
        self.rows: list[Row] = []
        self.ticks: Sequence[Tick] = ()
        self._traced: Hashable = None
        self._tick_list = TickList()
        self._probe: Battle | None = None

    def key(self) -> Hashable:
        scene = self.lab.fight
        branch = scene.tree.branch
        if (chunk := (branch, scene.replay.mark, len(branch.answers_at(scene.replay.mark)))) != self._traced:
            self._traced, self.ticks = chunk, ticks_after(branch, scene.replay.mark)
        return (
            chunk,
            self._tick_now(),
            self.number,
            scene.replay.is_at_a_decision,
            self._tick_list.scroll.first,
        )

    def _tick_now(self) -> int:
        """The one that is being shown, or -1 at the decision."""
        scene = self.lab.fight
        if scene.replay.is_at_a_decision:
            return -1
        return next(
            (n for n, tick in enumerate(self.ticks) if tick.position >= scene.position), len(self.ticks) - 1
        )

    def _look(self) -> list[tuple[Sequence[object], Sequence[Value]]]:
        """The entities as they are at this moment, which the real fight has already left behind."""
        branch, mark = self.lab.fight.tree.branch, self.lab.fight.replay.mark
        if self._probe is None or self._probe.scenario is not branch.scenario:
            self._probe = branch.new_battle()
        if (tick := self._tick_now()) >= 0:
            self._probe.restore(Snapshot(self.ticks[tick].state))
        else:
            branch.rewind(self._probe, mark)
            for answer in branch.answers_at(mark):
                self._probe.redo(answer, advance=False)
        return self._probe.entities()

    def _show(self, number: int) -> None:
        self.number, self.scroll.first = number % len(self._look()), 0

    def _turn_by(self, step: int) -> None:
        self._show(self.number + step)

    def _list_entities(self) -> None:
        def card(number: int, parts: Sequence[object]) -> Card:
            who, show = _identity(parts), partial(self._show, number)
            face = (who.figure, who.side) if who else ("", "")
            ticked = "check" if number == self.number else ""
            return Card(f"entity:{number}", _name(number, parts), "", show, *face, ticked)

        app, cards = self.lab.app, [card(number, parts) for number, (parts, _) in enumerate(self._look())]
        app.scenes[1:], self.lab.focus = [Gallery(app, "Inspect", lambda: cards)], None

    def paint(self, canvas: Canvas, rect: FRect) -> None:
        entities = self._look()
        self.number = min(self.number, len(entities) - 1)
        parts, values = entities[self.number]
        who = _identity(parts)
        self._paint_chooser(canvas, rect, parts, len(entities))
        self.rows = list(rows_of(parts, values))
        area = FRect(rect.x, rect.y + 42, rect.width, rect.height - 110 - TICKS_HEIGHT)
        for number, row in self.scroll.rows(area, _LINE, len(self.rows)):
            self._paint_row(canvas, row, self.rows[number], who)
        self.paint_scroll(canvas, area)
        example = "Its face. A die that cannot show it shows the nearest."
        fix = partial(self._ask, "", "roll", "The next die", example, "")
        force = Command("force", "Force the next roll", fix, icon="dice", refusal=self._why_not_edit())
        button(canvas, FRect(rect.x, area.bottom + 6, rect.width, 30), force)
        ticks = FRect(rect.x, area.bottom + 66, rect.width, TICKS_HEIGHT)
        self._tick_list.paint(canvas, ticks, self.ticks, self._tick_now(), self._go_to)

    def _go_to(self, position: int) -> None:
        scene = self.lab.fight
        scene.seek(min(position, len(scene.tree.branch.events)))

    def _paint_chooser(self, canvas: Canvas, rect: FRect, parts: Sequence[object], total: int) -> None:
        for step, x, which, turn in ((-1, rect.right - 58, "previous", 180), (1, rect.right - 28, "next", 0)):
            go = partial(self._turn_by, step)
            command = Command(f"entity{step:+}", f"The {which} entity", go, icon="arrow", turn=turn)
            icon_button(canvas, FRect(x, rect.y + 4, 28, 28), command)
        if who := _identity(parts):
            paint_face(canvas, who, FRect(rect.x, rect.y + 2, 32, 32), side_color(who.side))
        else:
            canvas.icon("sliders" if self.number else "dice", rect.x + 16, rect.y + 18, 24, DIM)
        name, tip = _name(self.number, parts), "Choose from a list of them all"
        canvas.text(name.upper(), rect.x + 40, rect.y + 11, 15, TEXT, "display", room=rect.width - 104)
        canvas.text(f"Entity {self.number + 1} of {total}", rect.x + 40, rect.y + 28, 14, DIM)
        canvas.targets.append(
            Target("entities", FRect(rect.x, rect.y, rect.width - 64, 37), self._list_entities, tip=tip)
        )

    def _why_not_edit(self) -> str:
        replay = self.lab.fight.replay
        if replay.is_at_a_decision:
            return ""
        return replay.why_not_branch() or "edits are made at a decision; step to one"

    def _paint_row(self, canvas: Canvas, rect: FRect, row: Row, who: Identity | None) -> None:
        if row.is_heading:
            canvas.fill(rect.inflate(0, -2), BUTTON)
            canvas.text(row.name, rect.x + 6, rect.centery, 14, TEXT, "display", room=rect.width - 50)
            canvas.text(row.text, rect.right - 6, rect.centery, 13, DIM, align=1)
            return
        used = canvas.text(row.name, rect.x + 10, rect.centery, 14, DIM, room=rect.width - 90)
        if row.value and who:
            cell, value = FRect(rect.right - 72, rect.y + 1, 72, rect.height - 2), row.value
            canvas.box(cell, INK, GOLD, 3)
            canvas.icon("pencil", cell.x + 10, cell.centery, 11, GOLD)
            title, example = f"{who.name}'s {value.name}", f"From {value.least} to {value.most}"
            ask = partial(self._ask, who.id, value.name, title, example, row.text)
            canvas.targets.append(Target(f"edit:{value.name}", cell, ask, refusal=self._why_not_edit()))
        elif len(row.text) > 20:
            canvas.tip(f"field:{rect.y}", rect, f"{row.name}\n{row.text}")
        canvas.text(row.text, rect.right - 6, rect.centery, 14, TEXT, align=1, room=rect.width - used - 24)

    def _ask(self, unit: str, name: str, title: str, example: str, now: str) -> None:
        scene = self.lab.fight
        scene.pause()

        def why_not(text: str) -> str:
            # The lab's buttons can move the fight on while the prompt is open.
            if refusal := self._why_not_edit():
                return refusal
            branch, mark = scene.tree.branch, max(1, scene.replay.mark)
            self._look()
            assert self._probe
            branch.rewind(self._probe, mark)
            for answer in branch.answers_at(mark):
                if answer.kind == "edit":
                    self._probe.redo(answer)
            reason = self._probe.why_not_edit(unit, f"{name} {text.strip()}") or ""
            return "type a whole number" if reason.startswith("an edit") else reason

        def accept(text: str) -> None:
            scene.replay.edit(unit, f"{name} {text.strip()}")

        scene.app.scenes[1:] = [Prompt(scene.app, title, example, now, why_not, accept)]

    def wheel(self, down: int) -> None:
        over_ticks = self.lab.pointer[1] > self.lab.app.window_canvas.rect.bottom - TICKS_HEIGHT - 10
        if over_ticks:
            self._tick_list.scroll.by(down)
        else:
            super().wheel(down)
