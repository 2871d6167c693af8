"""Sanity lent to rows. A hero has 40 SP and a monster 50, and Cold Word deals 12 here."""

import pytest

from game.api import Battle, play
from systems.rows.odds import DAZED, INSANE, odds_on
from tests.support import rows
from tests.support.fights import effect
from tests.support.rows import having, hero, monster, spell

MIX = {"mix": ["sanity"]}
MAD = having(effect("drain", amount=999, on="self"))


def test_white_takes_sp_black_takes_both_and_armor_stops_neither():
    user = hero("a", "Use cold-word at m", "Use hex at m", abilities=[spell("hex", damage="black")])
    out = rows.run(user, monster("m", armor=5), **MIX)
    assert (out.m.hp, out.m.sp) == (90, 50 - 12 - 10)


def test_without_the_mix_they_take_hp_once():
    out = rows.run(hero("a", "Use hex at m", abilities=[spell("hex", damage="black")]), monster("m"))
    assert out.m.hp == 90 and "sp" not in out.result["units"]["m"]


@pytest.mark.parametrize(("level", "sp"), [(1, 40), (2, 36), (3, 28), (4, 16), (9, 1)])
def test_fear_strikes_the_heroes_at_the_start(level, sp):
    out = rows.run(hero("a"), hero("b", fearless=True), monster("m", level=level), **MIX)
    assert (out.a.sp, out.b.sp, out.m.sp) == (sp, 40, 50)


@pytest.mark.parametrize(("face", "victim"), [(1, "b"), (2, "m")])
def test_the_insane_are_not_asked_and_attack_whom_a_die_picks(face, victim):
    rolls = {"madness": [face], "hit": [50], "damage": [1]}
    battle = rows.start(hero("a", passives=MAD), hero("b"), monster("m"), rolls=rolls, **MIX)
    if victim == "b":
        assert (battle.pending.kind, battle.pending.unit) == ("luck", "b")
        battle.submit("")
    out = rows.Outcome(battle)
    assert (out.a.state, out.events("damaged", "unit"), battle.pending.unit) == ("insane", [victim], "b")
    assert "a" not in [answer.unit for answer in battle.answers]


def test_an_allys_white_gives_sp_back_threefold_and_a_full_bar_cures():
    units = hero("b", *["Use cold-word at a"] * 2), hero("a", passives=MAD), monster("m")
    out = rows.run(*units, **MIX)
    assert (out.events("restored", "sp"), out.events("cured", "unit"), out.a.state) == ([36, 40], ["a"], "ok")


def test_a_foes_white_takes_the_hp_of_the_insane():
    out = rows.run(monster("m", "Use cold-word at a"), hero("b"), hero("a", passives=MAD), **MIX)
    assert (out.a.hp, out.a.sp) == (68, 0)


@pytest.mark.parametrize(("make", "other", "winner"), [(hero, monster, "player"), (monster, hero, "enemy")])
def test_a_side_with_only_the_insane_left_has_lost(make, other, winner):
    out = rows.run(make("a", "Use cold-word at m"), other("m", sp=12), **MIX)
    assert (out.winner, out.m.state) == (winner, "insane")


def test_the_forecast_gives_the_chance_of_madness_and_none_of_a_daze():
    with rows.start(hero("a"), monster("m", hp=5, sp=12), **MIX).view("player").sandbox() as sandbox:
        odds = odds_on(sandbox.world, "Use cold-word at m", "m")
    assert (odds.of(INSANE), odds.of(DAZED)) == pytest.approx((0.8, 0))


def test_normal_cures_an_ally_and_breaks_a_weak_mind():
    def first_order(*others):
        units = [{k: v for k, v in unit.items() if k != "script"} for unit in (hero("a"), *others)]
        return play(Battle(rows.scenario(*units, max_rounds=1, **MIX))).answers[0].order

    assert first_order(hero("b", sp=30, passives=MAD), monster("m")) == "Use cold-word at b"
    assert first_order(monster("m", sp=10)) == "Use cold-word at m"
