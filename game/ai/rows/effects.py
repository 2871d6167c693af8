"""What an effect is worth to the side whose Outlook it is."""

from components.effects import Effect
from components.rows import ELEMENTS, LONG
from game.ai.amounts import clamp, mean
from game.ai.rows.formation import move_worth
from game.ai.rows.kits import capacity, is_loaded
from game.ai.rows.outlook import Outlook
from systems.effects.resolver import group_among, is_for_group
from systems.effects.shared import Damage, Heal
from systems.mechanics import drive, sanity
from systems.rows import effects
from systems.rows.legality import knows_any
from systems.rows.settled_effects import MarkerMove, RowMove
from systems.rows.state import RowsUnit
from systems.rows.statuses import Inflict, Lift, lifted
from systems.rows.usage import Usage

# What a standard status is worth to its holder: at each of its turns, or at each blow that it takes.
_EACH_TURN = {
    "k-power": 3.0, "e-power": 3.0, "k-falter": -3.0, "e-falter": -3.0, "toxin": -3.0, "burning": -4.0,
    "energize": 2.0, "shock": -2.0, "focus": 1.0, "lucky": 2.5, "h-power": 1.0, "stalwart": 1.5,
}  # fmt: skip
_EACH_BLOW = {"k-guard": 1.8, "e-guard": 1.3, "k-shatter": -2.0, "e-shatter": -1.5}
_UNKNOWN_STATUS = 2.0
COMBO = 5.0
_OVERDRIVE, _PLACE, _LP = 18.0, 0.6, 3.0


def status_worth(outlook: Outlook, unit: RowsUnit, name: str, power: int, long: bool) -> float | None:
    """To its holder. None for a status that a file has made up."""
    later = outlook.lifetime(unit) - 0.5 if long else 0
    if name in _EACH_BLOW:
        rivals = outlook.foes if unit.side == outlook.me.side else outlook.friends
        now = sum(rival.id not in outlook.state.markers.done for rival in rivals) / max(1, len(rivals))
        return _EACH_BLOW[name] * power * outlook.blows(unit) * (now + later)
    if name not in _EACH_TURN:
        return None
    misfits = name[:2] == ("k-" if outlook.means[unit.id].elemental else "e-")
    turns = (unit.id not in outlook.state.markers.done) + later
    return _EACH_TURN[name] * power * turns * (0.2 if misfits else 1)


def _status(outlook: Outlook, effect: Inflict, unit: RowsUnit) -> float:
    name, power, long = effect.status, effect.power, effect.turns == LONG
    if name in unit.kit.protects:
        power, long = 1, long and power > 1
    held = (a.status.power for a in unit.passives.statuses if a.status.id == name and a.turns >= effect.turns)
    if (gain := power - max(held, default=0)) <= 0:
        return 0.0
    worth = status_worth(outlook, unit, name, gain, long)
    if worth is None:
        # Take it to be meant for whoever gets it.
        return _UNKNOWN_STATUS * gain * (1 + long) * (1 if unit.side == outlook.me.side else -1)
    return worth


def _lifted(outlook: Outlook, usage: Usage, effect: Lift, unit: RowsUnit) -> float:
    lasting = {applied.status.id for applied in unit.passives.statuses if applied.turns == LONG}
    worth = 0.0
    for status in lifted(usage.user, unit, effect, effect.amount.flat, usage.order.lifts):
        known = status_worth(outlook, unit, status.id, status.power, status.id in lasting)
        size = _UNKNOWN_STATUS if known is None else abs(known)
        worth += size if status.harmful else -size
    return worth


def _drive(outlook: Outlook, unit: RowsUnit, amount: float) -> float:
    gauge = unit.drive
    if gauge is None or not knows_any(unit.kit, "overdrive"):
        return 0.0
    change = clamp(amount, -gauge.value, gauge.maximum - gauge.value)
    fills_in_time = gauge.value + max(0, change) + 2 * outlook.lifetime(unit) >= gauge.maximum
    return (
        change / gauge.maximum * _OVERDRIVE * (2 if unit.kit.boss else 1) * (0.8 if fills_in_time else 0.25)
    )


def _places(outlook: Outlook, unit: RowsUnit, distance: int) -> float:
    """Only passing the other side counts."""
    state = outlook.state
    if unit.id not in state.markers.order:
        return 0.0
    at = state.markers.order.index(unit.id)
    passed = state.markers.order[max(0, at + min(0, distance)) : at + max(0, distance) + 1]
    return _PLACE * sum(state.units[name].side != unit.side for name in passed) * (1 if distance < 0 else -1)


def reload_worth(outlook: Outlook, unit: RowsUnit) -> float:
    spent = capacity(unit.kit) - sum(unit.reserves.ammo)
    return 0.4 * spent if is_loaded(unit) else 0.9 * outlook.means[unit.id].ranged


def ward_worth(outlook: Outlook, unit: RowsUnit, points: float, blows: float) -> float:
    return max(0.0, points) * blows * outlook.caution * (0.6 + outlook.peril(unit))


def _to_recipient(outlook: Outlook, usage: Usage, effect: Effect, unit: RowsUnit) -> float:
    """Positive when the effect is good for `unit`. Most shipped effects depend on its situation."""
    amount, reserves = mean(effect.amount), unit.reserves
    match effect:
        case effects.TrueStrike():
            weapon = (usage.tool and usage.tool.potency) or usage.user.kit.weapons[0].potency
            flat = weapon.flat if effect.base and weapon else round(amount)
            dealt = effects.true_strike(usage.user, unit, "", flat, effect.damage)[0]
            return -outlook.harm(unit, dealt, dealt)
        case Damage():
            return -outlook.harm(unit, round(amount), round(amount))
        case effects.TrueHeal() | Heal():
            return outlook.relief(unit, amount)
        case Inflict():
            return _status(outlook, effect, unit)
        case Lift():
            return _lifted(outlook, usage, effect, unit)
        case effects.Barrier():
            return ward_worth(outlook, unit, amount - unit.stance.barrier, outlook.blows(unit))
        case effects.Bubble():
            return ward_worth(outlook, unit, amount - unit.stance.bubble, min(1, outlook.blows(unit)))
        case drive.AddDrive() | drive.Suppress():
            return _drive(outlook, unit, amount if isinstance(effect, drive.AddDrive) else -amount)
        case MarkerMove():
            return _places(outlook, unit, effect.direction * round(amount))
        case RowMove():
            return 0.6 * move_worth(outlook, unit, effect.row)
        case sanity.Soothe():
            return outlook.calm(unit, amount)
        case sanity.Drain():
            return -outlook.shock(unit, amount, amount) if unit.presence.state == "ok" else 0.0
        case effects.Refresh():
            return effect.worth() if effect.ability in (*reserves.comboed, *reserves.quicked) else 0.0
        case effects.Reload():
            return reload_worth(outlook, unit)
        case effects.AddMp():
            return min(amount, unit.kit.max_mp - reserves.mp) * mp_price(outlook, unit)
        case effects.AddLp():
            return min(amount, unit.kit.max_lp - reserves.lp) * _LP * outlook.horizon / (2 + reserves.lp / 2)
    return effect.worth_to(unit, amount)


def mp_price(outlook: Outlook, unit: RowsUnit) -> float:
    """Dear when it would run out before the fight does."""
    dearest = outlook.means[unit.id].dearest
    return (
        clamp(0.45 * dearest * (outlook.horizon - 0.5) / (1 + unit.reserves.mp), 0.05, 1.3)
        if dearest
        else 0.0
    )


def _recipients(outlook: Outlook, usage: Usage, effect: Effect, target: RowsUnit) -> list[RowsUnit]:
    if is_for_group(effect):
        return group_among((*outlook.friends, *outlook.foes), effect, usage.user)
    if effect.on == "another":
        foes = outlook.foes if usage.user.side == outlook.me.side else outlook.friends
        others = [foe for foe in foes if foe is not target]
        return [foe for foe in others if foe.id == usage.order.second] or others[:1]
    if effect.on == "self":
        return [] if usage.user.dazed else [usage.user]
    return [target] if not target.dazed or usage.heals or isinstance(effect, effects.TrueHeal) else []


def effects_worth(outlook: Outlook, usage: Usage, listed: tuple[Effect, ...], target: RowsUnit) -> float:
    worth, side = 0.0, outlook.me.side
    for effect in listed:
        for unit in _recipients(outlook, usage, effect, target):
            share = effect.chance / 100 if unit.side == side else -effect.chance / 100
            worth += share * _to_recipient(outlook, usage, effect, unit)
    return worth


def boosts(effect: Inflict, usage: Usage) -> bool:
    """Whether a status on the user would add to this attack."""
    return effect.status == ("e-power" if usage.ability.damage in ELEMENTS else "k-power") and not usage.heals
