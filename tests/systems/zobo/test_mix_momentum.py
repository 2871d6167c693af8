"""Momentum on the grid. A hero's 10 Red makes a default combo of 3."""

from tests.support import fights
from tests.support.fights import effect, monster, weapon


def hero(name, at, *script, **keys):
    return fights.hero(name, at, *script, **{"weapon": weapon(damage=10), **keys})


def run(*units):
    return fights.run("... ...", *units, mix=["momentum"])


def hits(out, source):
    return [event["amount"] for event in out.events("damaged") if event["source"] == source]


def pair(first, second, **keys):
    return run(hero("a", (0, 0), *first), hero("b", (2, 0), *second, **keys), monster("m", (1, 0)))


def test_an_ally_spends_a_hits_momentum_from_the_next_step():
    out = pair(["Attack Right"], ["Attack Left * 3"])
    assert hits(out, "b") == [10, 13, 10]
    assert "+3" in out.log.replace("+ 3", "+3") and "B combos with A's Rush" in out.log


def test_nobody_spends_their_own_and_each_has_one_token_at_most():
    out = pair(["Attack Right * 3"], ["Delay 3, Attack Left * 2"])
    assert (hits(out, "a"), hits(out, "b")) == ([10, 10, 10], [13, 10])


def test_it_is_cleared_as_the_turn_ends():
    out = pair(["Attack Right", ""], ["", "Attack Left"])
    assert hits(out, "b") == [10] and out.result["momentum"] == {"player": [], "enemy": []}
    assert len(out.events("momentum-cleared")) == 2


def test_a_swing_at_nothing_neither_makes_nor_spends_it():
    assert hits(pair(["Attack Down"], ["Delay, Attack Left"]), "b") == [10]
    assert hits(pair(["Attack Right"], ["Delay, Attack Down, Attack Left"]), "b") == [13]


def test_only_the_first_hit_of_a_flurry_is_a_combo():
    out = pair(["Attack Right"], ["Delay, Flurry 2 Left"], weapon=weapon(damage=10, speed="fast"))
    assert hits(out, "b") == [13, 10]


def test_a_listed_combo_needs_its_kind_and_adds_its_damage_and_effects():
    combo = {"needs": "pin", "damage": 7, "effects": [effect("status", status="exposed")]}
    for makes, expected in (("rush", [10, 10]), ("pin", [17, 15])):
        b = hero("b", (2, 0), "Delay, Attack Left * 2", combo=combo)
        assert (
            hits(run(hero("a", (0, 0), "Attack Right", makes=makes), b, monster("m", (1, 0))), "b")
            == expected
        )


def test_monsters_combo_too_but_never_with_a_heros_momentum():
    m, n = monster("m", (0, 0), "Delay, Attack Right"), monster("n", (2, 0), "Delay 2, Attack Left")
    out = run(hero("a", (1, 0), "Attack Left"), m, n)
    assert (hits(out, "m"), hits(out, "n")) == ([8], [10])
