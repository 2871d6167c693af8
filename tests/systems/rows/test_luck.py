from tests.support.rows import Outcome, hero, monster, refused, run, spell, start, technique
from tests.support.turns import give

SWEEP, STORM = technique("sweep", targets=2), spell("storm", targets=2)


def test_the_attacker_sees_the_roll_and_then_moves_it_10_for_each_lp():
    battle = give(start(hero("a"), monster("m"), hit=[100]), "Attack at m")
    state = battle.view("player").state
    assert (battle.pending.kind, state["phase"]) == ("luck", "action")
    assert state["roll"] == {"unit": "a", "value": 100, "cos": 80}
    out = Outcome(give(battle, "luck -2"))
    assert (out.outcomes, out.a.lp) == (["hit"], 8)


def test_the_target_of_a_monster_may_spend_and_the_monster_may_not():
    out = run(monster("m", "Attack at a luck +2"), hero("a"), hit=[61])
    assert (out.outcomes, out.a.lp, out.m.lp) == (["miss"], 8, 4)


def test_lp_can_spoil_a_monsters_burst():
    assert run(monster("m", "Use storm at a luck +1", abilities=[STORM]), hero("a"), hit=[16]).outcomes == [
        "hit"
    ]


def test_the_roll_is_not_clamped():
    assert run(hero("a", "Attack at m luck -10"), monster("m"), hit=[1]).events("checked", "roll") == [-99]


def test_no_more_can_be_spent_than_there_is():
    assert "has 1 LP" in refused(hero("a", "Attack at m luck -2", lp=1), monster("m"))


def test_nobody_without_lp_is_asked():
    assert give(start(hero("a", lp=0), monster("m")), "Attack at m").pending.unit == "m"
    assert "needs a d100" in refused(hero("a", "Attack at m luck -1", lp=0), monster("m"))


def test_each_roll_of_a_technique_is_bought_apart():
    out = run(
        hero("a", "Use sweep at m and n luck 0 -1", abilities=[SWEEP]),
        monster("m"),
        monster("n"),
        hit=[85, 85],
    )
    assert (out.outcomes, out.a.lp) == (["miss", "hit"], 9)


def test_the_targets_of_a_monsters_spell_all_add_to_its_one_roll():
    out = run(
        monster("m", "Use storm at a and b luck +1 +2", abilities=[STORM]), hero("a"), hero("b"), hit=[51]
    )
    assert (out.outcomes, out.a.lp, out.b.lp) == (["miss"], 9, 8)
