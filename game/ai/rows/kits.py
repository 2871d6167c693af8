"""What a kit can do with so much MP, worked out once for all decisions."""

from functools import lru_cache
from math import fsum, inf

from msgspec import Struct

from components.effects import Passive
from components.rows import ELEMENTS, Ability, Kit
from game.ai.amounts import mean
from systems.objectives.effects import FieldEffect
from systems.rows.effects import Dash
from systems.rows.state import RowsUnit
from systems.rows.usage import BASIC_ATTACK


class Means(Struct, frozen=True, eq=False):
    # What its best attack deals in melee, from the back row, and in a turn.
    melee: float
    ranged: float
    threat: float
    # The greater of that and what its healing undoes.
    danger: float
    elemental: bool
    # It has an attack that brings it to the front.
    dashes: bool
    healing: float
    # The MP of its dearest ability and of its cheapest healing, whether or not it can pay.
    dearest: int
    cheapest_healing: int
    # The attacks that it can pay for and that have a combo.
    combo_attacks: tuple[Ability, ...]
    # The momentum that its attacks leave, each with its bonus.
    makes: dict[str | None, int]


def is_loaded(unit: RowsUnit) -> bool:
    """It has Ammo left, or no use for any."""
    return any(unit.reserves.ammo) or not capacity(unit.kit)


@lru_cache(maxsize=1024)
def capacity(kit: Kit) -> int:
    return sum(weapon.ammo or 0 for weapon in kit.weapons)


@lru_cache(maxsize=1024)
def thorns_of(passives: tuple[Passive, ...]) -> float:
    """About how much HP hangs on what these passives do each time that their holder is hurt."""
    return fsum(
        inf if isinstance(effect, FieldEffect) else abs(effect.worth()) * effect.chance / 100
        for passive in passives
        if passive.when == "hurt"
        for effect in passive.effects
    )


@lru_cache(maxsize=4096)
def means_of(kit: Kit, mp: int) -> Means:
    melee = ranged = best = healing = 0.0
    elemental = dashes = False
    blade = max(mean(weapon.potency) for weapon in kit.weapons if weapon.ammo is None)
    gun = max((mean(weapon.potency) for weapon in kit.weapons if weapon.ammo), default=0.0)
    actions = [ability for ability in kit.abilities if ability.slot == "action" and ability.mp <= mp]
    for ability in (BASIC_ATTACK, *actions):
        if ability.threshold:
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
    attacks = [ability for ability in actions if ability.aim == "foe"]
    threat = best * (1.6 if kit.boss else 1)
    return Means(
        melee,
        ranged,
        threat,
        max(threat, 1.3 * healing),
        elemental,
        dashes,
        healing,
        dearest=max((ability.mp for ability in kit.abilities), default=0),
        cheapest_healing=min((a.mp for a in kit.abilities if a.damage == "heal" and a.mp), default=0),
        combo_attacks=tuple(ability for ability in attacks if ability.combos),
        makes={ability.momentum: ability.momentum_bonus for ability in attacks},
    )
