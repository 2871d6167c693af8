"""What every rule set must do, in random fights.

A rule set brings two files to this folder: a fight with all its mechanics, and a module with
`EVENTS` (kinds that the fight must reach), `SILENT` (kinds that may have no words), `ORDERS` (mostly
illegal ones), `check_invariants` and `check_forecasts`. One whose units take turns must then do it all
again under each initiative, and any that borrows mechanics with each mix of them. Its `MIXED`, if it has one,
is added to the file for those.
"""

from random import Random
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from components.turn_order import Method
from game.api import Battle, play, replay, save_recording
from game.match import answer_with, bots_for
from game.registry import rule_names, rule_set
from systems.core.events import BarsChanged
from tests.contract.fights import MIXES, SIGNS, TURN_BASED, Fight
from tests.support.fights import refusal

SEEDS = st.integers(0, 10**9)
NONSENSE = ["?", "Use", "Use nothing at nobody", "0", "-1", ",,x", "\0", "é" * 5000]
every_rule_set = pytest.mark.parametrize("fight", [Fight(rules) for rules in rule_names()], ids=rule_names())


def quickly(examples):
    return settings(max_examples=examples, derandomize=True, deadline=None, database=None)


def answer(battle, advance=True):
    answer_with(battle, bots_for(battle, "random", "random"), advance)


def step(battle):
    """One tick, or one answer of the random bot."""
    if not battle.tick():
        answer(battle, advance=False)


@every_rule_set
@quickly(15)
@given(SEEDS)
def test_random_legal_play_ends_and_the_invariants_hold_after_every_tick(fight, seed):
    battle = Battle(fight.scenario, seed)
    before = battle.observe(None)
    for _ in range(5000):
        step(battle)
        now = battle.observe(None)
        fight.own.check_invariants(battle, before, now)
        if battle.winner:
            break
        before = now
    assert battle.winner and battle.pending is None
    assert [event.winner for event in battle.events if hasattr(event, "winner")] == [battle.winner]


@every_rule_set
@quickly(6)
@given(SEEDS, st.booleans())
def test_a_fight_restored_at_every_tick_equals_its_untouched_twin(fight, seed, typed):
    twin = play(Battle(fight.scenario, seed, typed_dice=typed), "random", "random")
    rewound, moved = (Battle(fight.scenario, seed, typed_dice=typed, advance=False) for _ in range(2))
    while not rewound.winner:
        snapshot = rewound.snapshot()
        for _ in range(3):
            if not rewound.winner:
                step(rewound)
        rewound.restore(snapshot)
        step(rewound)

        snapshot, moved = moved.snapshot(), Battle(fight.scenario, advance=False)
        moved.restore(snapshot)
        step(moved)
    assert rewound.result() == moved.result() == twin.result()
    assert rewound.answers == moved.answers == twin.answers


@every_rule_set
@quickly(10)
@given(SEEDS)
def test_pausing_for_typed_dice_changes_nothing(fight, seed):
    seeded = play(Battle(fight.scenario, seed), "random", "random")
    typed = Battle(fight.scenario, seed, typed_dice=True)
    orders = iter(seeded.answers)
    while decision := typed.pending:
        typed.submit("" if decision.kind == "roll" else next(orders).order)
    assert typed.result() == seeded.result()


@every_rule_set
@quickly(5)
@given(SEEDS)
def test_forecasts_match_outcomes(fight, seed):
    fight.own.check_forecasts(Battle(fight.scenario, seed, typed_dice=True), answer)


@every_rule_set
@quickly(10)
@given(SEEDS)
def test_a_refused_order_changes_nothing_and_any_other_is_taken(fight, seed):
    battle, rng = Battle(fight.scenario, seed, typed_dice=True), Random(seed)
    while battle.pending:
        before = battle.snapshot()
        for order in rng.sample([*NONSENSE, *fight.own.ORDERS], 6):
            if battle.why_not(order) is None:
                battle.submit(order)
                battle.restore(before)
            else:
                assert refusal(battle, order)
            assert battle.snapshot() == before
        answer(battle)
    assert refusal(battle, "") == "the fight is over"


@every_rule_set
@quickly(20)
@given(SEEDS)
def test_the_events_account_for_every_point_of_hp_and_have_words(fight, seed):
    battle = Battle(fight.scenario, seed, advance=False)
    hp = {name: unit["hp"] for name, unit in battle.result()["units"].items()}
    play(battle, "random", "random")
    for event in battle.events:
        kind = event.__struct_config__.tag
        if isinstance(event, BarsChanged):
            hp[event.unit] += event.hp_change
            assert hp[event.unit] == event.hp
        elif kind == "endured":
            hp[event.unit] = 1
        elif kind == "spawned":
            hp[event.unit] = event.hp
        assert rule_set(fight.rules).narrate(event, battle.names) or kind in fight.own.SILENT
    assert hp == {name: unit["hp"] for name, unit in battle.result()["units"].items()}


@every_rule_set
@quickly(8)
@given(SEEDS, st.sampled_from(["player", "enemy"]))
def test_a_view_can_be_read_and_its_sandbox_played_on_from_any_decision(fight, seed, side):
    battle = Battle(fight.scenario, seed, typed_dice=True)
    while battle.pending:
        before, view = battle.snapshot(), battle.view(side)
        assert view.state["units"]
        with view.sandbox() as sandbox:
            sandbox.submit("")
            while sandbox.pending and not sandbox.pending.opens_turn:
                sandbox.submit("")
        assert battle.snapshot() == before
        answer(battle)


def check_replay(fight, seed, folder):
    battle = play(Battle(fight.scenario, seed, typed_dice=bool(seed % 2)), "random", "random")
    save_recording(battle, folder / "fight.json")
    assert replay(folder / "fight.json").result() == battle.result()


@every_rule_set
def test_any_fight_replays_from_its_recording(fight, tmp_path):
    for seed in range(6):
        check_replay(fight, seed, tmp_path)


@every_rule_set
def test_these_fights_do_reach_every_mechanic(fight):
    results = (play(Battle(fight.scenario, seed), "random", "random").result() for seed in range(20))
    assert not fight.own.EVENTS - {event["type"] for result in results for event in result["events"]}


@pytest.mark.parametrize("initiative", get_args(Method))
@pytest.mark.parametrize("rules", TURN_BASED)
def test_every_pairing_of_rule_set_and_initiative_keeps_the_contract(rules, initiative, tmp_path):
    fight, seed = Fight(rules, initiative), 2 * get_args(Method).index(initiative) + 1
    assert Battle(fight.scenario).observe(None).markers.method == initiative
    check_everything_once(fight, seed, tmp_path)


def check_everything_once(fight, seed, folder, typed=True):
    for test, *more in (
        (test_random_legal_play_ends_and_the_invariants_hold_after_every_tick,),
        (test_a_fight_restored_at_every_tick_equals_its_untouched_twin, typed),
        (test_pausing_for_typed_dice_changes_nothing,),
        (test_forecasts_match_outcomes,),
        (test_a_refused_order_changes_nothing_and_any_other_is_taken,),
        (test_the_events_account_for_every_point_of_hp_and_have_words,),
        (test_a_view_can_be_read_and_its_sandbox_played_on_from_any_decision, "player"),
    ):
        seed += 2
        test.hypothesis.inner_test(fight, seed, *more)
    check_replay(fight, seed, folder)
    # In a rich fight `normal` is slow, and has a test of its own.
    assert play(Battle(fight.scenario, seed), "casual" if fight.rich else "normal", "easy").winner


@pytest.mark.parametrize("fight", MIXES, ids=lambda fight: fight.name)
def test_every_allowed_mix_keeps_the_contract(fight, tmp_path):
    check_everything_once(fight, 2 * MIXES.index(fight) + 1, tmp_path, typed=False)
    results = (play(Battle(fight.scenario, seed), "random", "random").result() for seed in range(3))
    wanted = {SIGNS[mechanic] for mechanic in fight.mix}
    assert any(wanted <= {event["type"] for event in result["events"]} for result in results)
