from tests.support.fights import effect
from tests.support.rows import hero, monster, other, refused, run, technique

JAB, POKE = technique("jab", slot="quick"), technique("poke", slot="quick")
AGAIN = other("again", effect("refresh", ability="jab", on="self"))


def test_a_quick_comes_before_the_action_and_does_not_spend_it():
    out = run(hero("a", "Quick jab at m, Attack at m", abilities=[JAB]), monster("m"))
    assert (out.blows, out.a.lp) == ([7, 7], 10)


def test_there_is_one_a_turn():
    assert "Quick Phase is over" in refused(
        hero("a", "Quick jab at m, Quick poke at m", abilities=[JAB, POKE]), monster("m")
    )


def test_each_is_used_once_a_battle():
    assert "once a battle" in refused(hero("a", *["Quick jab at m"] * 2, abilities=[JAB]), monster("m"))
    assert run(hero("a", "Quick jab at m", "Quick poke at m", abilities=[JAB, POKE]), monster("m")).blows == [
        7,
        7,
    ]


def test_a_refresh_gives_it_back():
    out = run(hero("a", "Quick jab at m, Use again", "Quick jab at m", abilities=[JAB, AGAIN]), monster("m"))
    assert out.blows == [7, 7]


def test_the_overdrive_cannot_follow_it():
    kit = {
        "abilities": [JAB, technique("rend", slot="overdrive")],
        "saves_overdrive": True,
        "start": {"drive": 8},
    }
    assert "Overdrive Phase is over" in refused(
        hero("a", "Quick jab at m, Overdrive rend at m", **kit), monster("m")
    )


def test_a_monster_pays_1_lp_for_one():
    assert run(monster("m", "Quick jab at a", abilities=[JAB]), hero("a")).m.lp == 3
    assert "1 LP" in refused(monster("m", "Quick jab at a", abilities=[JAB], lp=0), hero("a"))
