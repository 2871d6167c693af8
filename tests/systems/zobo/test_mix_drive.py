"""Drive on the grid."""

import pytest

from game.api import ScenarioError
from tests.support.fights import asking, effect, hero, monster, refusal, run, scenario, start, weapon

MIX = {"mix": ["drive"]}
FULL = {"start": {"drive": 6}}


def test_the_gauge_gains_two_as_each_turn_ends_and_fires_as_the_turn_after_it_fills_starts():
    out = run("....", hero("a", (0, 0), "", "", "", ""), monster("m", (3, 0), drive_max=9), **MIX)
    assert [e["drive"] for e in out.events("drive-changed") if e["unit"] == "a"] == [2, 4, 6, 0, 2]
    assert (out.a.drive, out.m.drive) == (2, 8)


def test_the_default_overdrive_is_twice_the_weapon_and_reaches_two_squares_further():
    assert run("....", hero("a", (0, 0), "", **FULL), monster("m", (3, 0)), **MIX).m.hp == 90
    assert run(".....", hero("a", (0, 0), "", **FULL), monster("m", (4, 0)), **MIX).m.hp == 100


def test_an_area_weapons_default_overdrive_keeps_its_area():
    a = hero("a", (1, 0), "Use overdrive", weapon=weapon(shape="burst"), **FULL)
    out = run("....", a, monster("l", (0, 0)), monster("r", (2, 0)), monster("far", (3, 0)), **MIX)
    assert (out.l.hp, out.r.hp, out.far.hp) == (90, 90, 100)


def test_it_is_free_goes_the_way_it_is_aimed_and_lands_before_anyone_moves():
    a = hero("a", (1, 0), "Use overdrive Right, Attack Left * 5", **FULL)
    out = run(".... ....", a, monster("l", (0, 0)), monster("r", (3, 0), "Move Down"), **MIX)
    assert (out.l.hp, out.r.hp) == (75, 90)


def test_unaimed_it_goes_where_it_hits_the_most_foes():
    units = hero("l", (0, 0), ""), hero("r1", (3, 0)), hero("r2", (4, 0)), monster("m", (1, 0), **FULL)
    out = run(".....", *units, **MIX)
    assert (out.l.hp, out.r1.hp, out.r2.hp) == (40, 24, 24)


def test_a_file_lists_its_own_which_may_be_effects_alone():
    rally = {"name": "Rally", "effects": [effect("heal", 7, on="allies")]}
    a = hero("a", (0, 0), "", drive_max=2, start={"drive": 2, "hp": 10}, overdrive=rally)
    out = run("..", a, monster("m", (1, 0)), **MIX)
    assert (out.a.hp, out.m.hp) == (17, 100)
    assert "A unleashes an Overdrive: Rally" in out.log


def test_it_cannot_be_ordered_early():
    battle = asking("a", start("..", hero("a", (0, 0), start={"drive": 5}), monster("m", (1, 0)), **MIX))
    assert "Drive is 5 of 6" in refusal(battle, "Use overdrive Right")


def test_the_insane_keep_a_full_gauge_and_the_fallen_gain_nothing():
    units = hero("a", (0, 0), "Attack Right"), hero("mad", (0, 0), prudence=99, start={"sp": 0, "drive": 6})
    out = run("....", *units, monster("m", (1, 0), hp=5), monster("n", (3, 0)), **MIX)
    assert (out.mad.drive, out.m.drive, out.events("unleashed")) == (6, 0, [])


def test_effects_raise_and_suppress_it():
    sap = weapon(effects=[effect("drive", 3, on="self"), effect("suppress", 2)])
    out = run(
        "..", hero("a", (0, 0), "Attack Right", weapon=sap), monster("m", (1, 0), start={"drive": 3}), **MIX
    )
    assert (out.a.drive, out.m.drive) == (5, 3)


def test_without_the_mix_its_keys_do_nothing_but_are_still_checked():
    out = run("..", hero("a", (0, 0), "", overdrive={"damage": 50}, **FULL), monster("m", (1, 0)))
    assert out.m.hp == 100 and "drive" not in out.result["units"]["a"]
    with pytest.raises(ScenarioError, match="shape cannot be"):
        scenario("..", hero("a", (0, 0), overdrive={"shape": "blob"}), monster("m", (1, 0)))


@pytest.mark.parametrize(
    ("keys", "words"),
    [({"start": {"drive": 7}}, "use 6 or less"), ({"attacks": {"overdrive": {}}}, "the drive mix needs")],
)
def test_a_unit_that_does_not_fit_the_mix_is_refused(keys, words):
    with pytest.raises(ScenarioError, match=words):
        scenario("..", hero("a", (0, 0), **keys), monster("m", (1, 0)), **MIX)
