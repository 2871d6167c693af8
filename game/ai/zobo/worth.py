"""Rough values, in HP, of hits and effects. Only for ranking choices: the rules do the real arithmetic."""

from collections.abc import Callable, Iterable
from math import fsum

from components.effects import Effect
from components.grid import Action, Attack, Color, GridRules, Square
from game.ai.amounts import mean
from systems.mechanics.sanity import split
from systems.zobo.board import GridUnit
from systems.zobo.damage import damage_factor, strike_loss
from systems.zobo.geometry import DIRECTIONS, gaps
from systems.zobo.observation import GridObservation
from systems.zobo.readiness import waits
from systems.zobo.targeting import occupancy, targets_from

# What an effect with no amount, such as a status, is taken to be worth.
SIDE_EFFECT = 4.0
WORTH_A_SKILL = 3.5


def loss_per_point(arena: GridRules, attacker: GridUnit, target: GridUnit, color: Color) -> float:
    """How many points of bar a point of damage removes."""
    return damage_factor(arena, attacker, target, color) * sum(
        split(attacker, target, color, 1, arena.black_once)
    )


def hit_worth(arena: GridRules, attacker: GridUnit, target: GridUnit, attack: Attack) -> float:
    """The worth of one hit, its effects included."""
    return strike_loss(arena, attacker, target, attack.color, attack.damage) + SIDE_EFFECT * len(
        attack.effects
    )


def weighted_harm(target: GridUnit, color: Color, harm: float) -> float:
    """Harm counts for more the nearer it comes to emptying a bar: three times as much if it would."""
    mind = target.hp if target.sp is None else target.sp
    bar = {"white": mind, "black": 2 * min(target.hp, mind)}.get(color, target.hp)
    return harm * (1 + 2 * min(1, harm / max(1, bar)) ** 2)


def _effect_worth(effect: Effect, user: GridUnit, target: GridUnit, engaged: bool) -> float:
    amount = mean(effect.amount)
    friendly = 1 if target.side == user.side else -1
    match effect.do:
        case "heal":
            # A scratch can wait: the skill may be needed before it is ready again.
            missing = target.max_hp - target.hp
            return friendly * min(amount, missing) if missing * 2 >= min(amount, target.max_hp) else 0
        case "soothe":
            return (
                friendly
                * min(amount, target.max_sp - (target.sp or 0))
                * (2 if target.state == "insane" else 1)
            )
        case "damage" | "drain":
            return -friendly * amount
        case "cleanse":
            return friendly * SIDE_EFFECT * sum(applied.status.harmful for applied in target.statuses)
        case "dispel":
            return -friendly * SIDE_EFFECT * sum(not applied.status.harmful for applied in target.statuses)
    return SIDE_EFFECT if engaged or effect.do == "summon" else 0


def _reached(
    picture: GridObservation, user: GridUnit, effect: Effect, where: Callable[[GridUnit], Square]
) -> Iterable[GridUnit]:
    if effect.on in ("self", "target"):
        return [user]
    return [
        other
        for other in picture.on_field()
        if (other.side == user.side) == (effect.on != "foes")
        and not (effect.on == "others" and other is user)
        and (
            effect.radius is None
            or max(map(abs, gaps(where(user), user.sheet.size, where(other), other.sheet.size)))
            <= effect.radius
        )
    ]


def useful_skills(
    picture: GridObservation, user: GridUnit, ends_at: Callable[[GridUnit], Square], engaged: bool
) -> tuple[Action, ...]:
    """The free skills worth using now. `engaged` says whether the unit expects to trade blows this turn."""
    chosen, unready = [], waits(user, picture.turn)
    for skill in user.sheet.abilities:
        if skill.kind != "skill" or not skill.on_demand or skill.id in unready:
            continue
        where = ends_at if skill.timing == "end" else lambda unit: unit.at
        best = fsum(
            _effect_worth(e, user, t, engaged)
            for e in skill.effects
            for t in _reached(picture, user, e, where)
        )
        aim = None
        if attack := skill.attack:
            standing = occupancy((other, where(other)) for other in picture.on_field())
            for direction in DIRECTIONS:
                hit = targets_from(picture.rows, user, where(user), attack, direction, *standing)[1]
                value = fsum(
                    hit_worth(picture.arena, user, other, attack) * (-1 if other.side == user.side else 1)
                    for other in hit
                )
                if value > best:
                    best, aim = value, direction
        if best >= WORTH_A_SKILL:
            chosen.append(Action("use", aim if skill.aimed else None, ability=skill.id))
    return tuple(chosen)
