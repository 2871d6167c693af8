"""The `hard` level: what the search needs to know of Tempo."""

from collections.abc import Mapping, Sequence
from math import fsum
from typing import ClassVar

from components.effects import ONE
from game.ai.search.bouts import DRIVE, STATUSES, BoutGuide
from game.ai.search.guide import Idea
from game.ai.search.race import Force, Race
from game.ai.stakes import Stakes
from game.ai.tempo.choice import choose, scored
from game.ai.tempo.outlook import overdrive_damage, wait_after
from game.battle import View
from systems.bouts.notation import write
from systems.mechanics.momentum import on_offer
from systems.tempo.calculations import FULL, TempoState, TempoUnit, base_damage, shares, stat_of
from systems.tempo.combos import is_still_to_act


def _combo(state: TempoState, unit: TempoUnit) -> float:
    """The share that borrowed momentum could add to its next blow. The allies who want a token share it."""
    pools, markers = state.momentum, state.markers
    if not (pools and pools.tokens):
        return 0.0
    waiting = [
        u for u in state.standing(unit.side) if u.id == markers.acting or is_still_to_act(markers, u.id)
    ]
    combos = [combo for move in unit.sheet.moves for combo in move.combos] if unit in waiting else []
    powers = [combo.power for combo in combos if on_offer(pools, unit.identity, combo.kind)]
    tokens = len([token for token in pools.tokens if token.side == unit.side])
    return max(powers) / FULL * min(1.0, tokens / len(waiting)) if powers else 0.0


class TempoGuide(BoutGuide[TempoState]):
    choose = staticmethod(choose)
    RULES = "tempo"
    STORES = (*STATUSES, "uses", *DRIVE, "momentum")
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

    def overdrive(self, unit: TempoUnit, foes: Sequence[TempoUnit]) -> float:
        return overdrive_damage(unit, foes)

    def stores(self, state: TempoState, force: Force, race: Race) -> Sequence[float]:
        unit = state.units[force.id]
        uses = sum([unit.uses_left(move) or 0 for move in unit.sheet.moves if move.uses])
        spare, combo = (
            min(uses, force.turns / 2) * race.blow / 2,
            _combo(state, unit) * force.blow * force.acts,
        )
        return *self.statuses(state, force, race), spare, *self.drive(state, force), combo
