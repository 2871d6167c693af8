"""Random fights with every mechanic in them."""

from collections import Counter
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from game.api import Battle, load_scenario, play, replay, save_recording
from game.match import answer_with, bots_for
from systems.core.events import BarsChanged

EVERYTHING = Path(__file__).with_name("everything.toml")
FIGHT = load_scenario(EVERYTHING)
SEEDS = st.integers(0, 10**9)


def quickly(examples):
    return settings(max_examples=examples, derandomize=True, deadline=None, database=None)


def step(battle):
    """One tick, or one answer of the random bot."""
    if not battle.tick():
        answer_with(battle, bots_for(battle, "random", "random"), advance=False)


@quickly(20)
@given(SEEDS, st.booleans())
def test_a_fight_restored_at_every_tick_equals_its_untouched_twin(seed, typed):
    twin = play(Battle(FIGHT, seed, typed_dice=typed), "random", "random")
    rewound, moved = (Battle(FIGHT, seed, typed_dice=typed, advance=False) for _ in range(2))
    while not rewound.winner:
        snapshot = rewound.snapshot()
        for _ in range(3):
            if not rewound.winner:
                step(rewound)
        rewound.restore(snapshot)
        step(rewound)

        snapshot, moved = moved.snapshot(), Battle(FIGHT, advance=False)
        moved.restore(snapshot)
        step(moved)
    assert rewound.result() == moved.result() == twin.result()
    assert rewound.answers == moved.answers == twin.answers


@quickly(40)
@given(SEEDS)
def test_the_invariants_hold_after_every_tick(seed):
    battle, gone = Battle(FIGHT, seed), set()
    while battle.pending and battle.pending.kind == "place":
        step(battle)
    while not battle.winner:
        step(battle)
        seen = battle.picture(None)
        players = Counter(piece.at for piece in seen.on_field("player"))
        monsters = Counter(square for piece in seen.on_field("enemy") for square in piece.squares)
        assert max(players.values(), default=0) <= 4 and max(monsters.values(), default=0) <= 1
        assert not players.keys() & monsters.keys()
        assert all(min(x, y) >= 0 and seen.rows[y][x] in ".E" for x, y in players + monsters)
        for piece in seen.pieces.values():
            assert 0 <= piece.hp <= piece.max_hp and 0 <= (piece.sp or 0) <= piece.max_sp
            assert not piece.present or (piece.hp > 0 and piece.id not in gone)
            assert piece.state != "ok" or piece.sp != 0
            assert piece.state != "insane" or piece.sp < piece.max_sp
        gone |= {piece.id for piece in seen.pieces.values() if piece.state in ("dead", "escaped")}


@quickly(30)
@given(SEEDS)
def test_the_events_account_for_every_point_of_hp_and_all_have_words(seed):
    battle = Battle(FIGHT, seed, advance=False)
    hp = {name: unit["hp"] for name, unit in battle.result()["units"].items()}
    play(battle, "random", "random")
    for event in battle.events:
        if isinstance(event, BarsChanged):
            hp[event.unit] += event.hp_change
            assert hp[event.unit] == event.hp
        elif type(event).__name__ == "Endured":
            hp[event.unit] = 1
    assert hp == {name: unit["hp"] for name, unit in battle.result()["units"].items()}
    assert len(battle.lines()) == len(battle.events)


@quickly(10)
@given(SEEDS, st.sampled_from(["player", "enemy"]))
def test_a_sandbox_can_be_played_on_from_any_decision(seed, side):
    battle = Battle(FIGHT, seed, typed_dice=True)
    while battle.pending:
        with battle.view(side).sandbox() as sandbox:
            sandbox.submit("")
            while sandbox.pending and not sandbox.pending.opens_turn:
                sandbox.submit("")
        answer_with(battle, bots_for(battle, "random", "random"))


def test_any_fight_replays_from_its_recording(tmp_path):
    for seed in range(6):
        battle = play(Battle(FIGHT, seed, typed_dice=bool(seed % 2)), "random", "random")
        save_recording(battle, tmp_path / "fight.json")
        assert replay(tmp_path / "fight.json").result() == battle.result()


def test_these_fights_do_reach_every_mechanic():
    results = (play(Battle(FIGHT, seed), "random", "random").result() for seed in range(20))
    kinds = {event["type"] for result in results for event in result["events"]}
    assert kinds >= {"arrived", "summoned", "went-insane", "fell", "rolled", "terrain-broke", "status-lost"}
