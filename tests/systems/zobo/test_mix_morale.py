"""Morale and Finishers on the grid."""

import pytest

from tests.support import fights
from tests.support.fights import asking, effect, hero, monster, refusal, weapon

FINISH = "Use finisher Right"


def run(*units):
    return fights.run("... ...", *units, mix=["morale"])


def at(morale, **more):
    return {"start": {"morale": morale, **more}}


def test_a_hit_gains_its_damage_up_to_ten_and_costs_the_target_by_the_share_of_its_hp():
    out = run(hero("a", (0, 0), "Attack Right"), monster("m", (1, 0)))
    assert (out.a.morale, out.m.morale) == (5, -2)
    out = run(hero("a", (0, 0), "Attack Right", weapon=weapon(damage=50)), monster("m", (1, 0)))
    assert (out.a.morale, out.m.morale) == (10, -20)


def test_a_hit_near_death_costs_more_and_a_fall_shakes_the_allies():
    assert run(hero("a", (0, 0), "Attack Right"), monster("m", (1, 0), **at(0, hp=35))).m.morale == -17
    assert (
        run(hero("a", (0, 0), "Attack Right"), monster("m", (1, 0), hp=5), monster("n", (2, 0))).n.morale
        == -25
    )


@pytest.mark.parametrize(("morale", "way"), [(50, "triumph"), (-50, "desperation")])
def test_a_finisher_is_thrice_the_weapon_from_either_end_and_resets_morale_last(morale, way):
    out = run(hero("a", (0, 0), FINISH, **at(morale)), monster("m", (1, 0)))
    assert (out.m.hp, out.a.morale, out.events("finisher-called", "way")) == (85, 0, [way])


def test_it_is_refused_short_of_the_threshold_and_twice_in_a_turn():
    short, enough = (
        asking("a", run(hero("a", (0, 0), **at(n)), monster("m", (1, 0))).battle) for n in (49, 50)
    )
    assert "Morale 50 or −50, and Morale is 49" in refusal(short, FINISH)
    assert "once a turn" in refusal(enough, f"{FINISH} * 2")


def test_nobody_uses_one_two_turns_running():
    rally = {"effects": [effect("hearten", 90, on="self")], "at": "end", "every": 1}
    battle = run(hero("a", (0, 0), FINISH, skills={"rally": rally}, **at(50)), monster("m", (1, 0))).battle
    assert "in a row" in refusal(asking("a", battle), FINISH)
    battle.submit("")
    assert asking("a", battle).why_not(FINISH) is None


def test_a_survivor_may_answer_in_the_next_turn_only():
    out = run(hero("a", (0, 0), FINISH, "", **at(50)), monster("m", (1, 0), "", "Use finisher Left"))
    assert out.events("finisher-called", "way") == ["triumph", "answer"] and out.a.hp == 40 - 24
    late = run(hero("a", (0, 0), FINISH, "", **at(50)), monster("m", (1, 0))).battle
    assert "threshold" in refusal(late, "Use finisher Left")


def test_one_who_steps_aside_or_falls_earns_no_answer_and_the_morale_is_still_spent():
    for m in (monster("m", (1, 0), "Move Down"), monster("m", (1, 0), hp=9)):
        out = run(hero("a", (0, 0), FINISH, **at(50)), m, monster("n", (2, 1)))
        assert (out.events("answer-earned"), out.a.morale) == ([], 0)


def test_once_ordered_it_goes_ahead_though_morale_slips():
    out = run(hero("a", (0, 0), f"Delay, {FINISH}", **at(50)), monster("m", (1, 0), "Attack Left"))
    assert out.m.hp == 85 and out.events("finisher-called", "way") == ["triumph"]


def test_a_listed_one_fizzles_without_its_wind_ups_and_keeps_the_morale():
    own = {"finisher": {"threshold": 20, "wind_up": 1, "damage": 40, "range": 2}, **at(20)}
    out = run(hero("a", (0, 0), FINISH, **own), monster("m", (2, 0)))
    assert (out.m.hp, out.a.morale, out.events("finisher-called")) == (100, 20, [])
    assert run(hero("a", (0, 0), f"Wind Up, {FINISH}", **own), monster("m", (2, 0), "Attack Up")).m.hp == 60


def test_a_monsters_finisher_has_a_true_tell_and_a_bot_sees_who_is_ready():
    battle = run(hero("a", (1, 0)), monster("m", (0, 0), **at(60))).battle
    battle.submit(FINISH)
    state = battle.view("player").state
    assert [(t["name"], t["damage"], t["squares"]) for t in state["tells"]] == [("Finisher", 24, [[1, 0]])]
    assert [(u["morale"], u["ready"]) for u in state["units"].values()] == [(0, []), (60, ["finisher"])]
