"""A Tempo turn's choices: a move, and for one that does damage, a style."""

from collections.abc import Iterator, Mapping

from components.bouts import Order
from game.ui.bouts.chooser import BoutChooser, Entry, Way, listed
from game.ui.bouts.words import deed_icon, effects_text
from game.ui.kit.palette import ALLY, ELEMENT, ENEMY, SP, TEXT
from game.ui.kit.scene import sentence
from game.ui.stage.words import DAMAGE_ICONS
from systems.bouts.forecast import Forecast
from systems.tempo.orders import blows
from systems.tempo.sums import CRITICAL_DIE, STYLES, Arena, Creature
from systems.turn_order.markers import is_timed

_CHIPS = {"agile": ("Agile", "agile", ALLY), "": ("Plain", "", TEXT), "strong": ("Strong", "strong", ENEMY)}


class TempoChooser(BoutChooser[Arena]):
    def entries(self) -> Iterator[Entry]:
        for move in self.ring.actor.sheet.moves:
            if not move.power:
                yield listed(
                    self.ring, move, deed_icon(self.ring, move), SP, (Way(move, Order("use", move.id)),)
                )
                continue
            ways = tuple(
                Way(move, Order("use", move.id, manner=style), *chip, self._style_text(style))
                for style, chip in _CHIPS.items()
            )
            kind = move.type or "physical"
            entry = listed(self.ring, move, DAMAGE_ICONS[kind], ELEMENT[kind], ways)
            yield entry._replace(usual=1, remark=f"Power {move.power}")

    def _style_text(self, style: str) -> str:
        if not (change := STYLES[style]):
            return ""
        power, way = ("less", "sooner") if change < 0 else ("more", "later")
        wait = f"comes {abs(change)}% {way}" if is_timed(self.ring.markers) else f"comes {way} in the order"
        return f"{style.title()}: {abs(change)}% {power} power, and the next turn {wait}."

    @property
    def style(self) -> int:
        return STYLES[self.way.order.manner]

    def foresee(self, order: Order) -> Mapping[str, Forecast]:
        return {blow.target.id: blow.forecast() for blow in blows(self.ring, order)}

    def footnote(self, target: Creature, seen: Forecast) -> str:
        effects = sentence(effects_text(self.ring, self.way.deed.effects))
        return effects or f"1 hit in {CRITICAL_DIE} is critical, for up to {max(seen.spread)}"
