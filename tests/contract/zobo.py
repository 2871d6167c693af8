"""The grid's side of the contract."""

from collections import Counter
from itertools import takewhile

from components.grid import GAPS, WALKABLE
from systems.core.events import Rolled
from systems.mechanics.morale import FinisherCalled
from systems.zobo.events import TurnBegan
from systems.zobo.terrain import terrain_of

EVENTS = {"arrived", "summoned", "went-insane", "fell", "rolled", "terrain-broke", "status-lost"}
RICH_EVENTS = {
    "tiles-changed", "tile-triggered", "terrain-broke", "collided", "phase-began", "form-changed", "spawned",
    "trigger-fired", "counted", "goal-changed", "goal-met", "sat-out", "summoned",
}  # fmt: skip
# A spawn is told by its arrival.
SILENT = {"goal-changed", "spawned"}
ORDERS = [
    "Move Up * 6",
    "Attack Left * 6",
    "Wind Up 2",
    "Flurry 9 Up",
    "Escape, Move Up",
    "Place 99 99",
    "Delay 1",
]


def check_invariants(battle, before, now):
    if battle.pending and battle.pending.kind == "place":
        return
    players = Counter(piece.at for piece in now.on_field("player"))
    monsters = Counter(at for piece in now.on_field() if piece.side != "player" for at in piece.squares)
    assert max(players.values(), default=0) <= now.rules.stack and max(monsters.values(), default=0) <= 1
    assert not players.keys() & monsters.keys()
    assert all(min(x, y) >= 0 and now.rows[y][x] in WALKABLE + GAPS for x, y in players + monsters)
    assert now.rows == terrain_of(now.terrain.signs, now.terrain.tiles).rows
    for piece in now.units.values():
        assert 0 <= piece.hp <= piece.max_hp and 0 <= (piece.sp or 0) <= piece.max_sp
        # A step's blows are simultaneous, and a typed die can pause it before their tolls are taken.
        if not now.rolling:
            assert not piece.present or piece.hp > 0
            assert piece.state != "ok" or piece.sp != 0
            assert piece.state != "insane" or piece.sp < piece.max_sp
        if piece.present and (owner := now.units.get(piece.sheet.part_of)):
            was, owner_was = before.units[piece.id].at, before.units[owner.id].at
            assert owner.present
            if owner.sheet.size == before.units[owner.id].sheet.size:
                assert all(piece.at[n] - owner.at[n] == was[n] - owner_was[n] for n in (0, 1))
    for name, piece in before.units.items():
        assert piece.state not in ("dead", "escaped") or now.units[name].state == piece.state
    if now.rules.mix:
        _check_mix(battle, now)


def _check_mix(battle, now):
    for piece in now.units.values():
        assert (piece.drive is not None) == ("drive" in now.rules.mix)
        assert (piece.morale is not None) == ("morale" in now.rules.mix)
        assert piece.drive is None or 0 <= piece.drive.value <= piece.drive.maximum
        assert piece.morale is None or abs(piece.morale.value) <= 100
    makers = [token.maker for token in now.momentum.tokens]
    assert len(makers) == len(set(makers))
    if not (battle.pending and battle.pending.opens_turn):
        return
    assert not makers
    turn, fired = 0, {}
    for event in battle.events:
        turn = event.turn if isinstance(event, TurnBegan) else turn
        if isinstance(event, FinisherCalled):
            assert turn - fired.get(event.unit, -1) >= 2
            fired[event.unit] = turn


def _before_any_die(events):
    return list(takewhile(lambda event: not isinstance(event, Rolled), events))


def check_forecasts(battle, answer):
    """A sandbox that is told every queue plays the real turn, as far as the first die."""
    while not battle.pending.opens_turn:
        answer(battle)
    while battle.pending:
        sandbox, start = battle.view("player").sandbox(), len(battle.events)
        while True:
            answer(battle)
            if battle.answers[-1].kind in ("turn", "escape"):
                sandbox.submit(battle.answers[-1].order)
            if battle.pending is None or battle.pending.opens_turn:
                break
        assert _before_any_die(sandbox.events) == _before_any_die(battle.events[start:]) != []
