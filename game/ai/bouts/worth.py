"""What damage and effects are worth to the acting side, in points of HP."""

from collections.abc import Callable, Iterable, Sequence
from math import fsum
from random import Random
from typing import Generic, TypeVar

from components.bouts import BoutAbility
from components.effects import Effect, Passive
from systems.bouts.effects import ShiftTurn
from systems.bouts.forecast import Forecast, recipients
from systems.bouts.state import BoutState, BoutUnit
from systems.core.units import rival
from systems.effects.shared import Damage, GiveStatus, Heal, Kill, LiftStatuses
from systems.turn_order.markers import is_timed

T = TypeVar("T")
F = TypeVar("F", bound=BoutUnit)
# How many of a foe's turns its fall is thought to save.
_TURNS_SAVED = 2.5
# On a list, moving a marker gives nobody an extra turn.
_LISTED_SHARE = 0.15


def best(scored: Iterable[tuple[float, T]], rng: Random, blur: float = 0) -> T:
    """With `blur`, each score is first off by up to that share of itself."""
    return max(scored, key=lambda pair: pair[0] * (1 + blur * rng.uniform(-1, 1)) + rng.random() * 1e-6)[1]


class Appraiser(Generic[F]):
    def __init__(
        self,
        state: BoutState[F],
        turn_damage: Callable[[F], float],
        bonus_worth: Callable[[F, str, int], float],
    ) -> None:
        """`turn_damage` is that of a usual turn. `bonus_worth` is what a bonus adds to a turn."""
        self.state, self.side, self._bonus_worth = state, state.actor.side, bonus_worth
        self.turn_damage = {
            name: max(1.0, turn_damage(unit)) for name, unit in state.units.items() if unit.standing
        }
        self.pace = {wait.unit: 100 / wait.base_av for wait in state.markers.waits}
        self.threat = {name: value * self.pace.get(name, 1) for name, value in self.turn_damage.items()}

    def pressure(self, unit: F) -> float:
        """The damage in a round from all its foes."""
        return fsum(self.threat[foe.id] for foe in self.state.standing(rival(unit.side)))

    def turns_left(self, unit: F) -> float:
        """How many more it may expect, before it falls or the fight ends."""
        teams = (self.state.standing(unit.side), self.state.standing(rival(unit.side)))
        rounds = min(
            fsum(each.health.hp for each in team) / max(1, self.pressure(team[0])) for team in teams if team
        )
        return rounds * self.pace.get(unit.id, 1)

    def harm(self, unit: F, amount: int) -> float:
        """How bad it is for a unit's side that it loses this much HP. Negative heals."""
        health = unit.health
        lost = max(health.hp - health.maximum, min(health.hp, amount))
        # Each point is a share of its fall, which is what draws fire to the weak and the dangerous.
        return lost * 0.6 + lost / max(health.hp, health.hp - lost) * self.threat[unit.id] * _TURNS_SAVED * (
            1 if lost == health.hp else 0.6
        )

    def signed(self, unit: F, gain: float) -> float:
        return gain if unit.side == self.side else -gain

    def blow(self, target: F, seen: Forecast) -> float:
        return -self.signed(
            target, fsum(chance * self.harm(target, n) for n, chance in seen.totals().items())
        )

    def _worth_per_turn(self, unit: F, passive: Passive) -> float:
        turn_damage = self.turn_damage[unit.id]
        gain = -turn_damage if passive.holds else 0.0
        for name, value in passive.bonuses:
            if name != "speed":
                gain += self._bonus_worth(unit, name, value)
            elif is_timed(self.state.markers):
                gain += turn_damage * value / 100
        for effect in passive.effects:
            if not isinstance(effect, GiveStatus):
                hostile = (passive.when in ("hit", "hurt") and effect.on == "target") or effect.on == "foes"
                gain += self._gain(effect, unit) * effect.chance / 100 * (-1 if hostile else 1)
        return gain

    def _gain(self, effect: Effect, unit: F) -> float:
        """For the unit that receives it."""
        match effect:
            case Damage() | Heal():
                return -self.harm(unit, -round(effect.worth()))
            case Kill():
                return -self.harm(unit, unit.health.hp)
            case ShiftTurn():
                share = self._shift(unit, effect.average / 100, effect.direction < 0)
                return self.turn_damage[unit.id] * share * -effect.direction
            case GiveStatus():
                had = max(
                    (a.turns for a in unit.passives.statuses if a.status.id == effect.status), default=0
                )
                turns = max(0.0, min(effect.duration, self.turns_left(unit)) - had)
                return self._worth_per_turn(unit, self.state.status(effect.status).passive) * turns
            case LiftStatuses():
                return -fsum(
                    self._worth_per_turn(unit, a.status.passive) * a.turns for a in effect.lifted(unit)
                )
        return effect.worth()

    def _shift(self, unit: F, share: float, sooner: bool) -> float:
        markers = self.state.markers
        wait = next((wait for wait in markers.waits if wait.unit == unit.id), None)
        if wait is None:
            return share * _LISTED_SHARE
        if not sooner:
            return min(share, 1 - wait.delayed / wait.base_av)
        return min(share, 1 if unit.id == markers.acting else (wait.due - markers.now) / wait.base_av)

    def effects(self, ability: BoutAbility, hits: Sequence[tuple[F, Forecast]]) -> float:
        """`hits` has the forecast for each of its targets."""
        worth = 0.0
        for effect in ability.effects:
            if effect.on == "target" and not effect.units:
                reached = [
                    (unit, seen.chance / 100 * (1 - seen.fells(unit.health.hp))) for unit, seen in hits
                ]
            else:
                reached = [(unit, 1.0) for unit in recipients(self.state, effect, ())]
            worth += (
                fsum(self.signed(u, self._gain(effect, u)) * odds for u, odds in reached)
                * effect.chance
                / 100
            )
        return worth
