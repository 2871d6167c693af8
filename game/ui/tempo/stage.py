"""Tempo's creatures in words."""

from collections.abc import Iterator

from components.bouts import Deed
from game.ui.bouts.stage import BoutStage
from game.ui.bouts.words import Fact
from game.ui.kit.palette import ELEMENT
from game.ui.stage.words import DAMAGE_ICONS
from systems.core.arithmetic import number_text, plain
from systems.tempo.sums import Arena, Creature, stat_of


class TempoStage(BoutStage[Arena]):
    def stats(self, unit: Creature) -> str:
        wait = next((wait for wait in self.markers.waits if wait.unit == unit.id), None)
        pace = f"Speed {wait.speed} · Base AV {wait.base_av}" if wait else f"Speed {unit.initiative.speed}"
        return f"Attack {stat_of(unit, 'attack')} · Defense {stat_of(unit, 'defense')} · {pace}"

    def facts(self, unit: Creature) -> list[Fact]:
        own = (Fact(DAMAGE_ICONS[kind], f"{kind.title()} type", ELEMENT[kind]) for kind in unit.sheet.types)
        takes = (
            Fact(DAMAGE_ICONS[kind], f"takes ×{number_text(plain(factor))} from {kind}", ELEMENT[kind])
            for kind, factor in unit.sheet.takes
        )
        return [*own, *takes]

    def deeds(self, unit: Creature) -> Iterator[tuple[Deed, str]]:
        for move in unit.sheet.moves:
            rolls = move.aim in ("foe", "foes")
            facts = move.type, f"power {move.power}" * bool(move.power), f"accuracy {move.accuracy}" * rolls
            yield move, ", ".join(filter(None, facts))
