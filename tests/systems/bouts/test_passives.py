import pytest

from tests.support.fights import effect
from tests.support.highroll import ability, hero, knowing, monster, run
from tests.support.turns import on

PRICK = effect("damage", 2)
SCRIPT = ["Attack at m"] * 3


@pytest.mark.parametrize(
    ("moment", "victims"),
    [
        ("fight-start", "a"),
        ("round-start", "a a"),
        ("turn-start", "a a"),
        ("turn-end", "a a"),
        ("declare", "m m"),
        ("hit", "m"),
        ("hurt", "m"),
        ("fall", ""),
    ],
)
def test_a_passive_fires_at_its_moment_on_the_other_unit_or_else_its_holder(moment, victims):
    out = run(hero("a", *SCRIPT[:2], passives=on(moment, PRICK)), monster("m", "Attack at a"), hit=[1, 1, 20])
    assert [e["unit"] for e in out.events("damaged") if e["label"] == "Knack"] == victims.split()


@pytest.mark.parametrize(
    ("limit", "blows"),
    [({"every": 2}, [15, 15, 2, 15]), ({"once": True}, [15, 2, 15, 15]), ({"below": 55}, [15, 15, 15, 2])],
)
def test_it_may_be_limited(limit, blows):
    assert run(hero("a", *SCRIPT), monster("m", passives=on("hurt", PRICK, **limit))).blows == blows


def test_the_damage_of_an_effect_sets_off_no_hit_or_hurt():
    thorns = on("hurt", PRICK)
    assert run(hero("a", SCRIPT[0], passives=thorns), monster("m", passives=thorns)).blows == [15, 2]


def test_the_fallen_do_not_strike_back_but_may_have_a_last_word():
    assert run(hero("a", SCRIPT[0]), monster("m", hp=1, passives=on("hurt", PRICK))).a.hp == 100
    assert run(hero("a", SCRIPT[0], hp=2), monster("m", hp=1, passives=on("fall", PRICK))).winner == "draw"


def test_a_last_word_for_low_hp_is_heard_even_from_one_felled_at_full_hp():
    assert run(hero("a", SCRIPT[0]), monster("m", hp=9, passives=on("fall", PRICK, below=50))).a.hp == 98


def test_one_who_falls_in_mid_order_strikes_no_more():
    user = hero("a", "Use jabs at m", hp=2, **knowing(ability("jabs", kind="physical", strikes=3)))
    assert run(user, hero("b"), monster("m", passives=on("hurt", PRICK))).blows == [15, 2]
