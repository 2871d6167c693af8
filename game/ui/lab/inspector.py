"""The inspector: an entity's live components, the Processors of each tick, and edits."""

from collections.abc import Hashable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from msgspec import Struct
from pygame import FRect

from components.units import Identity
from game.battle import Battle, Snapshot
from game.edits import Value
from game.history.trace import Run, Tick, ticks_after
from game.ui.kit.canvas import Canvas, Target
from game.ui.kit.palette import ALLY, BUTTON, DIM, EDGE, FAINT, GOLD, INK, TEXT, side_color
from game.ui.kit.prompt import Prompt
from game.ui.kit.widgets import Command, Scroll, button, icon_button, portrait
from game.ui.lab.tabs import Tab, paint_heading
from systems.core.narration import count
from systems.core.orders import shorten

if TYPE_CHECKING:
    from game.ui.lab.dock import LabDock

_LINE, _TICK, _TICKS_SHOWN = 19, 35, 5


class Row(NamedTuple):
    """A component's name, or one of its fields."""

    name: str
    text: str = ""
    value: Value | None = None
    is_heading: bool = False


def brief(value: Any, depth: int = 0) -> str:
    """Of any value in a component. What has a name goes by it."""
    if isinstance(value, Struct):
        if name := getattr(value, "name", None) or getattr(value, "id", None):
            return str(name)
        fields = ((key, getattr(value, key)) for key in value.__struct_fields__)
        return "…" if depth > 3 else " ".join(brief(item, depth + 1) for _, item in fields if item)
    if isinstance(value, tuple):
        return f"({', '.join(brief(item, depth + 1) for item in value[:12])}{', …' * (len(value) > 12)})"
    return "none" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def rows_of(parts: Sequence[Struct], values: Sequence[Value]) -> Iterator[Row]:
    """What can change comes first, and of that what can be edited."""
    editable = {(id(value.component), value.field): value for value in values}
    owners = {key for key, _ in editable}
    for part in sorted(parts, key=lambda part: (part.__struct_config__.frozen, id(part) not in owners)):
        yield Row(type(part).__name__, "fixed" * part.__struct_config__.frozen, is_heading=True)
        for key in part.__struct_fields__:
            yield Row(key, shorten(brief(getattr(part, key)), 400), editable.get((id(part), key)))


def _told(run: Run) -> str:
    did = *run.changed, *[count(run.events, "event")] * bool(run.events)
    return f"{run.processor}: {', '.join(did) or '–'}"


class InspectorTab(Tab):
    name, icon, lines_a_notch = "Inspect", "eye", 3

    def __init__(self, dock: "LabDock") -> None:
        super().__init__(dock)
        # The entity on show. The first two are the dice and the fight itself.
        self.number = 2
        self.rows: list[Row] = []
        self.ticks: Sequence[Tick] = ()
        self._traced: Hashable = None
        self._lit: Hashable = None
        self._tick_scroll = Scroll()
        self._probe: Battle | None = None

    def key(self) -> Hashable:
        scene = self.dock.fight
        branch = scene.tape.branch
        if (chunk := (branch, scene.deck.mark, len(branch.answers_at(scene.deck.mark)))) != self._traced:
            self._traced, self.ticks = chunk, ticks_after(branch, scene.deck.mark)
        return chunk, self._tick_now(), self.number, scene.deck.is_at_a_decision, self._tick_scroll.first

    def _tick_now(self) -> int:
        """The one that is being shown, or -1 at the decision."""
        scene = self.dock.fight
        if scene.deck.is_at_a_decision:
            return -1
        return next(
            (n for n, tick in enumerate(self.ticks) if tick.position >= scene.position), len(self.ticks) - 1
        )

    def _look(self) -> list[tuple[Sequence[Struct], Sequence[Value]]]:
        """The entities as they are at this moment, which the real fight has already left behind."""
        branch, mark = self.dock.fight.tape.branch, self.dock.fight.deck.mark
        if self._probe is None or self._probe.scenario is not branch.scenario:
            self._probe = branch.new_battle()
        if (tick := self._tick_now()) >= 0:
            self._probe.restore(Snapshot(self.ticks[tick].state))
        else:
            branch.rewind(self._probe, mark)
            for answer in branch.answers_at(mark):
                self._probe.redo(answer, advance=False)
        return self._probe.entities()

    def _turn_to(self, step: int) -> None:
        self.number, self.scroll.first = (
            (self.number + step) % len(self.dock.fight.fight.scenario.entities),
            0,
        )

    def paint(self, canvas: Canvas, rect: FRect) -> None:
        entities = self._look()
        self.number = min(self.number, len(entities) - 1)
        parts, values = entities[self.number]
        who = next((part for part in parts if isinstance(part, Identity)), None)
        self._paint_chooser(canvas, rect, who, len(entities))
        self.rows = list(rows_of(parts, values))
        area = FRect(rect.x, rect.y + 42, rect.width, rect.height - 110 - _TICK * _TICKS_SHOWN)
        for place, number in enumerate(self.scroll.fit(int(area.height // _LINE), len(self.rows))):
            self._paint_row(
                canvas, FRect(area.x, area.y + place * _LINE, area.width, _LINE), self.rows[number], who
            )
        self.paint_scroll(canvas, area)
        fix = partial(
            self._ask,
            "",
            "roll",
            "The next die",
            "Its face. A die that cannot show it shows the nearest.",
            "",
        )
        force = Command("force", "Force the next roll", fix, icon="dice", refusal=self._why_not_edit())
        button(canvas, FRect(rect.x, area.bottom + 6, rect.width, 30), force)
        self._paint_ticks(canvas, FRect(rect.x, area.bottom + 66, rect.width, _TICK * _TICKS_SHOWN))

    def _paint_chooser(self, canvas: Canvas, rect: FRect, who: Identity | None, total: int) -> None:
        for step, x in ((-1, rect.right - 58), (1, rect.right - 28)):
            label = f"The {'next' if step > 0 else 'previous'} entity"
            command = Command(
                f"entity{step:+}", label, partial(self._turn_to, step), icon="arrow", turn=180 * (step < 0)
            )
            icon_button(canvas, FRect(x, rect.y + 4, 28, 28), command)
        if who:
            portrait(canvas, who.figure, who.side, FRect(rect.x, rect.y + 2, 32, 32), side_color(who.side))
        else:
            canvas.icon("sliders" if self.number else "dice", rect.x + 16, rect.y + 18, 24, DIM)
        name = who.name if who else "The fight" if self.number else "The dice"
        canvas.text(name.upper(), rect.x + 40, rect.y + 11, 15, TEXT, "display", room=rect.width - 104)
        canvas.text(f"Entity {self.number + 1} of {total}", rect.x + 40, rect.y + 28, 13, DIM)

    def _why_not_edit(self) -> str:
        deck = self.dock.fight.deck
        return (
            ""
            if deck.is_at_a_decision
            else deck.why_not_branch() or "edits are made at a decision; step to one"
        )

    def _paint_row(self, canvas: Canvas, rect: FRect, row: Row, who: Identity | None) -> None:
        if row.is_heading:
            canvas.fill(rect.inflate(0, -2), BUTTON)
            canvas.text(row.name, rect.x + 6, rect.centery, 13, TEXT, "display")
            canvas.text(row.text, rect.right - 6, rect.centery, 12, DIM, align=1)
            return
        used = canvas.text(row.name, rect.x + 10, rect.centery, 13, DIM)
        if row.value and who:
            cell, value = FRect(rect.right - 72, rect.y + 1, 72, rect.height - 2), row.value
            canvas.box(cell, INK, GOLD, 3)
            canvas.icon("pencil", cell.x + 10, cell.centery, 11, GOLD)
            ask = partial(
                self._ask,
                who.id,
                value.name,
                f"{who.name}'s {value.name}",
                f"From {value.least} to {value.most}",
                row.text,
            )
            canvas.targets.append(Target(f"edit:{value.name}", cell, ask, refusal=self._why_not_edit()))
        elif len(row.text) > 26:
            canvas.targets.append(
                Target(f"field:{rect.y}", rect, tip=f"{row.name}\n{row.text}", focusable=False)
            )
        canvas.text(row.text, rect.right - 6, rect.centery, 13, TEXT, align=1, room=rect.width - used - 24)

    def _ask(self, unit: str, name: str, title: str, example: str, now: str) -> None:
        scene = self.dock.fight
        scene.pause()
        branch, mark = scene.tape.branch, max(1, scene.deck.mark)

        def why_not(text: str) -> str:
            assert self._probe
            branch.rewind(self._probe, mark)
            for answer in branch.answers_at(mark):
                if answer.kind == "edit":
                    self._probe.redo(answer)
            reason = self._probe.why_not_edit(unit, f"{name} {text.strip()}") or ""
            return "type a whole number" if reason.startswith("an edit") else reason

        prompt = Prompt(
            scene.app,
            title,
            example,
            now,
            why_not,
            lambda text: scene.deck.edit(unit, f"{name} {text.strip()}"),
        )
        scene.app.scenes[1:] = [prompt]

    def _paint_ticks(self, canvas: Canvas, area: FRect) -> None:
        paint_heading(canvas, "Ticks up to the next decision", area, area.y - 14)
        if not self.ticks:
            canvas.paragraph(
                "None has run yet. Step back to see the last ones.", area.x, area.y, area.width, 13, DIM
            )
        now = self._tick_now()
        if self._lit != (self._traced, now):
            self._lit, self._tick_scroll.shown = (self._traced, now), _TICKS_SHOWN
            self._tick_scroll.reveal(max(0, now))
        for place, number in enumerate(self._tick_scroll.fit(_TICKS_SHOWN, len(self.ticks))):
            tick, row = self.ticks[number], FRect(area.x, area.y + place * _TICK, area.width, _TICK - 3)
            canvas.box(row, GOLD if number == now else INK, GOLD if number == now else EDGE, 3, 1, 0.16)
            canvas.text(
                f"{number + 1} · {tick.phase}", row.x + 6, row.y + 9, 12, DIM, "display", room=row.width - 12
            )
            busy = dict.fromkeys(run.processor for run in tick.runs if run.events or run.changed)
            canvas.text(
                ", ".join(busy) or "No change",
                row.x + 6,
                row.y + 23,
                13,
                ALLY if busy else FAINT,
                room=row.width - 12,
            )
            tip = "\n".join(("Each Processor that ran, and what it changed", *map(_told, tick.runs)))
            canvas.targets.append(
                Target(f"tick:{number}", row, partial(self.dock.fight.wind_to, tick.position), tip=tip)
            )
        self._tick_scroll.draw(canvas, "ticks", FRect(area.right + 4, area.y, 4, area.height))

    def wheel(self, down: int) -> None:
        over_ticks = self.dock.pointer[1] > self.dock.app.whole.rect.bottom - _TICK * _TICKS_SHOWN - 10
        if over_ticks:
            self._tick_scroll.by(down)
        else:
            super().wheel(down)
