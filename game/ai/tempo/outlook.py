"""What each creature's HP and each of its turns are worth, in one currency, at one decision."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from math import fsum
from typing import cast

from components.effects import ONE, Ratio
from components.tempo import Move
from game.ai.amounts import clamp, some
from game.ai.bouts.worth import overdrive_worth
from game.ai.stakes import Stakes
from systems.bouts.effects import ShiftTurn
from systems.core.units import rival
from systems.effects.passives import active, bonus_terms
from systems.tempo.calculations import FULL, Blow, TempoState, TempoUnit, base_damage, stat_of
from systems.turn_order.clock import ROUND, pace

# The mean of the spread roll, with criticals.
_USUAL_ROLL = 0.92
# How many rounds of a creature's damage its fall is thought to save, and the share earned by wounding it.
_ROUNDS_SAVED, _BY_WOUNDS = 3.5, 0.6
# What a point of HP is worth on anyone at all.
_PLAIN_HP = 0.5
_SURE = 0.9999
# From this round on, healing and guarding lose their worth, so that two healers come to an end.
PATIENCE = 12


def wait_after(move: Move) -> float:
    """The user's next wait, as a share of its Base AV."""
    wait = FULL
    for effect in move.effects:
        if effect.on == "self" and isinstance(effect, ShiftTurn):
            wait += effect.amount.flat * effect.direction
    return max(0.3, wait / FULL)


def overdrive_damage(unit: TempoUnit, foes: Sequence[TempoUnit]) -> float:
    """Of its best Overdrive."""
    best = 0.0
    for ability in unit.overdrives.abilities if unit.overdrives and foes else ():
        move = cast(Move, ability)
        strike = Blow(unit, move, "", foes[0]).damage(False, FULL)[0] * _USUAL_ROLL if move.power else 0
        best = max(best, overdrive_worth(move, strike, len(foes)))
    return best


class CreatureValues:
    """A creature that is in the fight, with its numbers worked out once."""

    def __init__(self, unit: TempoUnit, state: TempoState) -> None:
        self.unit, self.id, self.side, self.hp = unit, unit.id, unit.side, unit.health.hp
        self.attack, self.defense = stat_of(unit, "attack"), stat_of(unit, "defense")
        self.aim = sum(int(term.value) for term in bonus_terms(active(unit), "accuracy"))
        self.takes: dict[str | None, Ratio] = dict(unit.sheet.takes)
        self.wait = next((wait for wait in state.markers.waits if wait.unit == self.id), None)
        # Turns a round.
        self.pace = ROUND / self.wait.base_av if self.wait else 1.0
        # Its damage in a round; the worth of a point of its HP, of its fall, and of one of its turns.
        self.threat = self.hp_worth = self.bounty = self.turn_worth = 0.0
        self.rounds_left = 0.0

    def chance(self, move: Move) -> float:
        if move.aim not in ("foe", "foes"):
            return 1.0
        return max(0, min(FULL, move.accuracy + self.aim)) / FULL

    def best_blows(self, foes: "Sequence[CreatureValues]", number: int) -> list[float]:
        """The most that it does to each of these for one Base AV of its time. It has `number` foes in all."""
        best, level, types = [0.0] * len(foes), self.unit.identity.level, self.unit.sheet.types
        for move in self.unit.sheet.moves:
            if not move.power or not self.unit.can_use(move):
                continue
            factor = _USUAL_ROLL * self.chance(move) * (1.5 if move.type in types else 1)
            factor *= (number if move.aim == "foes" else 1) / (wait_after(move) if self.wait else 1)
            for index, foe in enumerate(foes):
                times, over = foe.takes.get(move.type, ONE)
                blow = base_damage(level, move.power, "", self.attack, foe.defense) * factor * times / over
                if blow > best[index]:
                    best[index] = blow
        return best


class TempoOutlook:
    def __init__(self, state: TempoState, stakes: Stakes) -> None:
        self.state, self.stakes = state, stakes
        self.units = {
            name: CreatureValues(unit, state) for name, unit in state.units.items() if unit.standing
        }
        self.me = self.units[state.actor.id]
        self.teams = {
            side: [each for each in self.units.values() if each.side == side]
            for side in (self.me.side, rival(self.me.side))
        }
        self.caution = stakes.caution(self.me.side, clamp(2 - state.markers.round / PATIENCE))
        marks = {side: some(self.teams[rival(side)]) for side in self.teams}
        blows = {e.id: e.best_blows(marks[e.side], len(self.foes_of(e))) for e in self.units.values()}
        for each in self.units.values():
            own = blows[each.id] or [0.0]
            each.threat = max(1.0, (max(own) + fsum(own) / len(own)) / 2) * each.pace
            # Each point is a share of its fall, which draws fire to the weak and the dangerous.
            saved = each.threat * _ROUNDS_SAVED
            if gauge := each.unit.drive:
                foes = [foe.unit for foe in self.foes_of(each)]
                saved += overdrive_damage(each.unit, foes) * gauge.value / gauge.maximum
            plain = _PLAIN_HP * stakes.weight(each.side)
            each.hp_worth = plain + saved * _BY_WOUNDS / (each.hp + each.unit.health.maximum / 4)
            each.bounty = saved * (1 - _BY_WOUNDS)
        # An objective may keep the fight going with a side empty.
        pressure = {side: fsum(each.threat for each in self.teams[rival(side)]) or 1 for side in self.teams}
        rounds = min(fsum(each.hp for each in team) / pressure[side] for side, team in self.teams.items())
        for each in self.units.values():
            pairs = zip(blows[each.id], marks[each.side], strict=True)
            each.turn_worth = max((min(blow, foe.hp) * foe.hp_worth for blow, foe in pairs), default=0)
            each.rounds_left = min(1.3 * rounds, 0.3 + 3 * each.hp / pressure[each.side])
        # The worth of a round's harm to one creature of each side.
        self.peril = {
            side: fsum(foe.turn_worth * foe.pace for foe in self.teams[rival(side)]) / (len(team) or 1)
            for side, team in self.teams.items()
        }

    @cached_property
    def pace(self) -> Fraction:
        return pace([unit.identity.level for unit in self.state.units.values()])

    def harm(self, each: CreatureValues, taken: float, fells: float) -> float:
        """To its side: a hit that takes so much on average, and has this chance of taking all."""
        wound = min(each.hp - 1, (taken - fells * each.hp) / (1 - fells)) if fells < _SURE else 0
        at_stake = (1 - fells) * self.stakes.harm(each.unit, wound)
        if fells:
            at_stake += fells * self.stakes.fall(each.unit)
        return taken * each.hp_worth + fells * each.bounty + at_stake

    def foes_of(self, each: CreatureValues) -> list[CreatureValues]:
        return self.teams[rival(each.side)]
