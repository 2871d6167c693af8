"""The `hard` level: what the search needs to know of High Roll."""

from collections.abc import Hashable, Mapping, Sequence
from typing import ClassVar

from game.ai.highroll.choice import choose, scored
from game.ai.highroll.worth import overdrive_damage, turn_damage
from game.ai.search.bouts import DRIVE, STATUSES, BoutGuide
from game.ai.search.guide import Idea
from game.ai.search.race import Force, Race
from game.ai.stakes import Stakes
from game.battle import View
from systems.bouts.notation import write
from systems.highroll.calculations import HITS_UP_TO, HighRollState, HighRollUnit


class HighRollGuide(BoutGuide[HighRollState]):
    choose = staticmethod(choose)
    RULES = "highroll"
    STORES = (*STATUSES, "uses", *DRIVE)
    ATTACK: ClassVar[Mapping[str, float]] = {
        "pa": 0.015, "ma": 0.015, "accuracy": 1 / HITS_UP_TO, "critical": 0.1,
    }  # fmt: skip
    GUARD: ClassVar[Mapping[str, float]] = {"evasion": 1 / HITS_UP_TO, "taken": -0.01}
    HIT_DIE, SCATTER, TRUST = 20, 1.1, 1.0
    LOOKS = (0, 1, 2)

    def ideas(self, view: View, seed: int) -> list[Idea]:
        # Elements that a target takes alike would crowd out the real choices.
        distinct: dict[Hashable, Idea] = {}
        for worth, order in scored(view.observation, Stakes(view)):
            distinct.setdefault((worth, order.verb, order.targets), (worth, write(order)))
        return list(distinct.values())

    def blow(self, state: HighRollState, user: HighRollUnit, target: HighRollUnit) -> float:
        return turn_damage(user, [target], weakness=2.0)

    def overdrive(self, unit: HighRollUnit, foes: Sequence[HighRollUnit]) -> float:
        return overdrive_damage(unit, foes)

    def stores(self, state: HighRollState, force: Force, race: Race) -> Sequence[float]:
        unit = state.units[force.id]
        uses = sum([unit.uses_left(ability) or 0 for ability in unit.sheet.abilities if ability.uses])
        spare = uses * force.turns / (uses + force.turns) * race.blow
        return *self.statuses(state, force, race), spare, *self.drive(state, force)
