"""What the guides of High Roll, Finisher and Tempo share."""

from collections.abc import Hashable, Mapping, Sequence
from math import fsum
from typing import Any, ClassVar, TypeVar

from msgspec.structs import replace

from components.effects import Effect, Passive, Passives
from game.ai.amounts import clamp, mean, some
from game.ai.passives import firings
from game.ai.search.guide import Guide
from game.ai.search.race import Force, Race, for_all
from systems.bouts.effects import ShiftTurn
from systems.bouts.events import Aimed
from systems.bouts.state import BoutState, BoutUnit
from systems.core.events import Rolled
from systems.core.units import NamedUnit
from systems.effects.passives import active
from systems.effects.shared import GiveStatus
from systems.mechanics.drive import PER_TURN

R = TypeVar("R", bound=BoutState[Any])
U = TypeVar("U", bound=NamedUnit)
STATUSES = ("attack status", "guard status", "lingering")
DRIVE = ("drive", "overdrive")
# A status whose condition does not hold now counts for this much.
_DORMANT = 0.3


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
        self._overdrives: dict[str, float] = {}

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
            user = bare(unit)
            self._blows[key] = for_all(
                foes, {foe.id: self.blow(state, user, bare(foe)) for foe in some(foes)}
            )
        return self._blows[key]

    def statuses(self, state: R, force: Force, race: Race) -> tuple[float, float, float]:
        """The stores named in STATUSES."""
        attack = guard = lingering = 0.0
        unit = state.units[force.id]
        for applied in unit.passives.statuses:
            passive = applied.status.passive
            # The actor's count has already lost the turn that it is about to take.
            turns = min(force.turns, applied.turns + (force.id == state.markers.acting))
            if passive not in active(unit):
                turns *= _DORMANT
            harder, safer = self._shares(state, passive)
            attack += harder * force.blow * turns
            guard += safer * min(force.hp, race.blow * turns)
            if passive.effects:
                allies = len([each for each in race.forces if each.side == force.side])
                for effect, times in firings(passive, force.side, allies, len(race.forces) - allies):
                    gain = self._gain(state, effect, unit, force) * times * turns
                    lingering += max(-force.hp, gain) if times > 0 else gain
        return attack, guard, lingering

    def _shares(self, state: R, passive: Passive) -> tuple[float, float]:
        """What it adds to its holder's blows, and takes off those at it."""
        harder, safer = -float(passive.holds), 0.0
        for name, value in passive.bonuses:
            timed = name == "speed" and state.markers.waits
            harder += value * (0.01 if timed else self.ATTACK.get(name, 0))
            safer += value * self.GUARD.get(name, 0)
        return max(-1.0, harder), min(1.0, safer)

    def _gain(self, state: R, effect: Effect, unit: BoutUnit, force: Force) -> float:
        """For whoever receives an effect of a status, who is taken to be like its holder."""
        match effect:
            case GiveStatus():
                return fsum(self._shares(state, state.status(effect.status).passive)) * force.blow
            case ShiftTurn():
                return -effect.direction * effect.average / 100 * force.blow if state.markers.waits else 0.0
        return effect.worth_to(unit, mean(effect.amount))

    def overdrive(self, unit: Any, foes: Sequence[Any]) -> float:
        """The damage of its best Overdrive."""
        raise NotImplementedError

    def drive(self, state: R, force: Force) -> tuple[float, float]:
        """The stores named in DRIVE: what is in a borrowed gauge, and whether it will be full in time."""
        unit = state.units[force.id]
        if (gauge := unit.drive) is None:
            return 0.0, 0.0
        if unit.id not in self._overdrives:
            foes = [bare(foe) for foe in state.units.values() if foe.side != unit.side]
            self._overdrives[unit.id] = self.overdrive(bare(unit), foes)
        damage, to_fill = self._overdrives[unit.id], (gauge.maximum - gauge.value) / PER_TURN
        in_time = force.acts if not to_fill else clamp((force.turns - to_fill) / 2)
        return damage * gauge.value / gauge.maximum * min(1.0, force.turns / 2), damage * in_time
