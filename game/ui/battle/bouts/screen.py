"""What any bout adds to the stage: its menu and forecast, a caption, and a card about the target."""

from collections.abc import Hashable, Mapping
from math import ceil
from typing import Any, TypeVar

from pygame import FRect

from game.ui.battle.bouts.chooser import BoutChooser
from game.ui.battle.bouts.forecast import paint_forecast
from game.ui.battle.bouts.menu import paint_menu
from game.ui.battle.bouts.stage import BoutStage
from game.ui.battle.bouts.words import Fact
from game.ui.battle.mechanics.table import meters_of
from game.ui.battle.stage.actors import Emphasis
from game.ui.battle.stage.panels import PARTY_LINES, paint_meter, paint_meter_cell, paint_meter_strip
from game.ui.battle.stage.screen import Preview, Screen
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import ALARM, ALLY, DIM, EDGE, ENEMY, GOLD, HP, INK, TEXT, side_color
from game.ui.kit.units import paint_face, paint_name
from systems.bouts.forecast import Forecast
from systems.bouts.state import BoutUnit
from systems.core.text import capitalized

S = TypeVar("S", bound=BoutStage[Any])
C = TypeVar("C", bound=BoutChooser[Any])
# What is left of a line beside a meter is narrower than this.
NARROW_CELL = 150
CAPTION_WIDTH, MOST_FACTS, METER_WIDTH = 700, 6, 82


class BoutScreen(Screen[S, C]):
    # The highlighted order's forecast for each target.
    forecasts: Mapping[str, Forecast] = {}
    # How many of a unit's meters get a name and numbers in its line. The rest are a strip under it.
    meter_cells = 1

    @property
    def banner(self) -> tuple[float, float]:
        return self.layout.signature.centerx, self.layout.signature.bottom + 24

    def paint_bars(self, canvas: Canvas, cell: FRect, unit: Any) -> None:
        """What a line of the party shows to the right of its HP."""
        raise NotImplementedError

    def bars_key(self, unit: Any) -> Hashable:
        """Changes whenever what `paint_bars` shows does."""
        return None

    def make_preview(self, chooser: C) -> Preview:
        self.forecasts = seen = chooser.forecasts()
        halos = {
            **dict.fromkeys(seen, TEXT),
            **dict.fromkeys(chooser.chosen, ALLY),
            chooser.decision.unit: GOLD,
        }
        losses = {name: max(0, each.low[0]) * each.strikes for name, each in seen.items()}
        pointed = chooser.cursor.id if chooser.cursor else next(iter(seen), "")
        arcs = {
            name: (f"{each.chance}%" if name == pointed and bool(each.accuracy) else "")
            for name, each in seen.items()
            if name != chooser.state.actor.id
        }
        return Preview(Emphasis(halos, losses, {}, arcs), *chooser.planned())

    @property
    def target(self) -> BoutUnit | None:
        """Whom the order in hand, or under way, is aimed at."""
        chooser, stage = self.view.chooser, self.view.stage
        if chooser:
            name = chooser.cursor.id if chooser.cursor else next(iter(self.forecasts), "")
        else:
            name = stage.action.targets[0] if stage.action else ""
        return stage.units.get(name)

    @property
    def team(self) -> list[BoutUnit]:
        """The foes follow, where there is room for everyone."""
        stage = self.view.stage
        foes = [unit for unit in stage.placed if unit.side != stage.home]
        return super().team + (foes if len(stage.placed) <= PARTY_LINES else [])

    def line_key(self, unit: BoutUnit) -> Hashable:
        meters = meters_of(unit, self.view.turn)
        return unit.id, unit.health.hp, unit.presence.state, meters, self.bars_key(unit)

    def paint_line(self, canvas: Canvas, row: FRect, unit: BoutUnit) -> None:
        is_waiting = unit.presence.state == "waiting"
        below = f"Joins in round {unit.info.arrives}" if is_waiting else self.subtitle(unit)
        canvas.text(below, row.x + 44, row.y + 29, 13, DIM, room=86)
        label, color = (
            ("KO", ALARM) if unit.presence.state == "dead" else ("HP", HP if unit.side == "player" else ENEMY)
        )
        paint_meter(
            canvas, FRect(row.x + 134, row.y, 106, 0), label, unit.health.hp, unit.health.maximum, color
        )
        cell = FRect(row.x + 250, row.y, row.width - 256, row.height)
        meters = meters_of(unit, self.view.turn)
        for meter in meters[: self.meter_cells]:
            paint_meter_cell(canvas, FRect(cell.right - METER_WIDTH, row.y, METER_WIDTH, 0), meter)
            cell.width -= METER_WIDTH + 10
        paint_meter_strip(canvas, FRect(row.x + 134, row.y + 34, 106, 5), meters[self.meter_cells :])
        self.paint_bars(canvas, cell, unit)

    def subtitle(self, unit: Any) -> str:
        return f"Level {unit.identity.level}"

    def paint_menu(self, canvas: Canvas, chooser: C) -> None:
        paint_menu(canvas, self.layout.menu, chooser, self.menu_scroll)

    def paint_forecast(self, canvas: Canvas, chooser: C) -> None:
        paint_forecast(canvas, self.layout.forecast, chooser, self.forecasts, self.scene.battle)

    def corner_unit(self) -> BoutUnit | None:
        """Whom the corner is about."""
        return self.target

    def top_key(self) -> Hashable:
        unit = self.corner_unit()
        return unit and (unit.id, tuple(self.view.stage.facts(unit)), self.view.stage.stats(unit))

    def paint_top(self, canvas: Canvas) -> None:
        if unit := self.corner_unit():
            _paint_card(
                canvas, self.layout.corner, unit, self.view.stage.stats(unit), self.view.stage.facts(unit)
            )

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        if chooser := self.view.chooser:
            text, color = chooser.way.text or chooser.way.ability.text, TEXT
            if chooser.entry.refusal:
                text, color = f"{capitalized(chooser.entry.refusal)}.", ALARM
            elif chooser.aiming:
                text, color = f"{chooser.way.ability.name}: {chooser.request}", GOLD
            # In steps, so that captions share a few boxes.
            width = min(CAPTION_WIDTH, 32 * ceil((canvas.measure(text, 15) + 28) / 32))
            height = 24 if canvas.fitting((text,), width - 20, 15) else 32
            if text:
                rect = FRect(canvas.rect.centerx - width / 2, min(92, 119 - height), width, height)
                canvas.stamp(_paint_caption, rect, text, color)


def _paint_caption(canvas: Canvas, rect: FRect, text: str, color: str) -> None:
    canvas.box(rect, INK, EDGE, 12, opacity=0.92)
    room, size = rect.width - 20, 15 if rect.height < 28 else 13
    first, *rest = (text,) if size == 15 else canvas.wrap(text, room, size)
    lines = [first, " ".join(rest)] if rest else [first]
    for number, line in enumerate(lines):
        y = rect.centery + 14 * (number - (len(lines) - 1) / 2)
        canvas.text(line, rect.centerx, y, size, color, align=0.5, room=room + 4)


def _paint_card(canvas: Canvas, rect: FRect, unit: BoutUnit, stats: str, facts: list[Fact]) -> None:
    canvas.panel(rect)
    color = side_color(unit.side)
    paint_face(canvas, unit.identity, FRect(rect.x + 10, rect.y + 8, 32, 32), color)
    paint_name(canvas, unit.name, rect.x + 50, rect.y + 15, 15, color, rect.width - 58)
    canvas.text(stats, rect.x + 50, rect.y + 33, 13, DIM, room=rect.width - 58)
    width = (rect.width - 16) / (2 if len(facts) > MOST_FACTS / 2 else 1)
    for number, fact in enumerate(facts[:MOST_FACTS]):
        x, y = rect.x + 10 + number // 3 * width, rect.y + 53 + number % 3 * 16.5
        canvas.icon(fact.icon, x + 7, y, 13, fact.color)
        canvas.text(fact.text, x + 18, y, 13, fact.color, "medium", room=width - 22)
