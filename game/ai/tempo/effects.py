"""What an effect is worth to the creature that receives it."""

from math import fsum

from components.effects import Effect, Passive
from game.ai.amounts import mean
from game.ai.passives import firings
from game.ai.tempo.outlook import CreatureValues, TempoOutlook
from game.ai.tempo.timing import shift_worth, speed_worth
from systems.bouts.effects import ShiftTurn
from systems.bouts.rounds import LEAST_PERCENT
from systems.effects.shared import Damage, GiveStatus, Heal, Kill, LiftStatuses
from systems.objectives.effects import FieldEffect
from systems.tempo.combos import is_still_to_act

# What is still to come is worth less than damage now: its holder may fall first, or the fight may end.
_STATUS, _HEALING, _MOMENTUM = 0.5, 0.6, 0.6


def percent_later(effect: Effect) -> float:
    return effect.direction * effect.average if isinstance(effect, ShiftTurn) else 0


def _bonus(outlook: TempoOutlook, each: CreatureValues, name: str, value: int) -> float:
    if name == "speed":
        return speed_worth(outlook, each, value)
    if name == "defense":
        spared = 1 - 100 / max(LEAST_PERCENT, 100 + value)
        peril, stakes = outlook.peril[each.side], outlook.stakes
        if each.id in stakes.named and stakes.fall(each.unit) > 0:
            # Its foes know what hangs on it too.
            fire = min(each.hp, fsum([foe.threat for foe in outlook.foes_of(each)]))
            peril = outlook.harm(each, fire, 1 if fire == each.hp else 0)
        return spared * peril / each.pace * (outlook.caution if value > 0 else 1)
    # Accuracy over 100 is lost, and most moves have 100.
    share = min(value, 10) if name == "accuracy" else value
    return max(-1, share / 100) * each.turn_worth


def _worth_per_turn(outlook: TempoOutlook, each: CreatureValues, passive: Passive, nested: bool) -> float:
    """A status that gives or lifts statuses is followed one step, and then is `nested`."""
    worth, foes = -each.turn_worth if passive.holds else 0.0, outlook.foes_of(each)
    for name, value in passive.bonuses:
        worth += _bonus(outlook, each, name, value)
    for effect, times in firings(passive, each.side, len(outlook.teams[each.side]), len(foes)):
        if not (nested and isinstance(effect, GiveStatus | LiftStatuses)):
            worth += times * gain(outlook, foes[0] if times < 0 and foes else each, effect, nested=True)
    return worth * _STATUS


def _status(outlook: TempoOutlook, each: CreatureValues, effect: GiveStatus, nested: bool) -> float:
    passive = outlook.state.status(effect.status).passive
    # The actor's count leaves out the turn under way, which a renewal would spend on itself.
    had = [
        a.turns + (each is outlook.me) for a in each.unit.passives.statuses if a.status.id == effect.status
    ]
    turns = min(effect.duration, max(1, each.rounds_left * each.pace)) - sum(had)
    return _worth_per_turn(outlook, each, passive, nested) * max(0, turns)


def gain(outlook: TempoOutlook, each: CreatureValues, effect: Effect, nested: bool = False) -> float:
    amount = mean(effect.amount)
    match effect:
        case Damage():
            return -outlook.harm(each, min(amount, each.hp), 1 if amount >= each.hp else 0)
        case Kill():
            return -outlook.harm(each, each.hp, 1)
        case FieldEffect():
            return outlook.stakes.effect(effect, each.unit)
        case Heal():
            healed, most = min(amount, each.unit.health.maximum - each.hp), each.unit.health.maximum
            # Each point is worth less than the last, as the one who has it gets safer.
            thinning = (each.hp + most / 4) / (each.hp + healed / 2 + most / 4)
            at_stake = -outlook.stakes.harm(each.unit, -healed)
            return (healed * each.hp_worth * thinning * _HEALING + at_stake) * outlook.caution
        case ShiftTurn():
            return shift_worth(outlook, each, percent_later(effect))
        case GiveStatus():
            return _status(outlook, each, effect, nested)
        case LiftStatuses():
            turns, lifted = each.rounds_left * each.pace, effect.lifted(each.unit)
            return -fsum(
                _worth_per_turn(outlook, each, a.status.passive, nested) * min(a.turns, turns) for a in lifted
            )
    return effect.worth_to(each.unit, amount) * each.hp_worth


def momentum_worth(outlook: TempoOutlook, kind: str) -> float:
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
