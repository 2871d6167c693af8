"""High Roll's side of the contract."""

from collections import Counter

import pytest

from systems.bouts.events import Aimed
from systems.core.events import Damaged
from systems.highroll.orders import NOTATION, blows
from tests.contract import bouts

EVENTS = {
    "used", "aimed", "damage-read", "critical", "damaged", "restored", "fell", "joined", "marker-moved",
    "passed", "status-gained", "status-lost", "triggered",
}  # fmt: skip
SILENT = {"turn-closed"}
ORDERS = [
    "Skip", "Attack", "Attack at moth", "Attack at ada unarmed", "Attack at cy", "Attack at ogre and moth",
    "Cast ice at bo", "Cast fire at ogre unarmed", "Cast wood at ogre", "Use flash", "Use flash at ada",
    "Use rally at bo", "Use trip at ogre", "Use groundbreaker", "Use second-wind", "20", "21",
    "Overdrive at ogre",
]  # fmt: skip


def check_invariants(battle, before, now):
    bouts.check_invariants(battle, before, now)
    for unit in now.units.values():
        assert all((unit.uses_left(ability) or 0) >= 0 for ability in unit.sheet.abilities)


def _each_face(battle, purpose):
    """Rolls each face of the pending die in turn, or does nothing, once, if it is not for this purpose."""
    die, snapshot = battle.pending, battle.snapshot()
    if die is None or die.purpose != purpose:
        yield
        return
    for face in range(1, die.sides + 1):
        battle.restore(snapshot)
        battle.submit(str(face))
        yield


def _check_first_strike(battle, text):
    blow = blows(battle.observe(None), NOTATION.parse(text))[0]
    seen, start = blow.forecast(), len(battle.events)

    def first(kind):
        return next(event for event in battle.events[start:] if isinstance(event, kind))

    battle.submit(text)
    faces = _each_face(battle, "hit" if blow.ability.dice else None)
    outcomes = [battle.snapshot() if first(Aimed).hit else None for _ in faces]
    hits = list(filter(None, outcomes))
    assert seen.chance == 100 * len(hits) / len(outcomes)
    if hits and blow.harms:
        battle.restore(hits[0])
        amounts = Counter(
            first(Damaged).amount for _ in _each_face(battle, "damage" if blow.ability.dice else None)
        )
        assert seen.spread == pytest.approx({amount: n / amounts.total() for amount, n in amounts.items()})


def check_forecasts(battle, answer):
    """Each order's forecast for its first strike is what playing out every face of both dice gives."""
    while decision := battle.pending:
        before = battle.snapshot()
        answer(battle)
        if decision.kind == "turn":
            text, after = battle.answers[-1].order, battle.snapshot()
            battle.restore(before)
            _check_first_strike(battle, text)
            battle.restore(after)
