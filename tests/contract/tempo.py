"""Tempo's side of the contract."""

from collections import Counter

import pytest

from systems.bouts.events import Aimed
from systems.core.events import Damaged
from systems.tempo.orders import NOTATION, blows
from tests.contract import bouts

EVENTS = {
    "used", "aimed", "critical", "damaged", "restored", "fell", "joined", "clock-set", "wait-changed",
    "speed-changed", "status-gained", "status-lost", "triggered", "passed",
}  # fmt: skip
SILENT = {"turn-closed"}
ORDERS = [
    "Skip", "Skip agile", "Use zap at cog", "Use zap at cog agile", "Use zap at mole strong", "Use zap at bo",
    "Use zap at cog and mole", "Use zap at ada agile strong", "Use rally", "Use rally at bo strong",
    "Use quake", "Use quake at cog", "Use quake strong", "Use mend", "Use glue at cog", "84", "100",
    "Overdrive at cog", "Use zap at cog combo rush",
]  # fmt: skip

check_invariants = bouts.check_invariants


def _after(battle, snapshot, *faces):
    battle.restore(snapshot)
    for face in faces:
        battle.submit(str(face))
    return battle.events[len(snapshot.events) :]


def _first(kind, events):
    return next(event for event in events if isinstance(event, kind))


def _check_blow(battle, blow):
    """`battle` waits for the blow's accuracy roll."""
    seen, snapshot = blow.forecast(), battle.snapshot()
    for face in {1, seen.chance, seen.chance + 1, 100} & set(range(1, 101)):
        assert _first(Aimed, _after(battle, snapshot, face)).hit == (face <= seen.chance)
    if not (blow.move.power and seen.chance):
        return
    shares, plain = Counter(), []
    for crit, faces in ((1, 1), (2, 23)):
        for spread in range(85, 101):
            damaged = _first(Damaged, _after(battle, snapshot, 1, crit, spread))
            shares[damaged.amount] += faces / 24 / 16
            plain += [(damaged.amount, damaged.terms)] * (crit > 1)
    assert dict(seen.spread) == pytest.approx(dict(shares))
    assert (seen.low, seen.high) == (plain[0], plain[-1])


def check_forecasts(battle, answer):
    """Each order's forecast for its first target is what playing out every fall of the dice gives."""
    while decision := battle.pending:
        state = battle.observe(None)
        answer(battle)
        if decision.kind != "turn" or (order := NOTATION.parse(battle.answers[-1].order)).verb == "skip":
            continue
        blow, after = blows(state, order)[0], battle.snapshot()
        if blow.accuracy() is not None:
            _check_blow(battle, blow)
            battle.restore(after)
