"""Finisher's side of the contract."""

from collections import Counter

import pytest

from systems.bouts.events import Aimed
from systems.core.events import Damaged
from systems.finisher import orders
from systems.finisher.state import strength_of
from systems.mechanics.morale import FinisherCalled
from tests.contract import bouts

EVENTS = {
    "finisher-called", "answer-earned", "reacted", "mana-changed", "morale-changed", "status-gained",
    "status-lost", "triggered", "restored", "fell", "joined", "marker-moved",
}  # fmt: skip
SILENT = {"turn-closed"}
ORDERS = [
    "Use nova at ogre", "Use nova at ada and bo", "Use old-glory at moth", "Use hook at ogre and moth",
    "Use squall at imp", "Use taunt", "Improvise level 7 splash at ogre and moth", "Improvise level 9 at ada",
    "Improvise level 3 power speed at bo", "Use taunt at ada react dodge", "Dodge", "Counter", "Cover",
    "Cover by imp", "Cover by bo", "Skip", "20", "101",
]  # fmt: skip


def check_invariants(battle, before, now):
    bouts.check_invariants(battle, before, now)
    for unit in now.units.values():
        was = before.units[unit.id].morale
        assert 0 <= unit.mana.value <= unit.mana.maximum and abs(unit.morale.value) <= 100
        if unit.morale.fired_in != was.fired_in:
            assert was.fired_in is None or unit.morale.fired_in >= was.fired_in + 2
    if battle.pending and battle.pending.kind == "react":
        assert now.target.standing and battle.pending.unit == now.target.id
        assert battle.pending.side == now.target.side != now.actor.side
    if battle.winner:
        callers = {event.unit for event in battle.events if isinstance(event, FinisherCalled)}
        assert callers == {unit.id for unit in now.units.values() if unit.morale.fired_in}


def _first(battle, kind, start):
    return next(event for event in battle.events[start:] if isinstance(event, kind))


def _check_strike(battle, seen):
    """The d100 is about to be typed."""
    start, snapshot = len(battle.events), battle.snapshot()
    for face, hits in ((seen.chance + 1, False), (seen.chance, True)):
        battle.restore(snapshot)
        battle.submit(str(face))
        aimed = _first(battle, Aimed, start)
        assert (aimed.hit, aimed.terms) == (hits, seen.accuracy)
    amounts, landed = [], battle.snapshot()
    for face in range(1, 21) if battle.pending and battle.pending.purpose == "barrage" else [None]:
        battle.restore(landed)
        if face:
            battle.submit(str(face))
        amounts.append(_first(battle, Damaged, start).amount)
    assert seen.spread == pytest.approx({n: times / len(amounts) for n, times in Counter(amounts).items()})
    assert (seen.low[0], seen.high[0]) == (min(amounts), max(amounts))
    battle.restore(snapshot)


def check_forecasts(battle, answer):
    """What both sides are shown before a strike is what every fall of its dice gives."""
    while decision := battle.pending:
        duel = battle.observe(None)
        answer(battle)
        text = battle.answers[-1].order
        if decision.kind == "turn":
            at_first, order = duel, orders.NOTATION.parse(text)
        elif decision.kind == "react":
            reaction, taker = orders.read_reaction(duel, text)
            seen = orders.blow_against(duel, reaction, strength_of(duel.target, reaction), taker).forecast()
            if reaction != "cover":
                ahead = orders.blows(at_first, order, reaction)[order.targets.index(taker.id)].forecast()
                # A fall in mid-Splash may set off a passive that changes the damage to come.
                assert ahead == seen if taker.id == order.targets[0] else ahead.accuracy == seen.accuracy
            if battle.pending.purpose == "hit":
                _check_strike(battle, seen)
