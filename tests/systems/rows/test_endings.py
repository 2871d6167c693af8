from tests.support.fights import effect
from tests.support.rows import having, hero, monster, run, status, technique
from tests.support.turns import on


def test_the_fight_ends_at_once_with_the_turn_that_ends_it_counted():
    out = run(
        hero("a", "Quick jab at m, Defend", abilities=[technique("jab", slot="quick")]), monster("m", hp=7)
    )
    assert (out.winner, out.turns, out.a.drive, out.battle.pending) == ("player", "a", 0, None)


def test_the_heroes_lose_when_all_are_dazed_and_get_nothing():
    out = run(monster("m", "Attack at a", exp=5), hero("a", hp=7), hero("b", start={"hp": 0}))
    assert (out.winner, out.rewards) == ("enemy", None)


def test_damage_over_time_can_end_it():
    assert run(hero("a"), monster("m", "", hp=3, passives=having(status("toxin")))).winner == "player"


def test_both_sides_together_is_a_draw():
    assert (
        run(
            hero("a", "Attack at m", hp=1), monster("m", hp=1, passives=on("fall", effect("true-strike", 1)))
        ).winner
        == "draw"
    )


def test_so_is_reaching_max_rounds():
    out = run(hero("a", "", "", ""), monster("m"), max_rounds=2)
    assert (out.winner, out.turns) == ("draw", "a m / a m")


def test_a_win_gives_exp_gold_and_the_drops_that_are_rolled():
    drops = [{"item": "fang", "chance": 30}, {"item": "pelt", "chance": 30}]
    foes = monster("m", hp=1, exp=5, gold=2, drops=drops), monster("n", start={"hp": 0}, exp=7)
    rewards = run(hero("a", "Attack at m"), *foes, rolls={"hit": [1], "drop": [31, 30]}).rewards
    assert (rewards["exp"], rewards["gold"], rewards["drops"]) == (12, 2, ["pelt"])


def test_recovery_is_among_the_rewards_and_the_dazed_get_up_with_1_hp():
    rested = hero("a", "Attack at m", recover_hp=5, recover_mp=5, start={"hp": 10, "mp": 38})
    out = run(rested, hero("b", recover_hp=5, start={"hp": 0}), monster("m", hp=1))
    assert out.rewards["recovery"] == {"a": {"hp": 15, "mp": 40}, "b": {"hp": 1, "mp": 40}}
    assert (out.a.hp, out.b.state) == (10, "dazed")
