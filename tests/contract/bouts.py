"""What holds after every tick of any bout: High Roll, Finisher or Tempo."""

from collections import Counter

NEXT_STATES = {"waiting": {"waiting", "ok", "dead"}, "ok": {"ok", "dead"}, "dead": {"dead"}}


def check_invariants(battle, before, now):
    for unit in now.units.values():
        _check_unit(unit, before.units[unit.id], now.markers.round)
    standing = {unit.id for unit in now.units.values() if unit.standing}
    _check_turns(now, before, standing)
    if battle.pending and battle.pending.kind in ("turn", "more"):
        assert battle.pending.unit == now.markers.acting in standing
    sides = {now.units[name].side for name in standing}
    if battle.winner == "draw":
        assert not sides or now.markers.round == now.bout.max_rounds
    elif battle.winner:
        assert sides == {battle.winner}
    elif not (battle.pending or _is_mid_tick(battle)):
        assert len(sides) == 2


def _is_mid_tick(battle):
    """A die that is typed for what a unit does as it falls comes before the verdict of that tick."""
    return battle.typed_dice and battle._world.flow.cursor


def _check_unit(unit, was, round_number):
    state, statuses = unit.presence.state, unit.passives.statuses
    assert 0 <= unit.health.hp <= unit.health.maximum
    assert unit.drive is None or 0 <= unit.drive.value <= unit.drive.maximum
    assert (state == "dead") == (unit.health.hp == 0)
    assert state in NEXT_STATES[was.presence.state]
    assert (state == "waiting") == ((unit.info.arrives or 0) > round_number)
    assert unit.standing or not statuses
    assert len({applied.status.id for applied in statuses}) == len(statuses)
    assert all(applied.turns >= 0 for applied in statuses)
    assert not Counter(was.spent.ids) - Counter(unit.spent.ids)


def _check_turns(now, before, standing):
    markers = now.markers
    assert before.markers.round <= markers.round <= now.bout.max_rounds
    # Typed dice can pause a fight before its first order is arranged.
    if markers.order or markers.round:
        assert sorted(markers.order) == sorted(standing)
    if markers.method == "action-value":
        assert markers.now >= before.markers.now
        assert all(wait.due >= markers.now for wait in markers.waits)
    else:
        assert all(len(turns) == len(set(turns)) for turns in markers.history)
        for number, turns in enumerate(markers.history[:-1], start=1):
            assert {name for name in standing if (now.units[name].info.arrives or 0) <= number} <= set(turns)
