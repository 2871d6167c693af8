"""The `hard` level: what the search needs to know of Tempo."""

from collections.abc import Mapping, Sequence
from math import fsum
from typing import ClassVar

from components.effects import ONE
from game.ai.search.bouts import STATUSES, BoutGuide
from game.ai.search.guide import Idea
from game.ai.search.race import Force, Race
from game.ai.stakes import Stakes
from game.ai.tempo.choice import choose, scored
from game.ai.tempo.outlook import wait_after
from game.battle import View
from systems.bouts.notation import write
from systems.tempo.calculations import FULL, TempoState, TempoUnit, base_damage, shares, stat_of


class Tempo(BoutGuide[TempoState]):
    choose = staticmethod(choose)
    WEIGHTS: ClassVar[Mapping[str, float]] = {
        "hp": 1.43, "threat": 0.64, "focused": 0.12, "spread": 0.45, "head start": 2.65, "focused soon": 1.72,
        "spread soon": 0.08, "threat soon": 0.32, "attack status": 0.71, "guard status": 1.57,
        "lingering": 1.36, "uses": 1.86,
    }  # fmt: skip
    STORES = (*STATUSES, "uses")
    ATTACK: ClassVar[Mapping[str, float]] = {"attack": 0.01, "accuracy": 0.01}
    GUARD: ClassVar[Mapping[str, float]] = {"defense": 0.01}
    SCATTER, TRUST = 0.25, 0.5
    LOOKS = (5, 7)

    def ideas(self, view: View, seed: int) -> list[Idea]:
        return [(worth, write(order)) for worth, order in scored(view.observation, Stakes(view))]

    def blow(self, state: TempoState, user: TempoUnit, target: TempoUnit) -> float:
        best, takes = 0.0, dict(target.sheet.takes)
        stats = stat_of(user, "attack"), stat_of(target, "defense")
        foes = sum(unit.side == target.side for unit in state.units.values())
        for move in user.sheet.moves:
            if move.power and move.uses is None:
                base = base_damage(user.identity.level, move.power, "", *stats)
                hits = shares(base, move.type in user.sheet.types, takes.get(move.type or "", ONE))
                blow = fsum(amount * share for amount, share in hits.items()) * min(1, move.accuracy / FULL)
                blow *= (1 + foes) / 2 if move.aim == "foes" else 1
                best = max(best, blow / wait_after(move) if state.markers.waits else blow)
        return best

    def stores(self, state: TempoState, force: Force, race: Race) -> Sequence[float]:
        unit = state.units[force.id]
        uses = sum([unit.uses_left(move) or 0 for move in unit.sheet.moves if move.uses])
        return *self.statuses(state, force, race), min(uses, force.turns / 2) * race.blow / 2
