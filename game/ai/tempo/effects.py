"""What an effect is worth to the creature that receives it."""

from math import fsum

from components.effects import Effect, Passive
from game.ai.amounts import mean
from game.ai.tempo.outlook import CreatureValues, Outlook
from game.ai.tempo.timing import shift_worth, speed_worth
from systems.bouts.effects import ShiftTurn
from systems.bouts.rounds import LEAST_PERCENT
from systems.effects.shared import Damage, GiveStatus, Heal, LiftStatuses
from systems.tempo.combos import is_still_to_act

# What is still to come is worth less than damage now: its holder may fall first, or the fight may end.
_STATUS, _HEALING, _MOMENTUM = 0.5, 0.6, 0.6


def percent_later(effect: Effect) -> float:
    return effect.direction * effect.average if isinstance(effect, ShiftTurn) else 0


def _bonus(outlook: Outlook, each: CreatureValues, name: str, value: int) -> float:
    if name == "speed":
        return speed_worth(outlook, each, value)
    if name == "defense":
        spared = 1 - 100 / max(LEAST_PERCENT, 100 + value)
        return spared * outlook.peril[each.side] / each.pace * (outlook.caution if value > 0 else 1)
    # Accuracy over 100 is lost, and most moves have 100.
    share = min(value, 10) if name == "accuracy" else value
    return max(-1, share / 100) * each.turn_worth


def _worth_per_turn(outlook: Outlook, each: CreatureValues, passive: Passive) -> float:
    worth = -each.turn_worth if passive.holds else 0.0
    for name, value in passive.bonuses:
        worth += _bonus(outlook, each, name, value)
    for effect in passive.effects:
        # A status that gives or lifts statuses could be followed without end.
        if not isinstance(effect, GiveStatus | LiftStatuses):
            aimed = effect.on == "target" and passive.when in ("declare", "hit", "hurt", "fall")
            sign = -1 if aimed or effect.on == "foes" else 1
            worth += sign * gain(outlook, each, effect) * effect.chance / 100 / passive.every
    return worth * _STATUS


def _status(outlook: Outlook, each: CreatureValues, effect: GiveStatus) -> float:
    passive = outlook.state.status(effect.status).passive
    # The actor's count leaves out the turn under way, which a renewal would spend on itself.
    had = [
        a.turns + (each is outlook.me) for a in each.unit.passives.statuses if a.status.id == effect.status
    ]
    turns = min(effect.duration, max(1, each.rounds_left * each.pace)) - sum(had)
    return _worth_per_turn(outlook, each, passive) * max(0, turns)


def gain(outlook: Outlook, each: CreatureValues, effect: Effect) -> float:
    amount = mean(effect.amount)
    match effect:
        case Damage():
            return -min(amount, each.hp) * each.hp_worth - (each.bounty if amount >= each.hp else 0)
        case Heal():
            healed, most = min(amount, each.unit.health.maximum - each.hp), each.unit.health.maximum
            # Each point is worth less than the last, as the one who has it gets safer.
            thinning = (each.hp + most / 4) / (each.hp + healed / 2 + most / 4)
            return healed * each.hp_worth * thinning * outlook.caution * _HEALING
        case ShiftTurn():
            return shift_worth(outlook, each, percent_later(effect))
        case GiveStatus():
            return _status(outlook, each, effect)
        case LiftStatuses():
            turns, lifted = each.rounds_left * each.pace, effect.lifted(each.unit)
            return -fsum(
                _worth_per_turn(outlook, each, a.status.passive) * min(a.turns, turns) for a in lifted
            )
    return effect.worth() * each.hp_worth


def momentum_worth(outlook: Outlook, kind: str) -> float:
    """Of leaving some: what it would add to the best turn of an ally who acts before the Round clears it."""
    state, me = outlook.state, outlook.me
    if state.momentum is None or any((t.side, t.kind) == (me.side, kind) for t in state.momentum.tokens):
        return 0.0
    gains = (
        ally.turn_worth * combo.power / 100
        for ally in outlook.teams[me.side]
        if ally is not me and is_still_to_act(state.markers, ally.id)
        for move in ally.unit.sheet.moves
        for combo in move.combos
        if combo.kind == kind
    )
    return _MOMENTUM * max(gains, default=0.0)
