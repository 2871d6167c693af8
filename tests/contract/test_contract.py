"""What every rule set must do, in random fights.

A rule set brings two files to this folder: a fight with all its mechanics, and a module with
`EVENTS` (kinds that the fight must reach), `SILENT` (kinds that may have no words), `ORDERS` (mostly
illegal ones), `check_invariants` and `check_forecasts`.
"""

from functools import cache
from importlib import import_module
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.api import Battle, load_scenario, play, replay, save_recording
from game.match import answer_with, bots_for
from game.scenario.formats import rule_names
from systems.core.events import BarsChanged
from systems.core.ruleset import rule_set
from tests.fights import refusal

pytestmark = pytest.mark.parametrize("rules", rule_names())
SEEDS = st.integers(0, 10**9)
NONSENSE = ["?", "Use", "Use nothing at nobody", "0", "-1", ",,x", "\0", "é" * 5000]


@cache
def fight(rules):
    return load_scenario(Path(__file__).with_name(f"{rules}.toml"))


def own(rules):
    return import_module(f"tests.contract.{rules}")


def quickly(examples):
    return settings(max_examples=examples, derandomize=True, deadline=None, database=None)


def answer(battle, advance=True):
    answer_with(battle, bots_for(battle, "random", "random"), advance)


def step(battle):
    """One tick, or one answer of the random bot."""
    if not battle.tick():
        answer(battle, advance=False)


@quickly(25)
@given(SEEDS)
def test_random_legal_play_ends_and_the_invariants_hold_after_every_tick(rules, seed):
    battle = Battle(fight(rules), seed)
    before = battle.picture(None)
    for _ in range(5000):
        step(battle)
        now = battle.picture(None)
        own(rules).check_invariants(battle, before, now)
        if battle.winner:
            break
        before = now
    assert battle.winner and battle.pending is None
    assert [event.winner for event in battle.events if hasattr(event, "winner")] == [battle.winner]


@quickly(10)
@given(SEEDS, st.booleans())
def test_a_fight_restored_at_every_tick_equals_its_untouched_twin(rules, seed, typed):
    twin = play(Battle(fight(rules), seed, typed_dice=typed), "random", "random")
    rewound, moved = (Battle(fight(rules), seed, typed_dice=typed, advance=False) for _ in range(2))
    while not rewound.winner:
        snapshot = rewound.snapshot()
        for _ in range(3):
            if not rewound.winner:
                step(rewound)
        rewound.restore(snapshot)
        step(rewound)

        snapshot, moved = moved.snapshot(), Battle(fight(rules), advance=False)
        moved.restore(snapshot)
        step(moved)
    assert rewound.result() == moved.result() == twin.result()
    assert rewound.answers == moved.answers == twin.answers


@quickly(10)
@given(SEEDS)
def test_pausing_for_typed_dice_changes_nothing(rules, seed):
    seeded = play(Battle(fight(rules), seed), "random", "random")
    typed = Battle(fight(rules), seed, typed_dice=True)
    orders = iter(seeded.answers)
    while decision := typed.pending:
        typed.submit("" if decision.kind == "roll" else next(orders).order)
    assert typed.result() == seeded.result()


@quickly(5)
@given(SEEDS)
def test_forecasts_match_outcomes(rules, seed):
    own(rules).check_forecasts(Battle(fight(rules), seed, typed_dice=True), answer)


@quickly(10)
@given(SEEDS)
def test_a_refused_order_changes_nothing_and_any_other_is_taken(rules, seed):
    battle, rng = Battle(fight(rules), seed, typed_dice=True), Random(seed)
    while battle.pending:
        before = battle.snapshot()
        for order in rng.sample([*NONSENSE, *own(rules).ORDERS], 6):
            if battle.why_not(order) is None:
                battle.submit(order)
                battle.restore(before)
            else:
                assert refusal(battle, order)
            assert battle.snapshot() == before
        answer(battle)
    assert refusal(battle, "") == "the fight is over"


@quickly(20)
@given(SEEDS)
def test_the_events_account_for_every_point_of_hp_and_have_words(rules, seed):
    battle = Battle(fight(rules), seed, advance=False)
    hp = {name: unit["hp"] for name, unit in battle.result()["units"].items()}
    play(battle, "random", "random")
    for event in battle.events:
        kind = event.__struct_config__.tag
        if isinstance(event, BarsChanged):
            hp[event.unit] += event.hp_change
            assert hp[event.unit] == event.hp
        elif kind == "endured":
            hp[event.unit] = 1
        assert rule_set(rules).narrate(event, battle.scenario.names) or kind in own(rules).SILENT
    assert hp == {name: unit["hp"] for name, unit in battle.result()["units"].items()}


@quickly(8)
@given(SEEDS, st.sampled_from(["player", "enemy"]))
def test_a_view_can_be_read_and_its_sandbox_played_on_from_any_decision(rules, seed, side):
    battle = Battle(fight(rules), seed, typed_dice=True)
    while battle.pending:
        before, view = battle.snapshot(), battle.view(side)
        assert view.state["units"]
        with view.sandbox() as sandbox:
            sandbox.submit("")
            while sandbox.pending and not sandbox.pending.opens_turn:
                sandbox.submit("")
        assert battle.snapshot() == before
        answer(battle)


def test_any_fight_replays_from_its_recording(rules, tmp_path):
    for seed in range(6):
        battle = play(Battle(fight(rules), seed, typed_dice=bool(seed % 2)), "random", "random")
        save_recording(battle, tmp_path / "fight.json")
        assert replay(tmp_path / "fight.json").result() == battle.result()


def test_these_fights_do_reach_every_mechanic(rules):
    results = (play(Battle(fight(rules), seed), "random", "random").result() for seed in range(20))
    assert not own(rules).EVENTS - {event["type"] for result in results for event in result["events"]}
