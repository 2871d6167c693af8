"""What damage and effects are worth to the acting side, in points of HP."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from math import fsum
from random import Random
from typing import Generic, TypeVar

from components.bouts import BoutAbility
from components.effects import Effect, Moment, Passive
from game.ai.amounts import mean
from game.ai.passives import firings
from game.ai.stakes import Stakes
from systems.bouts.effects import ShiftTurn
from systems.bouts.forecast import Forecast, recipients
from systems.bouts.state import BoutState, BoutUnit
from systems.core.units import rival
from systems.effects.passives import active, comes_due, waits_for
from systems.effects.resolver import group_among, is_for_group
from systems.effects.shared import Damage, GiveStatus, Heal, Kill, LiftStatuses
from systems.objectives.effects import FieldEffect
from systems.turn_order.markers import is_timed

T = TypeVar("T")
F = TypeVar("F", bound=BoutUnit)
# How many of a foe's turns its fall is thought to save.
_TURNS_SAVED = 2.5
# On a list, moving a marker gives nobody an extra turn.
_LISTED_SHARE = 0.15


def best(scored: Iterable[tuple[float, T]], rng: Random) -> T:
    return max(scored, key=lambda pair: pair[0] + rng.random() * 1e-6)[1]


def mean_damage(seen: Forecast) -> float:
    return fsum([amount * chance for amount, chance in seen.totals().items()])


def overdrive_worth(ability: BoutAbility, strike: float, foes: int) -> float:
    """From the damage of its strike on one foe. Each of its effects is taken to go where it is wanted."""
    effects = fsum(
        [
            abs(effect.worth()) * effect.chance / 100
            for effect in ability.effects
            if not isinstance(effect, GiveStatus)
        ]
    )
    return (abs(strike) + effects) * (foes if ability.aim == "foes" else 1)


def answers(state: BoutState[F], user: F, target: F) -> Iterator[tuple[Effect, F]]:
    """What a strike sets off in the passives of its user and its target, each with a recipient."""
    moments: tuple[tuple[Moment, F, F], ...] = ("hit", user, target), ("hurt", target, user)
    for moment, holder, other in moments:
        for passive in active(holder) if waits_for(holder, moment) else ():
            for effect in passive.effects if passive.when == moment and comes_due(holder, passive) else ():
                if is_for_group(effect):
                    yield from ((effect, unit) for unit in group_among(state.units.values(), effect, holder))
                else:
                    yield effect, holder if effect.on == "self" else other


def tempered(worth: float, answered: float, state: BoutState[F], user: F, target: F) -> float:
    """A strike's worth with that of its answers. Thorns that fell nobody are no reason to stand idle."""
    if answered >= 0 or worth <= 0:
        return worth + answered
    for effect, unit in answers(state, user, target):
        fells = isinstance(effect, Damage | Kill) and -effect.worth_to(unit, 0) >= unit.health.hp
        if fells and unit.side == user.side:
            return worth + answered
    return max(worth + answered, worth * worth / (worth - answered) / 4)


class Appraiser(Generic[F]):
    def __init__(
        self,
        state: BoutState[F],
        stakes: Stakes,
        turn_damage: Callable[[F], float],
        bonus_worth: Callable[[F, str, int], float],
    ) -> None:
        """`turn_damage` is that of a usual turn. `bonus_worth` is what a bonus adds to a turn."""
        self.state, self.side, self._bonus_worth = state, state.actor.side, bonus_worth
        self.stakes = stakes
        self.teams = {side: state.standing(side) for side in (self.side, rival(self.side))}
        self.turn_damage = {
            name: max(1.0, turn_damage(unit)) for name, unit in state.units.items() if unit.standing
        }
        self.pace = {wait.unit: 100 / wait.base_av for wait in state.markers.waits}
        self.threat = {name: value * self.pace.get(name, 1) for name, value in self.turn_damage.items()}
        self._pressure = {
            rival(side): fsum([self.threat[unit.id] for unit in team]) for side, team in self.teams.items()
        }

    def pressure(self, unit: F) -> float:
        """The damage in a round from all its foes."""
        return self._pressure[unit.side]

    @cached_property
    def _rounds_left(self) -> float:
        return min(
            sum([each.health.hp for each in team]) / max(1, self._pressure[side])
            for side, team in self.teams.items()
            if team
        )

    def turns_left(self, unit: F) -> float:
        """How many more it may expect, before it falls or the fight ends."""
        return self._rounds_left * self.pace.get(unit.id, 1)

    def banked(self, unit: F) -> float:
        """The damage that it has stored up in a borrowed bar, which is lost if it falls."""
        return 0.0

    def harm(self, unit: F, amount: int) -> float:
        """How bad it is for a unit's side that it loses this much HP. Negative heals."""
        health = unit.health
        lost = max(health.hp - health.maximum, min(health.hp, amount))
        # Each point is a share of its fall, which is what draws fire to the weak and the dangerous.
        saved = (self.threat[unit.id] * _TURNS_SAVED + self.banked(unit)) * (1 if lost == health.hp else 0.6)
        plain = lost * 0.6 * self.stakes.weight(unit.side) + lost / max(health.hp, health.hp - lost) * saved
        return plain + self.stakes.harm(unit, lost)

    def signed(self, unit: F, gain: float) -> float:
        return gain if unit.side == self.side else -gain

    def blow(self, target: F, seen: Forecast) -> float:
        return -self.signed(
            target, fsum(chance * self.harm(target, n) for n, chance in seen.totals().items())
        )

    def worth_per_turn(self, unit: F, passive: Passive, nested: bool = False) -> float:
        """To its holder. A status that gives or lifts statuses is followed one step, and then is `nested`."""
        turn_damage = self.turn_damage[unit.id]
        gain = -turn_damage / self.stakes.weight(unit.side) if passive.holds else 0.0
        for name, value in passive.bonuses:
            if name != "speed":
                gain += self._bonus_worth(unit, name, value)
            elif is_timed(self.state.markers):
                gain += turn_damage * value / 100
        allies, foes = self.teams[unit.side], self.teams[rival(unit.side)]
        for effect, times in firings(passive, unit.side, len(allies), len(foes)):
            if not (nested and isinstance(effect, GiveStatus | LiftStatuses)):
                gain += times * self._gain(effect, foes[0] if times < 0 and foes else unit, nested=True)
        return gain

    def _gain(self, effect: Effect, unit: F, nested: bool = False) -> float:
        """For the unit that receives it."""
        match effect:
            case Damage() | Heal():
                return -self.harm(unit, -round(effect.worth()))
            case Kill():
                return -self.harm(unit, unit.health.hp)
            case FieldEffect():
                return self.stakes.effect(effect, unit)
            case ShiftTurn():
                share = self._shift(unit, effect.average / 100, effect.direction < 0)
                return self.turn_damage[unit.id] * share * -effect.direction
            case GiveStatus():
                had = max(
                    (a.turns for a in unit.passives.statuses if a.status.id == effect.status), default=0
                )
                turns = max(0.0, min(effect.duration, max(1, self.turns_left(unit))) - had)
                return self.worth_per_turn(unit, self.state.status(effect.status).passive, nested) * turns
            case LiftStatuses():
                return -fsum(
                    self.worth_per_turn(unit, a.status.passive, nested) * a.turns for a in effect.lifted(unit)
                )
        return effect.worth_to(unit, mean(effect.amount))

    def answered(self, user: F, target: F) -> float:
        """To the acting side: what the passives of both do when a strike hurts, and fells nobody."""
        worth = 0.0
        for effect, unit in answers(self.state, user, target):
            worth += self.signed(unit, self._gain(effect, unit)) * effect.chance / 100
        return worth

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
