"""What an effect is worth to the side whose Outlook it is."""

from components.effects import Effect
from components.rows import LONG, SHORT
from game.ai.amounts import clamp, mean
from game.ai.rows.formation import move_worth
from game.ai.rows.kits import capacity, is_loaded
from game.ai.rows.outlook import RowsOutlook
from game.ai.rows.statuses import status_worth
from systems.effects.resolver import group_among, is_for_group
from systems.effects.shared import Damage, Heal, Kill
from systems.mechanics import drive, sanity
from systems.objectives.effects import FieldEffect
from systems.rows import effects
from systems.rows.damage import LEAST
from systems.rows.legality import knows_any
from systems.rows.settled_effects import MarkerMove, RowMove
from systems.rows.state import DOWN, RowsUnit
from systems.rows.statuses import Inflict, Lift, lifted, status_in
from systems.rows.usage import Usage

COMBO = 5.0
_OVERDRIVE, _PLACE, _LP = 18.0, 0.6, 3.0


def _status(outlook: RowsOutlook, effect: Inflict, unit: RowsUnit) -> float:
    """Statuses do not add up, so it is worth only what it adds to one that the unit has for as long."""
    name, power, turns = effect.status, effect.power, effect.turns
    if name in unit.kit.protects:
        power, turns = 1, turns if power > 1 else SHORT
    held = 0
    for applied in unit.passives.statuses:
        if applied.status.id == name and applied.turns >= effect.turns:
            held = max(held, applied.status.power)
    if held >= power:
        return 0.0
    return status_worth(outlook, unit, status_in(outlook.state.book, name, power - held), turns)


def _lifted(outlook: RowsOutlook, usage: Usage, effect: Lift, unit: RowsUnit) -> float:
    if not unit.passives.statuses:
        return 0.0
    lasting = {applied.status.id for applied in unit.passives.statuses if applied.turns == LONG}
    worth = 0.0
    for status in lifted(usage.user, unit, effect, effect.amount.flat, usage.order.lifts):
        worth -= status_worth(outlook, unit, status, LONG if status.id in lasting else SHORT)
    return worth


def _drive(outlook: RowsOutlook, unit: RowsUnit, amount: float) -> float:
    gauge = unit.drive
    if gauge is None or not knows_any(unit.kit, "overdrive"):
        return 0.0
    change = clamp(amount, -gauge.value, gauge.maximum - gauge.value)
    fills_in_time = gauge.value + max(0, change) + 2 * outlook.lifetime(unit) >= gauge.maximum
    return (
        change / gauge.maximum * _OVERDRIVE * (2 if unit.kit.boss else 1) * (0.8 if fills_in_time else 0.25)
    )


def _places(outlook: RowsOutlook, unit: RowsUnit, distance: int) -> float:
    """Only passing the other side counts."""
    state = outlook.state
    if unit.id not in state.markers.order:
        return 0.0
    at = state.markers.order.index(unit.id)
    passed = state.markers.order[max(0, at + min(0, distance)) : at + max(0, distance) + 1]
    rivals = len([name for name in passed if state.units[name].side != unit.side])
    return rivals * (_PLACE if distance < 0 else -_PLACE)


def reload_worth(outlook: RowsOutlook, unit: RowsUnit) -> float:
    spent = capacity(unit.kit) - sum(unit.reserves.ammo)
    return 0.4 * spent if is_loaded(unit) else 0.9 * outlook.means[unit.id].ranged


def ward_worth(outlook: RowsOutlook, unit: RowsUnit, points: float, blows: float) -> float:
    return max(0.0, points) * blows * outlook.caution * (0.6 + outlook.peril(unit)) * outlook.weight(unit)


def strike(outlook: RowsOutlook, user: RowsUnit, target: RowsUnit, amount: int, damage: str) -> int:
    """What a True Strike or a Scratch deals."""
    if user.passives.statuses:
        return effects.true_strike(user, target, "", amount, damage)[0]
    return max(LEAST, amount + outlook.taken(target, damage))


def _to_recipient(outlook: RowsOutlook, usage: Usage, effect: Effect, unit: RowsUnit) -> float:
    """Positive when the effect is good for `unit`. Most shipped effects depend on its situation."""
    if isinstance(effect, Inflict):
        return _status(outlook, effect, unit)
    if isinstance(effect, MarkerMove):
        return _places(outlook, unit, effect.direction * effect.amount.flat)
    amount, reserves = mean(effect.amount), unit.reserves
    match effect:
        case effects.TrueStrike():
            weapon = usage.weapon_potency
            flat = weapon.flat if effect.base and weapon else round(amount)
            dealt = strike(outlook, usage.user, unit, flat, effect.damage)
            return -outlook.harm(unit, dealt, dealt)
        case Damage():
            return -outlook.harm(unit, round(amount), round(amount))
        case effects.TrueHeal() | Heal():
            return outlook.relief(unit, amount)
        case Lift():
            return _lifted(outlook, usage, effect, unit)
        case effects.Barrier():
            return ward_worth(outlook, unit, amount - unit.stance.barrier, outlook.blows(unit))
        case effects.Bubble():
            return ward_worth(outlook, unit, amount - unit.stance.bubble, min(1, outlook.blows(unit)))
        case drive.AddDrive() | drive.Suppress():
            return _drive(outlook, unit, amount if isinstance(effect, drive.AddDrive) else -amount)
        case RowMove():
            return 0.6 * move_worth(outlook, unit, effect.row)
        case sanity.Soothe():
            return outlook.calm(unit, amount)
        case sanity.Drain():
            return -outlook.shock(unit, amount, amount) if unit.presence.state == "ok" else 0.0
        case Kill():
            return -outlook.harm(unit, unit.health.hp, unit.health.hp)
        case FieldEffect():
            return outlook.stakes.effect(effect, unit)
        case effects.Refresh():
            return effect.worth() if effect.ability in (*reserves.comboed, *reserves.quicked) else 0.0
        case effects.Reload():
            return reload_worth(outlook, unit)
        case effects.AddMp():
            return min(amount, unit.kit.max_mp - reserves.mp) * mp_price(outlook, unit)
        case effects.AddLp():
            return min(amount, unit.kit.max_lp - reserves.lp) * _LP * outlook.horizon / (2 + reserves.lp / 2)
    return effect.worth_to(unit, amount)


def mp_price(outlook: RowsOutlook, unit: RowsUnit) -> float:
    """Dear when it would run out before the fight does."""
    dearest = outlook.means[unit.id].dearest
    return (
        clamp(0.45 * dearest * (outlook.horizon - 0.5) / (1 + unit.reserves.mp), 0.05, 1.3)
        if dearest
        else 0.0
    )


def _recipients(outlook: RowsOutlook, usage: Usage, effect: Effect, target: RowsUnit) -> list[RowsUnit]:
    if is_for_group(effect):
        return group_among((*outlook.friends, *outlook.foes), effect, usage.user)
    if effect.on == "another":
        others = [foe for foe in outlook.rivals(usage.user) if foe is not target]
        return [foe for foe in others if foe.id == usage.order.second] or others[:1]
    if effect.on == "self":
        return [] if usage.user.dazed and not isinstance(effect, FieldEffect) else [usage.user]
    return [target] if not target.dazed or usage.heals or isinstance(effect, effects.TrueHeal) else []


def effects_worth(outlook: RowsOutlook, usage: Usage, listed: tuple[Effect, ...], target: RowsUnit) -> float:
    worth, side = 0.0, outlook.me.side
    for effect in listed:
        is_plain = effect.on == "target" and not effect.units and target.presence.state not in DOWN
        for unit in (target,) if is_plain else _recipients(outlook, usage, effect, target):
            share = effect.chance / 100 if unit.side == side else -effect.chance / 100
            worth += share * _to_recipient(outlook, usage, effect, unit)
    return worth
