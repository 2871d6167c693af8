import pytest

from tests.support.fights import effect
from tests.support.rows import hero, monster, other, refused, run, status, technique

KINDS = ["launch", "pin", "rush", "fire", "water", "air", "earth", "recovery"]
COMBO = technique("cut", combo={"launch": [effect("potency", 4)], "pin": [status("shock")]})
FOLLOW = "Use cut at m combo launch"


def maker(name, momentum="launch", times=1, side=hero):
    return side(name, *["Use make"] * times, abilities=[other("make", momentum=momentum)])


def cutter(*script, **keys):
    return hero("c", *script, **{"abilities": [COMBO], **keys})


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_pays_for_its_combo_and_is_spent(kind):
    cut = technique("cut", combo={kind: [effect("potency", 4)]})
    out = run(maker("a", kind), cutter(f"Use cut at m combo {kind}", abilities=[cut]), monster("m"))
    assert (out.blows, out.momentum["player"], out.c.lp) == ([11], [], 10)


def test_a_combo_is_optional_and_takes_one_kind_only():
    makers = maker("a"), maker("b", "pin")
    assert run(*makers, cutter("Use cut at m"), monster("m")).momentum["player"] == ["launch", "pin"]
    out = run(*makers, cutter("Use cut at m combo pin"), monster("m"))
    assert (out.blows, out.m.statuses, out.momentum["player"]) == ([7], ["shock"], ["launch"])


def test_it_is_paid_before_the_roll_and_a_miss_still_makes_momentum():
    out = run(maker("a"), cutter(FOLLOW, abilities=[{**COMBO, "momentum": "air"}]), monster("m"), hit=[99])
    assert out.momentum["player"] == ["air"]


def test_the_sides_have_separate_pools():
    assert "no ally has made" in refused(maker("m", side=monster), cutter(FOLLOW))


def test_nobody_combos_with_their_own():
    kit = [COMBO, other("make", momentum="launch", slot="quick")]
    assert "its own momentum" in refused(cutter(f"Quick make, {FOLLOW}", abilities=kit), monster("m"))


def test_it_is_cleared_as_the_round_ends():
    assert "no ally has made" in refused(cutter("", FOLLOW), maker("a"), monster("m"))


def test_the_largest_bonus_on_offer_is_taken_and_becomes_potency():
    out = run(maker("a", "launch+1"), maker("b", "launch+3"), cutter(FOLLOW), monster("m"))
    assert (out.blows, out.momentum["player"]) == ([7 + 4 + 3], ["launch+1"])


def test_increases_to_momentum_add_up_into_one_token():
    make = other("make", effect("momentum", 2), momentum="pin+1")
    out = run(hero("a", "Use make", abilities=[make], passives={"flair": {"momentum": 1}}), monster("m"))
    assert out.momentum["player"] == ["pin+4"]


def test_an_ability_combos_once_a_battle_whichever_kind():
    units = maker("a", times=2), maker("b", "pin", 2), cutter(FOLLOW, "Use cut at m combo pin"), monster("m")
    assert "has had its combo" in refused(*units)


def test_a_refresh_gives_the_combo_back():
    kit = [COMBO, other("again", effect("refresh", ability="cut"), slot="quick")]
    assert run(
        maker("a", times=2), cutter(FOLLOW, f"Quick again, {FOLLOW}", abilities=kit), monster("m")
    ).blows == [11, 11]


def test_a_monster_repeats_combos_for_1_lp_each():
    def units(lp):
        return (
            maker("m", times=2, side=monster),
            monster("n", *["Use cut at a combo launch"] * 2, abilities=[COMBO], lp=lp),
            hero("a"),
        )

    out = run(*units(2))
    assert (out.blows, out.n.lp) == ([11, 11], 0)
    assert "1 LP" in refused(*units(1))
