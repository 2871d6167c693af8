"""What the guides of High Roll, Finisher and Tempo share."""

from collections.abc import Hashable, Mapping
from typing import Any, ClassVar, TypeVar

from msgspec.structs import replace

from components.effects import Passives
from game.ai.search.guide import Guide
from game.ai.search.race import Force, Race
from systems.bouts.events import Aimed
from systems.bouts.state import BoutState, BoutUnit
from systems.core.events import Rolled
from systems.core.units import NamedUnit

R = TypeVar("R", bound=BoutState[Any])
U = TypeVar("U", bound=NamedUnit)
STATUSES = ("attack status", "guard status", "lingering")


def bare(unit: U) -> U:
    """Without its statuses, which wear off and so are counted apart from its blows."""
    return replace(unit, passives=Passives(unit.passives.own))


class BoutGuide(Guide[R]):
    # What a point of each bonus adds to its holder's blows, and takes off those at it, as a share.
    ATTACK: ClassVar[Mapping[str, float]]
    GUARD: ClassVar[Mapping[str, float]] = {}
    PASSING = (Rolled, Aimed)

    def __init__(self) -> None:
        super().__init__()
        self._blows: dict[Hashable, dict[str, float]] = {}

    def blow(self, state: R, user: Any, target: Any) -> float:
        """The mean damage of a usual turn. It may depend only on what never changes in a fight."""
        raise NotImplementedError

    def forces(self, state: R) -> list[Force]:
        return [
            Force(name, unit.identity.side, unit.health.hp, self._blows_of(state, unit))
            for name, unit in state.units.items()
            if unit.presence.state == "ok"
        ]

    def _blows_of(self, state: R, unit: BoutUnit) -> dict[str, float]:
        foes = [foe for foe in state.units.values() if foe.side != unit.side]
        # Trials may spawn units, and the same id on either side.
        key = unit.id, tuple([foe.id for foe in foes])
        if key not in self._blows:
            self._blows[key] = {foe.id: self.blow(state, bare(unit), bare(foe)) for foe in foes}
        return self._blows[key]

    def statuses(self, state: R, force: Force, race: Race) -> tuple[float, float, float]:
        """The stores named in STATUSES."""
        attack = guard = lingering = 0.0
        for applied in state.units[force.id].passives.statuses:
            passive = applied.status.passive
            # The actor's count has already lost the turn that it is about to take.
            turns = min(force.turns, applied.turns + (force.id == state.markers.acting))
            harder, safer = -float(passive.holds), 1 - passive.taken[0] / passive.taken[1]
            for name, value in passive.bonuses:
                timed = name == "speed" and state.markers.waits
                harder += value * (0.01 if timed else self.ATTACK.get(name, 0))
                safer += value * self.GUARD.get(name, 0)
            attack += harder * force.blow * turns
            guard += safer * min(force.hp, race.blow * turns)
            for effect in passive.effects:
                if effect.changes_hp:
                    amount = abs(effect.worth())
                    lingering += min(force.hp, amount * turns) * (-1 if applied.status.harmful else 1)
        return attack, guard, lingering
