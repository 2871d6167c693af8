"""Morale lent to rows. The plain Finisher deals 24 here."""

import pytest

from game.api import play
from tests.support import rows
from tests.support.fights import effect
from tests.support.rows import hero, monster, other, spell

MIX = {"mix": ["morale"]}
FINISH = "Use finisher at m"


def test_a_hit_heartens_its_user_and_a_wound_costs_a_share_of_the_bar():
    out = rows.run(hero("a", "Attack at m"), monster("m", hp=35), **MIX)
    assert (out.a.morale, out.m.morale) == (30, -6)


def test_a_miss_a_desperate_wound_and_a_fall_each_cost_morale():
    heroes = hero("a", "Attack at m"), hero("b", "Attack at m"), hero("c", "Attack at n")
    foes = monster("m", start={"hp": 37}), monster("n", hp=7), monster("o")
    out = rows.run(*heroes, *foes, hit=[99], **MIX)
    assert (out.a.morale, out.m.morale, out.o.morale) == (-5, -2 - 35 - 25, -25)


@pytest.mark.parametrize(("morale", "way"), [(50, "triumph"), (-50, "desperation")])
def test_either_end_opens_a_finisher_which_resets_morale(morale, way):
    out = rows.run(hero("a", FINISH, start={"morale": morale}), monster("m"), **MIX)
    assert (out.events("finisher-called", "way"), out.blows, out.a.morale) == ([way], [24], 0)


def test_short_of_the_threshold_it_is_refused():
    problem = rows.refused(hero("a", FINISH, start={"morale": 49}), monster("m"), **MIX)
    assert "its threshold is Morale 50 or −50, and Morale is 49" in problem


def test_a_survivor_may_answer_even_a_miss_but_only_on_its_next_turn():
    first, answer = hero("a", FINISH, start={"morale": 50}), "Use finisher at a"
    out = rows.run(first, monster("m", answer), hit=[100], **MIX)
    assert out.events("finisher-called", "way") == ["triumph", "answer"]
    assert "its threshold" in rows.refused(first, monster("m", "Skip", answer), **MIX)


def test_nobody_uses_one_two_rounds_running():
    units = hero("a", FINISH, FINISH, start={"morale": 50}), monster("m", "Use finisher at a")
    assert "two rounds in a row" in rows.refused(*units, **MIX)


def test_a_file_may_list_its_own_which_is_left_out_without_the_mix():
    own = [spell("doom", threshold=20), other("cheer", effect("hearten", amount=20), slot="quick")]
    units = hero("a", "Quick cheer, Use doom at m", abilities=own), monster("m")
    assert rows.run(*units, **MIX).blows == [10]
    assert rows.start(*units, **MIX).view("player").state["units"]["a"]["finishers"] == {"doom": 20}
    assert "it has no ability 'doom'" in rows.refused(*units)


def test_a_finisher_is_an_action():
    units = hero("a", abilities=[spell("doom", threshold=20, slot="quick")]), monster("m")
    assert "makes it a Finisher, which is an Action" in rows.refused(*units, **MIX)


@pytest.mark.parametrize("level", ["random", "easy", "normal"])
def test_every_level_of_ai_uses_it(level):
    units = {"id": "a", "side": "player", "start": {"morale": 90}}, {"id": "m", "side": "enemy"}
    battle = play(rows.start(*units, max_rounds=6, **MIX), level, level)
    assert rows.Outcome(battle).events("finisher-called")
