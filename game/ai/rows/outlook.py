"""A rough reading of a fight for one unit. Every worth in this package is in points of damage."""

from functools import cached_property
from math import fsum
from typing import NamedTuple

from components.rows import ELEMENTS, Ability
from game.ai.amounts import clamp, mean
from systems.core.units import rival
from systems.rows.effects import Dash
from systems.rows.state import RowsState, RowsUnit
from systems.rows.usage import BASIC_ATTACK

# By this round healing and defence count for nothing, so that two careful sides still finish.
PATIENCE = 24
HORIZON = 4
# What harm to the insane counts for: they are out of the fight already, unless they are cured.
_INSANE = 0.2


class TurnDamage(NamedTuple):
    """What a unit's best attack deals, in melee and from the back row."""

    melee: float
    ranged: float
    elemental: bool
    # It has an attack that brings it to the front.
    dashes: bool
    healing: float

    @property
    def best(self) -> float:
        return max(self.melee, self.ranged)


def is_loaded(unit: RowsUnit) -> bool:
    """It has Ammo left, or no use for any."""
    return any(unit.reserves.ammo) or not any(weapon.ammo for weapon in unit.kit.weapons)


def _turn_damage(unit: RowsUnit) -> TurnDamage:
    melee = ranged = best = healing = 0.0
    elemental = dashes = False
    blade = max(mean(weapon.potency) for weapon in unit.kit.weapons if weapon.ammo is None)
    gun = max((mean(weapon.potency) for weapon in unit.kit.weapons if weapon.ammo), default=0.0)
    for ability in (BASIC_ATTACK, *unit.kit.abilities):
        if ability.slot != "action" or ability.mp > unit.reserves.mp or ability.threshold:
            continue
        own = mean(ability.potency)
        if ability.damage == "heal":
            healing = max(healing, own)
        elif ability.kind == "technique":
            melee, ranged = max(melee, own or blade), max(ranged, gun and (own or gun))
            dashes = dashes or any(isinstance(effect, Dash) for effect in ability.effects)
        else:
            ranged = max(ranged, own)
        if melee > best or ranged > best:
            best, elemental = max(melee, ranged), ability.damage in ELEMENTS
    return TurnDamage(melee, ranged, elemental, dashes, healing)


class Outlook:
    def __init__(self, state: RowsState, me: RowsUnit) -> None:
        self.state, self.me = state, me
        self.friends, self.foes = state.standing(me.side), state.standing(rival(me.side))
        self.caution = clamp(2 - 2 * state.markers.round / PATIENCE, 0, 1)
        self.turn_damages = {name: _turn_damage(unit) for name, unit in state.units.items() if unit.present}
        ours, theirs = (fsum(map(self.threat, side)) or 1.0 for side in (self.friends, self.foes))
        # The damage that each side takes in a round, and in one blow.
        self._pressure = {me.side: theirs, rival(me.side): ours}
        self._blow = {
            me.side: theirs / max(1, len(self.foes)),
            rival(me.side): ours / max(1, len(self.friends)),
        }
        hp, their_hp = (sum(unit.health.hp for unit in side) for side in (self.friends, self.foes))
        # Rounds left, as far as is worth planning for.
        self.horizon = clamp(min(their_hp / ours, 1.5 * hp / theirs), 0.5, HORIZON)

    def threat(self, unit: RowsUnit) -> float:
        return self.turn_damages[unit.id].best * (1.6 if unit.kit.boss else 1)

    def peril(self, unit: RowsUnit) -> float:
        """From 0, when it can take three more blows, to 1."""
        return clamp(1 - unit.health.hp / (3 * self._blow[unit.side]), 0, 1)

    def lifetime(self, unit: RowsUnit) -> float:
        """The rounds for which something lasting on it would count."""
        return min(self.horizon, 0.5 + 2 * unit.health.hp / self._pressure[unit.side])

    def is_waiting(self, unit: RowsUnit) -> bool:
        return unit is not self.me and unit.id not in self.state.markers.done

    def blows(self, unit: RowsUnit) -> float:
        """How many it may expect in a round."""
        rivals, allies = (self.foes, self.friends) if unit.side == self.me.side else (self.friends, self.foes)
        share = len(rivals) / max(1, len(allies)) * (0.7 if self.state.is_sheltered(unit) else 1.2)
        return min(len(rivals), share * (1 + self.peril(unit)))

    def harm(self, unit: RowsUnit, low: float, high: float) -> float:
        """The worth to its foes of a blow in this range. A point counts for more as it nears falling."""
        hp, threat = unit.health.hp, max(self.threat(unit), 1.3 * self.turn_damages[unit.id].healing)
        if hp <= 0:
            return 0.0
        dazes = clamp((high - hp + 1) / (high - low + 1), 0, 1)
        worth = min(hp, (low + high) / 2) * (0.75 + min(0.75, 1.5 * threat / hp)) + dazes * (6 + threat)
        return worth * _INSANE if unit.presence.state == "insane" else worth

    def shock(self, unit: RowsUnit, low: float, high: float) -> float:
        """The worth to its foes of a loss of SP. The insane take no side, and cannot keep a fight going."""
        sp, threat = unit.sanity.sp if unit.sanity else 0, self.threat(unit)
        if sp <= 0:
            return 0.0
        breaks = clamp((high - sp + 1) / (high - low + 1), 0, 1)
        # A point counts as the HP that would bring its fall as much nearer, unless the fall comes first.
        scale = clamp(unit.health.hp / sp, 0.3, 2.5) * 0.8
        return min(sp, (low + high) / 2) * scale + breaks * (6 + 1.5 * threat)

    def calm(self, unit: RowsUnit, amount: float) -> float:
        """The worth to its side of SP given back. A full bar brings the insane back to it."""
        if unit.sanity is None or (missing := unit.sanity.maximum - unit.sanity.sp) <= 0:
            return 0.0
        if unit.presence.state != "insane":
            return 0.5 * min(amount, missing) * self.caution
        return min(1, amount / missing) * (8 + 1.5 * self.threat(unit) * self.lifetime(unit)) * self.caution

    def relief(self, unit: RowsUnit, amount: float) -> float:
        """The worth to its side of some healing."""
        gained = min(amount, unit.health.maximum - unit.health.hp)
        if unit.dazed:
            return self.caution * (gained + 1.5 * self.threat(unit) + 8) if gained > 0 else 0
        return self.caution * gained * (0.5 + 1.3 * self.peril(unit))

    def could_combo(self, unit: RowsUnit, ability: Ability) -> bool:
        fresh = ability.id not in unit.reserves.comboed if unit.side == "player" else unit.reserves.lp > 0
        return fresh and ability.mp <= unit.reserves.mp and ability.slot == "action"

    @cached_property
    def wanted(self) -> set[str]:
        """The momentum that allies who have yet to act could use, and do not have."""
        tokens = [token for token in self.state.momentum.tokens if token.side == self.me.side]
        return {
            kind
            for unit in self.friends
            if self.is_waiting(unit)
            for ability in unit.kit.abilities
            if ability.combos and ability.aim == "foe" and self.could_combo(unit, ability)
            for kind, _ in ability.combos
        } - {token.kind for token in tokens}

    @cached_property
    def melee_threat(self) -> float:
        """The hardest blow that the back row is safe from."""
        turn_damages = (self.turn_damages[foe.id] for foe in self.foes)
        return max(
            (turn_damage.melee for turn_damage in turn_damages if turn_damage.melee > turn_damage.ranged),
            default=0.0,
        )
