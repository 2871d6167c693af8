"""Rough values, in HP, of hits and effects. The rules give the damage; this only weighs it."""

from collections.abc import Callable, Iterable
from math import copysign, fsum

from components.effects import Effect
from components.grid import Action, Attack, Color, GridRules, Square
from systems.effects.shared import Heal, LiftStatuses, StatusEffect
from systems.mechanics.sanity import Drain, Soothe, split
from systems.zobo.board import GridUnit, occupancy
from systems.zobo.damage import damage_factor, strike_loss
from systems.zobo.effects import ColorDamage, Summon
from systems.zobo.geometry import DIRECTIONS, gaps
from systems.zobo.observation import GridObservation
from systems.zobo.readiness import waits
from systems.zobo.targeting import targets_from

# What an effect with no amount, such as a status, is taken to be worth.
SIDE_EFFECT = 4.0
WORTH_A_SKILL = 3.5
# Ending a turn on a hazard is as bad as being this many moves further from the goal.
LINGERING = 4


def loss_per_point(rules: GridRules, attacker: GridUnit, target: GridUnit, color: Color) -> float:
    """How much HP and SP together a point of damage removes."""
    bars = sum(split(attacker, target, color, 1, rules.black_once))
    return damage_factor(rules, attacker, target, color) * bars


def hit_worth(rules: GridRules, attacker: GridUnit, target: GridUnit, attack: Attack) -> float:
    """The worth of one hit, its effects included."""
    loss = strike_loss(rules, attacker, target, attack.color, attack.damage)
    return loss + SIDE_EFFECT * len(attack.effects)


def weighted_harm(target: GridUnit, color: Color, harm: float) -> float:
    """Harm counts for more the nearer it comes to emptying a bar: three times as much if it would."""
    hp = target.health.hp
    mind = target.sanity.sp if target.sanity else hp
    bar = mind if color == "white" else 2 * min(hp, mind) if color == "black" else hp
    return harm * (1 + 2 * min(1, harm / max(1, bar)) ** 2)


def _effect_worth(rules: GridRules, effect: Effect, user: GridUnit, target: GridUnit, engaged: bool) -> float:
    """The effect's own `worth`, fitted to the target where its state makes a difference."""
    worth, sign = effect.worth(), 1 if target.side == user.side else -1
    match effect:
        case Heal():
            # A scratch can wait: the skill may be needed before it is ready again.
            missing = target.max_hp - target.hp
            return sign * min(worth, missing) if missing * 2 >= min(worth, target.max_hp) else 0
        case Soothe():
            worth = min(worth, target.max_sp - (target.sp or 0))
            return sign * worth * (2 if target.state == "insane" else 1)
        case ColorDamage():
            return sign * worth * loss_per_point(rules, user, target, effect.color)
        case Drain():
            return sign * worth
        case LiftStatuses():
            return sign * copysign(SIDE_EFFECT, worth) * len(effect.lifted(target))
        case Summon():
            return SIDE_EFFECT
        case StatusEffect():
            return SIDE_EFFECT if engaged else 0
    return sign * copysign(max(SIDE_EFFECT, abs(worth)), worth) if engaged and worth else 0


def _reached(
    seen: GridObservation, user: GridUnit, effect: Effect, where: Callable[[GridUnit], Square]
) -> Iterable[GridUnit]:
    if effect.on in ("self", "target"):
        return [user]
    return [
        other
        for other in seen.on_field()
        if effect.spreads_to(other.side, user.side, other is user)
        and (
            effect.radius is None
            or max(map(abs, gaps(where(user), user.sheet.size, where(other), other.sheet.size)))
            <= effect.radius
        )
    ]


def useful_skills(
    seen: GridObservation, user: GridUnit, ends_at: Callable[[GridUnit], Square], engaged: bool
) -> tuple[Action, ...]:
    """The free skills worth using now. `engaged` says whether the unit expects to trade blows this turn."""
    chosen = []
    for skill in user.sheet.abilities:
        if skill.kind != "skill" or not skill.on_demand or skill.id in waits(user, seen.turn):
            continue
        where = ends_at if skill.timing == "end" else lambda unit: unit.at
        best = fsum(
            _effect_worth(seen.rules, e, user, t, engaged)
            for e in skill.effects
            for t in _reached(seen, user, e, where)
        )
        aim = None
        if attack := skill.attack:
            standing = occupancy((other, where(other)) for other in seen.on_field())
            for direction in DIRECTIONS:
                hit = targets_from(seen.rows, user, where(user), attack, direction, *standing)[1]
                value = fsum(
                    hit_worth(seen.rules, user, other, attack) * (-1 if other.side == user.side else 1)
                    for other in hit
                )
                if value > best:
                    best, aim = value, direction
        if best >= WORTH_A_SKILL:
            chosen.append(Action("use", aim if skill.aimed else None, ability=skill.id))
    return tuple(chosen)
