import pytest

from tests.support.fights import effect, hero, monster, run, weapon

HURT = {"start": {"hp": 10}}


def cast(*effects, **keys):
    caster = hero("a", (0, 0), "Use cast", skills={"cast": {"effects": list(effects)}}, **HURT)
    others = hero("near", (1, 1), **HURT), hero("far", (3, 0), **HURT), monster("m", (1, 0), **HURT)
    return run(".... ....", caster, *others, **keys)


@pytest.mark.parametrize(
    ("keys", "healed"),
    [
        ({}, ["a"]),
        ({"on": "self"}, ["a"]),
        ({"on": "allies"}, ["a", "near", "far"]),
        ({"on": "allies", "radius": 1}, ["a", "near"]),
        ({"on": "others"}, ["near", "far"]),
        ({"on": "foes"}, ["m"]),
    ],
)
def test_an_effect_reaches_those_it_names_within_a_radius_that_counts_diagonals(keys, healed):
    assert cast(effect("heal", 5, **keys)).events("restored", "unit") == healed


def test_healing_stops_at_the_maximum():
    assert cast(effect("heal", 999)).a.hp == 40


def test_dice_are_rolled_once_for_all_who_receive_them():
    out = cast(effect("heal", "2d6+3", on="others"), rolls={"amount": [2, 5]})
    assert (out.near.hp, out.far.hp, len(out.events("rolled"))) == (20, 20, 2)


@pytest.mark.parametrize(("roll", "hp", "dice"), [(30, 14, 2), (31, 10, 1)])
def test_a_chance_is_a_d100_and_a_failure_rolls_nothing_more(roll, hp, dice):
    out = cast(effect("heal", "d4", chance=30), rolls={"chance": [roll], "amount": [4]})
    assert (out.a.hp, len(out.events("rolled"))) == (hp, dice)


@pytest.mark.parametrize(("verb", "left"), [("cleanse", ["guarded"]), ("dispel", ["exposed"])])
def test_cleanse_lifts_the_harmful_and_dispel_the_rest(verb, left):
    statuses = [effect("status", status=status, duration=3) for status in ("exposed", "guarded")]
    assert cast(*statuses, effect(verb)).a.statuses == left


@pytest.mark.parametrize(("line", "hp"), [("Attack Right", 13), ("Attack Up", 10)])
def test_an_attacks_effects_need_a_hit(line, hp):
    leech = hero("a", (0, 0), line, weapon=weapon(effects=[effect("heal", 3, on="self")]), **HURT)
    assert run("..", leech, monster("m", (1, 0))).a.hp == hp


def test_nothing_reaches_the_fallen_or_those_yet_to_come():
    healer = hero(
        "a", (0, 0), "Use mend", skills={"mend": {"at": "end", "effects": [effect("heal", 5, on="others")]}}
    )
    others = hero("b", (1, 0), start={"hp": 1}), hero("c", (0, 0), arrives=5, **HURT)
    out = run("...", healer, *others, monster("m", (2, 0), "Attack Left"))
    assert (out.b.hp, out.c.hp) == (0, 10)
