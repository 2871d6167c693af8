import pytest

from game.battle import Battle
from tests.support.fights import Outcome, hero, monster, scenario, weapon

CALM = {"fortitude": 40, "prudence": 40, "temperance": 40, "justice": 40}


def mad(at, **keys):
    return hero("mad", at, **{**CALM, "start": {"sp": 0}, **keys})


def one_turn(rows, *units, seed=0, orders=None, **keys):
    """The insane do as the rules say, and everyone else follows `orders` or passes."""
    battle = Battle(scenario(rows, *units, **keys), seed)
    for _ in units:
        battle.submit((orders or {}).get(battle.pending.unit, battle.pending.default))
    return Outcome(battle)


def test_no_side_chooses_for_the_insane():
    battle = Battle(scenario("...", hero("a", (0, 0)), mad((1, 0)), monster("m", (2, 0))))
    battle.submit("")
    assert (battle.pending.unit, battle.pending.side) == ("mad", None)


@pytest.mark.parametrize(("x", "bars"), [(2, (25, 100)), (4, (40, 85))])
def test_fortitude_attacks_the_nearest_unit_friend_or_foe(x, bars):
    out = one_turn(".......", hero("a", (0, 0)), mad((x, 0), fortitude=50), monster("m", (6, 0)))
    assert (out.a.hp, out.m.hp) == bars


def test_a_frenzy_winds_up_a_slow_weapon():
    units = hero("a", (3, 0)), mad((1, 0), weapon=weapon(speed="slow")), monster("m", (0, 0))
    assert one_turn("....", *units, orders={"a": "Move Up * 4"}).m.hp == 90


def test_prudence_freezes_and_drains_nearby_allies():
    units = mad((0, 0), prudence=50), monster("m", (1, 0), sp=30), hero("near", (2, 0)), hero("far", (3, 0))
    out = one_turn("....", *units)
    assert (out.steps, out.near.sp, out.far.sp, out.m.sp) == ([0], 35, 40, 30)


def test_temperance_flees_as_the_seed_says():
    units = mad((4, 4), temperance=50), hero("a", (0, 0)), monster("m", (8, 8))
    flights = [one_turn("......... " * 9, *units, seed=seed) for seed in (0, 0, 1, 2, 3, 4)]
    assert all(len(out.events("moved")) == 4 and not out.events("attacked") for out in flights)
    assert flights[0].result == flights[1].result
    assert len({out.mad.at for out in flights}) > 1


def test_justice_smashes_debris_and_rouses_monsters():
    out = one_turn("%....", mad((2, 0), justice=50), hero("a", (3, 0)), monster("m", (4, 0)))
    assert (out.map, out.m.statuses, out.a.hp) == (".....", ["roused"], 40)


@pytest.mark.parametrize(
    ("highest", "madness"),
    [((), "frenzy"), (("prudence", "justice"), "despair"), (("temperance", "justice"), "flight")],
)
def test_ties_go_in_sheet_order(highest, madness):
    fight = scenario(
        "...", mad((0, 0), **dict.fromkeys(highest, 50)), hero("a", (1, 0)), monster("m", (2, 0))
    )
    assert Battle(fight).observe(None).units["mad"].sheet.madness == madness


def test_an_insane_monster_turns_on_its_own():
    broken = monster("mad", (1, 0), sp=5, sentient=True, start={"sp": 0})
    assert one_turn(".....", monster("m", (0, 0)), broken, hero("a", (4, 0))).m.hp == 60
