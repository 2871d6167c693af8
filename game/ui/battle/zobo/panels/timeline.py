"""The grid of units and steps under the board. It compacts and scrolls both ways."""

from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass
from functools import partial

from pygame import FRect

from game.ui.battle.zobo.panels.lanes import SOURCES, Lane
from game.ui.battle.zobo.playback.chips import Chip, paint_chip
from game.ui.kit.canvas import Canvas, Point, Target
from game.ui.kit.palette import ALARM, ALLY, DAMAGE, DIM, EDGE, ENEMY, FAINT, GOLD, INK, PANEL, TEXT, mix
from game.ui.kit.units import paint_face
from game.ui.kit.widgets import Command, Scroll, icon_button
from systems.zobo.bounds.danger import END_OF_TURN

NAMES_WIDTH, HEAD_HEIGHT = 138, 26
ROOMY_COLUMN, TIGHT_COLUMN = 106, 70
ROOMY_LANE, TIGHT_LANE = 25, 18.5


@dataclass(frozen=True)
class Focus:
    """What the timeline draws attention to."""

    unit: str = ""
    # The step that the board shows.
    step: int = 0
    # The step that the forecast warns of.
    warning: int = 0
    # From this step on, the turn may already be over.
    gap: int = 0
    # The step and the colour of each tell.
    told: tuple[tuple[int, str], ...] = ()
    # The turn is sure to be over at `gap`.
    ends: bool = False


@dataclass(frozen=True)
class Hooks:
    # Whose lanes can be edited.
    units: Container[str]
    select: Callable[[str], object]
    edit: Callable[[str, int, Point], object]
    scrub: Callable[[int], object]


def _paint_column(canvas: Canvas, cell: FRect, step: int, focus: Focus, is_used: bool) -> None:
    """Its head has an icon for each colour of tell that falls in it."""
    color, head = TEXT if is_used else FAINT, FRect(cell.x, cell.y, cell.width, HEAD_HEIGHT - 4)
    for marked, tint in ((focus.warning, ALARM), (focus.gap, GOLD)):
        if step == marked:
            canvas.fill(cell, tint, 0.1)
            color = tint
    canvas.fill(FRect(cell.x, cell.y + 3, 1, cell.height - 6), mix(EDGE, PANEL, 0.5))
    if step == focus.step:
        canvas.box(cell, GOLD, GOLD, 4, 1.5, 0.12)
        canvas.box(head, GOLD, radius=4)
        color = INK
    told = [name for name in DAMAGE if (step, name) in focus.told]
    icons = 13 * len(told) + (4 if told else 0)
    endings = ("TURN ENDS", "ENDS") if focus.ends else ("MAY END", "END?")
    wordings = [
        *([f"{step}: {end}" for end in endings] if step == focus.gap else [f"STEP {step}"]),
        str(step),
    ]
    label = canvas.fitting(wordings, cell.width - icons - 6, 13, "display") or str(step)
    x = cell.centerx - (canvas.measure(label, 13, "display") + icons) / 2
    x += canvas.text(label, x, head.centery, 13, color, "display") + 11
    for number, name in enumerate(told):
        canvas.icon(name, x + 13 * number, head.centery, 12, INK if step == focus.step else DAMAGE[name])


class Timeline:
    def __init__(self) -> None:
        self.columns, self.rows = Scroll(), Scroll()

    @property
    def key(self) -> tuple[int, int]:
        return self.columns.first, self.rows.first

    def paint(
        self, canvas: Canvas, rect: FRect, lanes: Sequence[Lane], focus: Focus, hooks: Hooks | None
    ) -> None:
        canvas.panel(rect)
        used = [step for lane in lanes for step in (*lane.chips, *lane.losses) if step < END_OF_TURN]
        planned = max([0, *(len(lane.chips) for lane in lanes if lane.unit.id == focus.unit)])
        last = max([planned + 1, focus.step, *used])
        left, top = rect.x + NAMES_WIDTH, rect.y + HEAD_HEIGHT
        grid = FRect(left, top, rect.width - NAMES_WIDTH - 14, rect.height - HEAD_HEIGHT - 8)
        across = max(int(grid.width // ROOMY_COLUMN), min(last, int(grid.width // TIGHT_COLUMN)))
        height = max(TIGHT_LANE, min(ROOMY_LANE, grid.height / max(1, len(lanes))))
        steps = [column + 1 for column in self.columns.fit(across, max(across, last))]
        width = int(grid.width / across)
        cells = {
            step: FRect(grid.x + n * width, rect.y + 3, width, rect.height - 8)
            for n, step in enumerate(steps)
        }
        self._paint_head(canvas, rect, cells, focus, max([0, *used]), hooks)
        for place, number in enumerate(self.rows.fit(int(grid.height / height + 0.01), len(lanes))):
            row = FRect(rect.x + 4, grid.y + place * height, rect.width - 16, height)
            if place and lanes[number].unit.side != lanes[number - 1].unit.side:
                canvas.fill(FRect(row.x + 4, row.y - 0.5, row.width - 8, 1), FAINT)
            self._paint_lane(canvas, row, lanes[number], cells, focus, hooks)
        if not lanes:
            canvas.text("Everyone's orders appear here, step by step.", *grid.center, 15, DIM, align=0.5)
        self.rows.draw(canvas, "lanes", FRect(rect.right - 9, grid.y, 5, grid.height - 6))
        self.columns.draw(canvas, "steps", FRect(grid.x, rect.bottom - 7, grid.width - 6, 4))

    def _paint_head(
        self,
        canvas: Canvas,
        rect: FRect,
        cells: dict[int, FRect],
        focus: Focus,
        last: int,
        hooks: Hooks | None,
    ) -> None:
        canvas.text("TIMELINE", rect.x + 12, rect.y + 14, 13, DIM, "display")
        if self.columns.total > self.columns.shown:
            for label, key, by, turn, x in (
                ("Earlier steps", "[", -4, 180, 86),
                ("Later steps", "]", 4, 0, 110),
            ):
                command = Command(label, label, partial(self.columns.by, by), (key,), "play", turn=turn)
                icon_button(canvas, FRect(rect.x + x, rect.y + 5, 21, 18), command)
        for step, cell in cells.items():
            _paint_column(canvas, cell, step, focus, step <= last)
        if hooks:
            first = next(iter(cells.values()))

            def scrub(point: Point) -> None:
                hooks.scrub(min(cells) + int((point[0] - first.x) // first.width))

            head = FRect(first.x, rect.y, first.width * len(cells), HEAD_HEIGHT)
            canvas.targets.append(
                Target(
                    "scrub",
                    head,
                    tip="Click or drag to show a step on the board.",
                    focusable=False,
                    drag=scrub,
                )
            )

    def _paint_lane(
        self,
        canvas: Canvas,
        row: FRect,
        lane: Lane,
        cells: dict[int, FRect],
        focus: Focus,
        hooks: Hooks | None,
    ) -> None:
        unit, selected = lane.unit, lane.unit.id == focus.unit
        if selected:
            canvas.fill(row, GOLD, 0.12)
        side = int(row.height - 4)
        paint_face(
            canvas, unit, FRect(row.x + 8, row.y + 2, side, side), GOLD if selected else EDGE, tag=lane.tag
        )
        color = GOLD if selected else ENEMY if unit.side == "enemy" else TEXT
        signs = [SOURCES[lane.source]] if lane.source else []
        signs = [*signs, *((icon, ALLY, label) for icon, label in lane.extras)][:3]
        indent = 14 if unit.sheet.part_of else 0
        if indent:
            canvas.icon("part", row.x + side + 20, row.centery, 12, DIM)
        room = NAMES_WIDTH - side - 22 - 16 * len(signs) - indent
        canvas.text(
            unit.name,
            row.x + side + 16 + indent,
            row.centery,
            15 if side > 17 else 13,
            color,
            "medium",
            room=room,
        )
        editable = hooks if hooks and unit.id in hooks.units else None
        if hooks:
            name = FRect(row.x, row.y, NAMES_WIDTH - 6, row.height)
            canvas.targets.append(
                Target(f"lane:{unit.id}", name, partial(hooks.select, unit.id), focusable=False)
            )
        for number, (icon, tint, label) in enumerate(signs):
            x = row.x + NAMES_WIDTH - 14 - number * 16
            canvas.icon(icon, x, row.centery, 14, tint)
            sign = FRect(x - 8, row.y, 16, row.height)
            canvas.targets.append(Target(f"extra:{unit.id}:{number}", sign, tip=label, focusable=False))
        if lane.note and not lane.chips and cells.keys().isdisjoint(lane.losses):
            canvas.fill(FRect(row.x + NAMES_WIDTH, row.y + 1, row.width - NAMES_WIDTH, row.height - 2), PANEL)
            canvas.text(lane.note, row.x + NAMES_WIDTH + 4, row.centery, 13, ALARM if unit.stunned else DIM)
            return
        for step, cell in cells.items():
            at = FRect(cell.x + 4, row.y + 1.5, cell.width - 7, int(row.height - 2.5))
            chip = lane.chips.get(step)
            if chip or step in lane.losses:
                doubtful = bool((editable or focus.ends) and focus.gap and step > focus.gap)
                guessed = lane.source in ("guessed", "contradicted") and bool(
                    chip and chip.kind not in DAMAGE
                )
                shown = chip or Chip("idle", "")
                if focus.ends and doubtful and not editable:
                    shown = shown._replace(kind="idle")
                canvas.stamp(paint_chip, at, shown, lane.losses.get(step), doubtful or guessed, guessed)
            else:
                canvas.fill(FRect(at.centerx - 1, at.centery - 1, 3, 3), EDGE)
            corner = at.centerx + 150, row.y - 4
            press = partial(editable.edit, unit.id, step - 1, corner) if editable else None
            if chip or press:
                reachable = step <= len(lane.chips) + 1 if press else bool(chip and chip.kind != "hidden")
                tip = chip.tip if chip else ""
                target = Target(
                    f"step:{unit.id}:{step}", at, press, tip=tip, focusable=reachable, line=unit.id
                )
                canvas.targets.append(target)
