"""The rows' side of the contract."""

from collections import Counter, defaultdict
from itertools import takewhile

import pytest
from msgspec.structs import replace

from systems.core.events import BarsChanged
from systems.rows import events
from systems.rows.forecast import forecast, planned
from systems.rows.notation import parse, write
from systems.turn_order.events import TurnClosed

EVENTS = {
    "dazed", "revived", "refreshed", "rewarded", "marker-moved", "momentum-spent", "row-taken",
    "status-removed", "ward-changed", "triggered",
}  # fmt: skip
SILENT = {"turn-closed", "ward-changed"}
ORDERS = [
    "Reposition", "Dash", "Hold", "Forfeit", "Defend quicken", "Attack at moth", "Attack at bo with sabre",
    "Overdrive doom at ogre", "Quick ward", "Use sweep at ogre and ada combo fire", "Use storm at ada by 1",
    "Use cheer", "Item bomb at ogre", "luck -4", "luck +11", "Shorten", "Back", "Use finisher at ogre",
    "Use cold-word at ada",
]  # fmt: skip
MIXED = {"lent": {"sp_percent": 15, "threshold": 30, "finisher_potency": "1d2+20", "white_potency": "1d2+9"}}


def check_invariants(battle, before, now):
    for unit in now.units.values():
        kit, reserves, stance = unit.kit, unit.reserves, unit.stance
        bars = [(unit.health.hp, unit.health.maximum), (unit.drive.value, unit.drive.maximum)]
        bars += [(reserves.mp, kit.max_mp), (reserves.lp, kit.max_lp)]
        bars += [(left, weapon.ammo or 0) for left, weapon in zip(reserves.ammo, kit.weapons, strict=True)]
        bars += [(unit.sanity.sp, unit.sanity.maximum)] if unit.sanity else []
        bars += [(unit.morale.value + 100, 200)] if unit.morale else []
        assert all(0 <= value <= most for value, most in bars)
        assert unit.dazed == (unit.health.hp == 0)
        assert not (
            unit.dazed and (unit.passives.statuses or stance.barrier or stance.bubble or stance.defending)
        )
        assert before.units[unit.id].present or not unit.present
    if (asked := battle.pending) and asked.kind in ("turn", "more"):
        assert now.units[asked.unit].presence.state != "insane"
    present = {unit.id for unit in now.units.values() if unit.present}
    # Typed dice can pause a fight before its first order is arranged.
    if now.markers.order or now.markers.round:
        assert sorted(now.markers.order) == sorted(present)
    if now.markers.method != "action-value":
        assert all(len(turns) == len(set(turns)) for turns in now.markers.history)
        assert all(present <= set(turns) for turns in now.markers.history[:-1])
    assert all(now.units[token.maker].side == token.side for token in now.momentum.tokens)


def _to_next_die(battle):
    """Spend no LP and let every effect's chance fail, up to the next die of the ability's own."""
    while (decision := battle.pending) and decision.kind not in ("turn", "more"):
        # The insane are never asked, so the next die may be of a later turn.
        if battle.scenario.mix and battle.observe(None).actor.presence.state == "insane":
            return None
        if decision.purpose in ("hit", "damage"):
            return decision
        battle.submit("100" if decision.purpose == "chance" else "")
    return None


def _every_way(battle, start, chance=1.0):
    """The events of the action, and their chance, for every fall of its damage dice."""
    if (die := _to_next_die(battle)) is None:
        yield list(takewhile(lambda e: not isinstance(e, TurnClosed), battle.events[start:])), chance
        return
    snapshot = battle.snapshot()
    for face in range(1, die.sides + 1):
        battle.restore(snapshot)
        battle.submit(str(face))
        yield from _every_way(battle, start, chance / die.sides)


def _faces_by_outcome(battle):
    faces, snapshot = defaultdict(list), battle.snapshot()
    for face in range(1, 101):
        battle.submit(str(face))
        _to_next_die(battle)
        checked = next(e for e in battle.events[len(snapshot.events) :] if isinstance(e, events.Checked))
        faces[checked.outcome].append(face)
        battle.restore(snapshot)
    return faces


def _check_order(battle, order):
    field, start = battle.observe(None), len(battle.events)
    usage = planned(field, order)
    target = usage.targets[0]
    seen = forecast(usage, field.units[target])
    battle.submit(write(order))
    faces = {"hit": [None] * 100} if usage.ability.kind == "other" else _faces_by_outcome(battle)
    assert seen.odds == {outcome: len(found) for outcome, found in faces.items()}
    snapshot, sums = battle.snapshot(), Counter()
    for outcome, found in faces.items():
        battle.restore(snapshot)
        if found[0]:
            battle.submit(str(found[0]))
        amounts = []
        for happened, chance in _every_way(battle, start):
            blows = [e.amount for e in happened if isinstance(e, BarsChanged) and e.unit == target]
            amounts.append(blows[0] if blows else 0)
            sums["mean"] += amounts[-1] * chance * len(found) / 100
        assert seen.ranges[outcome] == (min(amounts), max(amounts))
    assert seen.mean == pytest.approx(sums["mean"])


def check_forecasts(battle, answer):
    """Each order's forecast for its first target is what playing out every fall of the dice gives."""
    while decision := battle.pending:
        before = battle.snapshot()
        answer(battle)
        if decision.kind not in ("turn", "more"):
            continue
        order, after = parse(battle.answers[-1].order), battle.snapshot()
        if order.targets and order.targets[0] != decision.unit and order.ability not in ("ward", "cheer"):
            battle.restore(before)
            _check_order(battle, replace(order, targets=order.targets[:1]))
            battle.restore(after)
