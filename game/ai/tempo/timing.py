"""The price of time: what it is worth to a creature that its turns come sooner or later."""

from math import fsum

from game.ai.tempo.outlook import CreatureValues, TempoOutlook
from systems.bouts.rounds import LEAST_PERCENT
from systems.turn_order import clock, markers

# A turn to come is worth less than one in hand: its owner may fall first, or the fight may end.
_OWN_TIME, _OTHERS_TIME = 0.95, 0.8
# The share of the actor's own wait that is judged by the foes' turns that it passes, and not by its length.
_BY_PLACES = 0.25
# On a list nobody gains a turn by moving, so to pass a foe is worth this share of one.
_A_PLACE = 0.04


def _on_a_list(outlook: TempoOutlook, each: CreatureValues, percent: float) -> float:
    order = outlook.state.markers.order
    at, places = order.index(each.id), max(1, int(abs(percent)) // markers.PERCENT_A_PLACE)
    passed = order[at + 1 : at + 1 + places] if percent > 0 else order[max(0, at - places) : at]
    foes = sum(outlook.units[name].side != each.side for name in passed)
    return each.turn_worth * _A_PLACE * foes * (-1 if percent > 0 else 1)


def shift_worth(outlook: TempoOutlook, each: CreatureValues, percent: float) -> float:
    """Of an advance, which is negative, or a delay, to a creature that is waiting."""
    if not percent:
        return 0.0
    if (wait := each.wait) is None:
        return _on_a_list(outlook, each, percent)
    left = (wait.due - outlook.state.markers.now) / wait.base_av
    share = max(-left, min(percent / 100, max(0.0, 1 - wait.delayed / wait.base_av)))
    return -share * each.turn_worth * _OTHERS_TIME


def _foe_turns_within(outlook: TempoOutlook, av: float) -> int:
    until = outlook.state.markers.now + av
    waits = (foe.wait for foe in outlook.foes_of(outlook.me) if foe.wait and foe.wait.due < until)
    return sum(1 + int((until - wait.due) // wait.base_av) for wait in waits)


def re_entry_worth(outlook: TempoOutlook, percent: float) -> float:
    """Of all that an order adds to the actor's own next wait."""
    me = outlook.me
    if not percent or me.wait is None:
        return shift_worth(outlook, me, percent)
    usual = clock.av_of(outlook.state.markers, me.wait)
    av = max(1, usual + int(me.wait.base_av * percent / 100))
    passed = _foe_turns_within(outlook, av) - _foe_turns_within(outlook, usual)
    by_places = passed * me.pace / fsum(foe.pace for foe in outlook.foes_of(me)) if passed else 0
    by_length = (av - usual) / me.wait.base_av
    share = max(-1.0, (1 - _BY_PLACES) * by_length + _BY_PLACES * by_places)
    return -share * me.turn_worth * _OWN_TIME


def speed_worth(outlook: TempoOutlook, each: CreatureValues, percent: int) -> float:
    """Of one wait at a Speed changed by this much. Base AV's limits may leave nothing of it."""
    if (wait := each.wait) is None:
        return 0.0
    speed = max(1, each.unit.initiative.speed * max(LEAST_PERCENT, 100 + percent) // 100)
    initiative, pace = each.unit.initiative, outlook.pace
    before, after = clock.base_av(initiative, initiative.speed, pace), clock.base_av(initiative, speed, pace)
    return (before - after) / wait.base_av * each.turn_worth
