"""The columns of cards on either side of the board: whose show, and what each says in this mode."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from pygame import FRect

from components.grid import Plan
from components.units import Side
from game.ui.battle.shared.view import BattleHost
from game.ui.battle.zobo.board.actors import Emphasis
from game.ui.battle.zobo.board.mode import Mode
from game.ui.battle.zobo.layout import Layout
from game.ui.battle.zobo.panels.cards import Card, paint_hero
from game.ui.battle.zobo.panels.gauges import row_height
from game.ui.battle.zobo.panels.monster_card import paint_monster
from game.ui.battle.zobo.sides import SIDES, in_order
from game.ui.battle.zobo.tags import tags_in
from game.ui.kit.canvas import Baked, Canvas
from game.ui.kit.widgets import Scroll
from systems.zobo.board import GridUnit
from systems.zobo.readiness import is_due

FULL, GAP = 110, 8
# A party that spawns has no end, so past this size its fallen leave the list too.
LARGE_PARTY = 12


def listed(mode: Mode, side: Side) -> list[GridUnit]:
    """Things are listed after the monsters. The fallen of both leave once their turn has been played."""
    stage, is_party = mode.stage, side == "player"
    units = [unit for unit in stage.observation.units.values() if (unit.side == "player") == is_party]
    gone = ("waiting",) if is_party and len(units) <= LARGE_PARTY else ("waiting", "dead", "escaped")
    return in_order(
        unit
        for unit in units
        if unit.state not in gone or is_due(unit, stage.observation.turn) or unit.id in stage.changed
    )


def keyed(mode: Mode) -> dict[str, GridUnit]:
    """The units that the number keys pick."""
    units = (
        unit for unit in listed(mode, mode.picking) if unit.side == mode.picking and not unit.identity.npc
    )
    return dict(zip("123456789", units, strict=False))


def _plan_on_card(mode: Mode, unit: GridUnit) -> Plan | None:
    """Told queues are on the timeline, so the heroes still see a monster's resistances on its card."""
    if unit.side == "enemy" and mode.side == "player" and mode.stage.observation.rules.tells == "all":
        return None
    return unit.plan if unit.identity.npc else mode.plan_of(unit)


class Column:
    """One side's cards: as tall as there is room for, then two abreast for monsters, then scrolled."""

    def __init__(self, side: str) -> None:
        self._side = side
        self.scroll = Scroll()
        self._abreast = 1
        self.units: list[GridUnit] = []
        # What its gauges add to the tallest card.
        self._gauges = 0
        self._pictures: dict[str, Baked] = {}

    def reveal(self, number: int) -> None:
        self.scroll.reveal(number // self._abreast)

    def fill(self, units: list[GridUnit], turn: int) -> None:
        self.units, self._gauges = units, max((row_height(unit, turn) for unit in units), default=0)

    def fit(self, area: FRect) -> Sequence[GridUnit]:
        """Those that show."""
        units, gauges = self.units, self._gauges
        fit = int((area.height + GAP / 2) // ((70 if self._side == "player" else 52) + gauges + GAP / 2))
        self._abreast = abreast = 2 if self._side == "enemy" and len(units) > fit else 1
        lines = self.scroll.fit(fit, -(-len(units) // abreast))
        return units[lines.start * abreast : lines.stop * abreast]

    def paint(self, canvas: Canvas, area: FRect, cards: Sequence[Card]) -> None:
        """`cards` are of the units that `fit` gave."""
        abreast, scroll = self._abreast, self.scroll
        lines = min(scroll.shown, scroll.total)
        gap = GAP if lines * (FULL + GAP) - GAP <= area.height else GAP / 2
        height = int(min(FULL, (area.height + gap) / max(1, lines) - gap))
        width = (area.width - (8 if scroll.total > scroll.shown else 0) + gap) / abreast - gap
        for place, card in enumerate(cards):
            row, column = divmod(place, abreast)
            rect = FRect(area.x + column * (width + gap), area.y + row * (height + gap), width, height)
            paint = partial(paint_hero if self._side == "player" else paint_monster, rect=rect, card=card)
            canvas.baked(self._pictures, str(place), rect, (card.fingerprint, rect.topleft), paint)
        self.scroll.draw(canvas, self._side, FRect(area.right - 5, area.y, 5, area.height))


class Roster:
    def __init__(
        self, scene: BattleHost, choose: Callable[[GridUnit], object], inspect: Callable[[GridUnit], object]
    ) -> None:
        """A card of the other side is inspected, and any other is chosen."""
        self._scene, self._choose, self._inspect = scene, choose, inspect
        self._columns = {side: Column(side) for side in SIDES}
        # The picture that the columns were filled from, and each unit's number key and tag in it.
        self._filled: object = None
        self._keys: Mapping[str, str] = {}
        self._tags: Mapping[str, str] = {}

    def scroll(self, side: Side, down: int) -> None:
        self._columns[side].scroll.by(down)

    def reveal(self, mode: Mode) -> None:
        units = [unit.id for unit in listed(mode, mode.picking)]
        if mode.selected in units:
            self._columns[mode.picking].reveal(units.index(mode.selected))

    def _refill(self, mode: Mode) -> None:
        stage = mode.stage
        if self._filled != (now := (stage, stage.version, mode.picking)):
            self._filled, self._tags = now, tags_in(stage.observation)
            self._keys = {unit.id: key for key, unit in keyed(mode).items()}
            for side, column in self._columns.items():
                column.fill(listed(mode, side), stage.observation.turn)

    def paint(self, canvas: Canvas, layout: Layout, mode: Mode, emphasis: Emphasis) -> None:
        self._refill(mode)
        for side, column in self._columns.items():
            area = layout.party if side == "player" else layout.enemies
            cards = [
                Card(
                    unit,
                    mode.stage.observation.turn,
                    self._choose if unit.side in (mode.side, mode.picking) else self._inspect,
                    unit.id == mode.selected,
                    _plan_on_card(mode, unit),
                    emphasis.losses.get(unit.id, (0, 0)),
                    emphasis.endings.get(unit.id, ("", "")),
                    self._keys.get(unit.id, ""),
                    self._tags.get(unit.id, ""),
                    mode.stage.observation.units,
                    emphasis.stakes.get(unit.id),
                )
                for unit in column.fit(area)
            ]
            key = column.scroll.first, len(column.units), tuple(card.fingerprint for card in cards)
            canvas.baked(self._scene.regions, side, area, key, partial(column.paint, area=area, cards=cards))
