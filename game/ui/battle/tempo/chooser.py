"""A Tempo turn's choices: a move, and for one that does damage, a style."""

from collections.abc import Iterator, Mapping
from typing import cast

from msgspec.structs import replace

from components.bouts import Order
from components.tempo import Move
from game.ui.battle.bouts.chooser import BoutChooser, Entry, Way, listed
from game.ui.battle.bouts.words import ability_icon, effects_text
from game.ui.battle.stage.words import DAMAGE_ICONS
from game.ui.kit.palette import ALLY, ELEMENT, ENEMY, MOMENTUM, SP, TEXT
from game.ui.kit.widgets import Command
from systems.bouts.forecast import Forecast
from systems.core.text import capitalized
from systems.tempo.calculations import CRITICAL_DIE, STYLES, TempoState, TempoUnit
from systems.tempo.combos import comboed, ready
from systems.tempo.orders import blows
from systems.turn_order.markers import is_timed

_CHIPS = {"agile": ("Agile", "agile", ALLY), "": ("Plain", "", TEXT), "strong": ("Strong", "strong", ENEMY)}


class TempoChooser(BoutChooser[TempoState]):
    # Which of `_kinds` is spent by a move that can. The last is none.
    _pick = 0

    @property
    def _moves(self) -> tuple[Move, ...]:
        return self.overdrives or self.state.actor.sheet.moves

    @property
    def _kinds(self) -> list[str]:
        return [*dict.fromkeys(kind for move in self._moves for kind in ready(self.state, move)), ""]

    @property
    def key(self) -> tuple[object, ...]:
        return *super().key, self._pick

    def entries(self) -> Iterator[Entry]:
        verb, wanted = "overdrive" if self.overdrives else "use", self._kinds[self._pick]
        for move in self._moves:
            kinds = ready(self.state, move) if wanted else []
            combo = wanted if wanted in kinds else next(iter(kinds), "")
            entry = self._entry(comboed(move, combo) if combo else move, Order(verb, move.id, combo=combo))
            yield entry._replace(icon="combo", color=MOMENTUM[combo]) if combo else entry

    def _entry(self, move: Move, order: Order) -> Entry:
        if not move.power:
            return listed(self.state, move, ability_icon(self.state, move), SP, (Way(move, order),))
        ways = tuple(
            Way(move, replace(order, manner=style), *chip, self._style_text(style))
            for style, chip in _CHIPS.items()
            if not (style and self.overdrives)
        )
        kind = move.type or "physical"
        entry = listed(self.state, move, DAMAGE_ICONS[kind], ELEMENT[kind], ways)
        return entry._replace(usual=len(ways) // 2, remark=f"Power {move.power}")

    def options(self) -> Iterator[Command]:
        if len(kinds := self._kinds) > 1:
            label = f"Combo: {(kinds[self._pick] or 'none').title()}"
            yield Command("option:combo", label, self._next_combo, ("c",), "combo")
        yield from super().options()

    def _next_combo(self) -> None:
        self._pick = (self._pick + 1) % len(self._kinds)
        self.tabs[self.tab] = list(self.entries())
        self.highlight()

    def _style_text(self, style: str) -> str:
        if not (change := STYLES[style]):
            return ""
        power, way = ("less", "sooner") if change < 0 else ("more", "later")
        wait = f"comes {abs(change)}% {way}" if is_timed(self.state.markers) else f"comes {way} in the order"
        return f"{style.title()}: {abs(change)}% {power} power, and the next turn {wait}."

    @property
    def style(self) -> int:
        return STYLES[self.way.order.manner]

    def forecast(self, order: Order) -> Mapping[str, Forecast]:
        return {blow.target.id: blow.forecast() for blow in blows(self.state, order)}

    def footnote(self, target: TempoUnit, seen: Forecast) -> str:
        move, kind = cast(Move, self.way.ability), self.way.order.combo
        boost = next((f"{kind.title()} combo: +{c.power}% power" for c in move.combos if c.kind == kind), "")
        leaves = f"a hit leaves {move.momentum.title()}" if move.momentum else ""
        effects = capitalized(
            " · ".join(filter(None, (boost, leaves, effects_text(self.state, move.effects))))
        )
        return effects or f"1 hit in {CRITICAL_DIE} is critical, for up to {max(seen.spread)}"
