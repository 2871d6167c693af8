import gc
import pickle

import esper
import pytest

from game.api import Battle, OrderRefused, ScenarioError
from tests.support.fights import Outcome, asking, effect, hero, monster, refusal, scenario, start, weapon

SPARKS = weapon(speed="fast", effects=[effect("damage", "2d6", color="red")])
DUEL = scenario("..", hero("a", (0, 0), weapon=SPARKS), monster("m", (1, 0)))


def flurry(fight=DUEL, **keys):
    battle = asking("a", Battle(fight, **keys))
    battle.submit("Flurry 2 Right")
    return battle


@pytest.mark.parametrize("order", ["Move Right, Jump", "Attack Right * 6", "Use nothing"])
def test_a_refused_order_changes_nothing(order):
    battle = asking("a", Battle(DUEL))
    before = battle.snapshot()
    refusal(battle, order)
    assert battle.snapshot() == before


def test_a_finished_fight_takes_no_order():
    battle = start("..", hero("a", (0, 0), start={"hp": 0}), monster("m", (1, 0)))
    with pytest.raises(OrderRefused, match="over"):
        battle.submit("")


def test_the_seed_comes_from_the_caller_then_the_file_then_is_zero():
    seeded = scenario("..", hero("a", (0, 0)), monster("m", (1, 0)), seed=7)
    assert (Battle(seeded, 0).seed, Battle(seeded).seed, Battle(DUEL).seed) == (0, 7, 0)


def test_the_hash_follows_the_final_state():
    assert flurry(seed=1).result()["hash"] == flurry(seed=1).result()["hash"] != Battle(DUEL).result()["hash"]


def test_typed_dice_pause_a_flurry_between_its_hits():
    battle = flurry(typed_dice=True)
    asked = battle.pending
    assert (asked.kind, asked.unit, asked.purpose, asked.sides) == ("roll", "a", "amount", 6)
    hp = []
    for roll in "1234":
        hp.append(Outcome(battle).m.hp)
        battle.submit(roll)
    assert (hp, Outcome(battle).m.hp, battle.pending.kind) == ([95, 95, 87, 87], 80, "turn")


@pytest.mark.parametrize("roll", ["0", "7", "two", "1.5", "²"])
def test_a_typed_roll_must_be_on_the_die(roll):
    battle = flurry(typed_dice=True)
    before = battle.snapshot()
    assert "1 to 6" in refusal(battle, roll)
    assert battle.snapshot() == before


def test_empty_answers_leave_the_dice_to_the_seed():
    battle = flurry(typed_dice=True)
    for _ in range(4):
        battle.submit("")
    assert battle.result() == flurry().result()


def test_forced_dice_are_not_asked_for():
    fight = scenario(
        "..", hero("a", (0, 0), weapon=SPARKS), monster("m", (1, 0)), rolls={"amount": [6, 6, 6]}
    )
    battle = flurry(fight, typed_dice=True)
    battle.submit("1")
    assert Outcome(battle).m.hp == 71


def test_a_forced_roll_that_the_die_cannot_show_is_the_files_mistake():
    with pytest.raises(ScenarioError, match="roll 7 is used for a d6"):
        flurry(scenario("..", hero("a", (0, 0), weapon=SPARKS), monster("m", (1, 0)), rolls={"amount": [7]}))


def test_a_snapshot_between_two_dice_keeps_the_first():
    battle = flurry(typed_dice=True)
    battle.submit("6")
    paused = battle.snapshot()
    for other, roll, hp in ((battle, "1", 81), (battle, "6", 66), (Battle(DUEL), "2", 78)):
        other.restore(paused)
        for _ in range(3):
            other.submit(roll)
        assert Outcome(other).m.hp == hp


def test_a_snapshot_brings_its_seed_even_through_another_process():
    battle = flurry(seed=5)
    other = Battle(pickle.loads(pickle.dumps(DUEL)))
    other.restore(pickle.loads(pickle.dumps(battle.snapshot())))
    assert (other.seed, other.result()) == (5, battle.result())


def test_a_snapshot_of_another_scenario_is_refused():
    with pytest.raises(ValueError, match="another scenario"):
        start("...", hero("b", (0, 0)), monster("m", (1, 0))).restore(Battle(DUEL).snapshot())


def test_interleaved_battles_do_not_touch_each_other():
    battles = [Battle(DUEL, seed) for seed in range(3)]
    for order in ("", "Flurry 2 Right"):
        for battle in battles:
            battle.submit(order, advance=False)
    while any([battle.tick() for battle in battles]):  # noqa: C419 (every one must tick)
        pass
    assert [battle.result() for battle in battles] == [flurry(seed=seed).result() for seed in range(3)]


def test_a_world_is_freed_when_its_battle_is_closed_or_dropped():
    gc.collect()
    before = len(esper.list_worlds())
    dropped = Battle(DUEL)
    with Battle(DUEL) as closed:
        assert len(esper.list_worlds()) == before + 2
    del dropped
    assert len(esper.list_worlds()) == before
    closed.close()
    with pytest.raises(ValueError, match="closed"):
        closed.submit("")
