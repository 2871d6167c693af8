"""A rough reading of a fight for one unit. Every worth in this package is in points of damage."""

from msgspec import Struct

from components.rows import Ability
from game.ai.amounts import clamp
from game.ai.rows.kits import Means, means_of, thorns_of
from game.ai.stakes import Stakes
from game.battle import View
from systems.core.arithmetic import total
from systems.core.units import rival
from systems.rows.damage import taken_terms
from systems.rows.state import DOWN, RowsState, RowsUnit

# By this round healing and defence count for nothing, so that two careful sides still finish.
PATIENCE = 24
HORIZON = 4
# What harm to the insane counts for: they are out of the fight already, unless they are cured.
_INSANE = 0.2
# The most that the goals multiply the worth of guarding a unit by.
_MOST_WEIGHT = 6.0
# An answer to a blow is ignored under this share of the attacker's HP, and of two of its blows.
_SLIGHT = 0.33
_EVEN = {"player": 1.0, "enemy": 1.0}


class Mark(Struct, gc=False):
    """What every appraisal of a blow at one unit has in common."""

    # 1 for a friend and -1 for a foe.
    sign: int
    # The worth to its foes of a point of its HP, which grows as it nears falling.
    per_point: float
    # What it adds to each type of damage that has been asked about.
    taken: dict[str, int]
    # What its passives do as it is hurt is enough to think twice about.
    is_thorny: bool


class RowsOutlook:
    def __init__(self, view: View, me: RowsUnit) -> None:
        state: RowsState = view.observation
        self.state, self.me = state, me
        self.friends: list[RowsUnit] = []
        self.foes: list[RowsUnit] = []
        self.means: dict[str, Means] = {}
        ours = theirs = 0.0
        hp = their_hp = 0
        for name, unit in state.units.items():
            self.means[name] = means = means_of(unit.kit, unit.reserves.mp)
            if unit.presence.state in DOWN:
                continue
            if unit.side == me.side:
                self.friends.append(unit)
                ours, hp = ours + means.threat, hp + unit.health.hp
            else:
                self.foes.append(unit)
                theirs, their_hp = theirs + means.threat, their_hp + unit.health.hp
        ours, theirs, other = ours or 1.0, theirs or 1.0, rival(me.side)
        self.caution = clamp(2 - 2 * state.markers.round / PATIENCE, 0, 1)
        # The damage that each side takes in a round, and in one blow.
        self._pressure = {me.side: theirs, other: ours}
        self._blow = {me.side: theirs / (len(self.foes) or 1), other: ours / (len(self.friends) or 1)}
        # Rounds left, as far as is worth planning for.
        self.horizon = clamp(min(their_hp / ours, 1.5 * hp / theirs), 0.5, HORIZON)
        self.stakes, self.side_weights = Stakes(view), _EVEN
        # Its side wins by waiting.
        self.outlasts = False
        if state.objectives:
            self.side_weights = {side: self.stakes.weight(side) for side in (me.side, other)}
            self.outlasts = self.stakes.outlasting == me.side
            self.caution = self.stakes.caution(me.side, self.caution)
        self._blows: dict[str, float] = {}
        self.marks: dict[str, Mark] = {}
        self._wanted: set[str] | None = None

    def threat(self, unit: RowsUnit) -> float:
        return self.means[unit.id].threat

    def rivals(self, unit: RowsUnit) -> list[RowsUnit]:
        return self.foes if unit.side == self.me.side else self.friends

    def weight(self, unit: RowsUnit) -> float:
        """How many times as much as usual its HP matters under the fight's goals."""
        if not self.state.objectives or not (blow := min(unit.health.hp, round(self._blow[unit.side]) or 1)):
            return 1.0
        return clamp(self.side_weights[unit.side] + self.stakes.harm(unit, blow) / blow, -1, _MOST_WEIGHT)

    def strain(self) -> float:
        """From 0 to 1, when its side would not last a few more rounds."""
        return clamp(1.5 * HORIZON * self._pressure[self.me.side] / sum(u.health.hp for u in self.friends))

    def peril(self, unit: RowsUnit) -> float:
        """From 0, when it can take three more blows, to 1."""
        safety = unit.health.hp / (3 * self._blow[unit.side])
        return 1 - safety if safety < 1 else 0

    def lifetime(self, unit: RowsUnit) -> float:
        """The rounds for which something lasting on it would count."""
        return min(self.horizon, 0.5 + 2 * unit.health.hp / self._pressure[unit.side])

    def is_waiting(self, unit: RowsUnit) -> bool:
        return unit is not self.me and unit.id not in self.state.markers.done

    def blows(self, unit: RowsUnit) -> float:
        """How many it may expect in a round."""
        if (found := self._blows.get(unit.id)) is None:
            rivals, allies = (
                (self.foes, self.friends) if unit.side == self.me.side else (self.friends, self.foes)
            )
            share = len(rivals) / (len(allies) or 1) * (0.7 if self.state.is_sheltered(unit) else 1.2)
            found = self._blows[unit.id] = min(len(rivals), share * (1 + self.peril(unit)))
        return found

    def taken(self, unit: RowsUnit, damage: str) -> int:
        """What a unit adds to a type of damage, or to healing."""
        known = (self.marks.get(unit.id) or self.mark(unit)).taken
        if damage not in known:
            known[damage] = total(taken_terms(unit, damage))
        return known[damage]

    def mark(self, unit: RowsUnit) -> Mark:
        """Adds a unit to `marks`."""
        nearness = 1.5 * self.means[unit.id].danger / (unit.health.hp or 1)
        worth = 0.75 + nearness if nearness < 0.75 else 1.5
        if self.state.objectives:
            worth *= self.side_weights[unit.side]
            if self.outlasts and unit.side != self.me.side:
                # Wounds on a foe that will outlast the clock are wasted.
                worth *= clamp(HORIZON * self._pressure[unit.side] / (unit.health.hp or 1), 0.1, 1)
        if unit.presence.state == "insane":
            worth *= _INSANE
        thorns = thorns_of(unit.passives.own)
        is_thorny = thorns > 0 and thorns > self._slight()
        mark = self.marks[unit.id] = Mark(1 if unit.side == self.me.side else -1, worth, {}, is_thorny)
        return mark

    def _slight(self) -> float:
        attacker = self.state.actor
        return _SLIGHT * min(attacker.health.hp, 2 * self.means[attacker.id].threat)

    def harm(self, unit: RowsUnit, low: float, high: float) -> float:
        """The worth to its foes of a blow in this range."""
        if (hp := unit.health.hp) <= 0:
            return 0.0
        mean = (low + high) / 2
        worth = (mean if mean < hp else hp) * (self.marks.get(unit.id) or self.mark(unit)).per_point
        falls = 0 if high + 1 <= hp else 1 if low >= hp else (high - hp + 1) / (high - low + 1)
        if self.state.objectives and falls < 1:
            worth += (1 - falls) * self.stakes.harm(unit, min(round(mean), hp - 1))
        if falls:
            fall = (6 + self.means[unit.id].danger) * (_INSANE if unit.presence.state == "insane" else 1)
            worth += falls * (fall + self.stakes.fall(unit))
        return worth

    def shock(self, unit: RowsUnit, low: float, high: float) -> float:
        """The worth to its foes of a loss of SP. The insane take no side, and cannot keep a fight going."""
        sp, threat = unit.sanity.sp if unit.sanity else 0, self.threat(unit)
        if sp <= 0:
            return 0.0
        breaks = clamp((high - sp + 1) / (high - low + 1), 0, 1)
        # A point counts as the HP that would bring its fall as much nearer, unless the fall comes first.
        scale = clamp(unit.health.hp / sp, 0.3, 2.5) * 0.8
        return (min(sp, (low + high) / 2) * scale + breaks * (6 + 1.5 * threat)) * self.weight(unit)

    def calm(self, unit: RowsUnit, amount: float) -> float:
        """The worth to its side of SP given back. A full bar brings the insane back to it."""
        if unit.sanity is None or (missing := unit.sanity.maximum - unit.sanity.sp) <= 0:
            return 0.0
        if unit.presence.state != "insane":
            return 0.5 * min(amount, missing) * self.caution
        return min(1, amount / missing) * (8 + 1.5 * self.threat(unit) * self.lifetime(unit)) * self.caution

    def relief(self, unit: RowsUnit, amount: float) -> float:
        """The worth to its side of some healing."""
        if not (gained := min(amount, unit.health.maximum - unit.health.hp)):
            return 0.0
        care = self.caution * self.side_weights[unit.side]
        if unit.dazed:
            return care * (gained + 1.5 * self.threat(unit) + 8) if gained > 0 else 0
        worth = care * gained * (0.5 + 1.3 * self.peril(unit))
        if self.state.objectives:
            # A unit that is in no danger is no safer for it, whatever hangs on it.
            worth -= self.caution * self.stakes.harm(unit, -round(gained)) * (0.1 + self.peril(unit))
        return worth

    def could_combo(self, unit: RowsUnit, ability: Ability) -> bool:
        fresh = ability.id not in unit.reserves.comboed if unit.side == "player" else unit.reserves.lp > 0
        return fresh and ability.mp <= unit.reserves.mp and ability.slot == "action"

    @property
    def wanted(self) -> set[str]:
        """The momentum that allies who have yet to act could use, and do not have."""
        if self._wanted is None:
            self._wanted = {
                kind
                for unit in self.friends
                if self.is_waiting(unit)
                for ability in self.means[unit.id].combo_attacks
                if self.could_combo(unit, ability)
                for kind, _ in ability.combos
            } - {token.kind for token in self.state.momentum.tokens if token.side == self.me.side}
        return self._wanted

    def melee_threat(self) -> float:
        """The hardest blow that the back row is safe from."""
        hardest = 0.0
        for foe in self.foes:
            means = self.means[foe.id]
            if means.melee > means.ranged and means.melee > hardest:
                hardest = means.melee
        return hardest
