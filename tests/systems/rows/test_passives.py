import pytest

from tests.support.fights import effect
from tests.support.rows import BLADE, PISTOL, hero, monster, run, spell, technique
from tests.support.turns import on

ZAP = effect("true-strike", 1)


@pytest.mark.parametrize(
    ("moment", "times"),
    [
        ("fight-start", 1),
        ("round-start", 2),
        ("turn-start", 2),
        ("declare", 2),
        ("hit", 1),
        ("hurt", 1),
        ("turn-end", 2),
        ("fall", 0),
    ],
)
def test_each_moment_comes_when_it_should(moment, times):
    holder = hero(
        "a",
        "Reposition",
        "Attack at m",
        "Attack at m",
        passives=on(moment, effect("mp", 1, on="self")),
        start={"mp": 0},
    )
    after = hero("z", "Reposition", "", "")
    assert run(holder, monster("m", "Attack at a"), after, hit=[50, 50, 99], max_rounds=2).a.mp == times


@pytest.mark.parametrize(("keys", "times"), [({"every": 2}, 2), ({"once": True}, 1), ({"below": 50}, 0)])
def test_it_may_be_limited(keys, times):
    assert len(run(hero("a", *[""] * 5, passives=on("turn-end", ZAP, **keys)), monster("m")).blows) == times


def test_an_effect_with_a_chance_rolls_for_it():
    holder = hero("a", "", "", passives=on("turn-end", {**ZAP, "chance": 30}))
    assert run(holder, monster("m"), rolls={"chance": [31, 30]}).blows == [1]


@pytest.mark.parametrize(
    ("applies", "blows"),
    [
        ("attack", [9, 7, 10]),
        ("melee", [9, 7, 10]),
        ("firearm", [7, 9, 10]),
        ("technique", [9, 9, 10]),
        ("fire", [7, 7, 12]),
    ],
)
def test_a_bonus_may_apply_to_one_kind_of_action(applies, blows):
    kit = {
        "weapons": [BLADE, PISTOL],
        "abilities": [technique("cut"), spell("bolt")],
        "passives": {"keen": {"potency": 2, "applies": applies}},
    }
    assert (
        run(hero("a", "Attack at m", "Use cut at m with pistol", "Use bolt at m", **kit), monster("m")).blows
        == blows
    )


def test_counters_do_not_answer_each_other():
    both = {"thorns": on("hurt", ZAP)["knack"], **on("hit", ZAP)}
    assert run(hero("a", "Attack at m", passives=both), monster("m", passives=both)).blows == [7, 1, 1]


def test_a_parting_blow_strikes_whoever_dazed_its_holder():
    out = run(hero("a", "Attack at m"), monster("m", hp=1, passives=on("fall", ZAP)), monster("n"))
    assert out.a.hp == 79


def test_one_that_revives_and_strikes_its_holder_fires_once_a_turn():
    loop = on("fall", effect("true-heal", 1, on="self"), effect("true-strike", 5, on="self"))
    out = run(monster("m", "Attack at a"), hero("a", hp=1, passives=loop))
    assert (out.winner, out.blows) == ("enemy", [7, 5])


def test_a_unit_that_starts_dazed_has_not_fallen():
    assert (
        run(
            hero("a", start={"hp": 0}, passives=on("fall", {**ZAP, "on": "foes"})), hero("b"), monster("m")
        ).blows
        == []
    )
