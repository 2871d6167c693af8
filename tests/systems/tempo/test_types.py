import pytest

from tests.support.fights import effect
from tests.support.tempo import foe, hero, move, run


def blow(kind, target_types, own=(), **keys):
    attack = move("x", effect("delay", 10), power=250, **({"type": kind} if kind else {}))
    return run(hero("a", "Use x at m", moves=[attack], types=list(own)), foe("m", types=target_types), **keys)


@pytest.mark.parametrize(
    ("kind", "types", "damage"),
    [
        ("fire", [], 22),
        ("fire", ["air"], 22),
        ("fire", ["leaf"], 44),
        ("fire", ["water"], 11),
        ("fire", ["leaf", "ice"], 88),
        ("fire", ["water", "earth"], 5),
        ("fire", ["water", "leaf"], 22),
        ("fire", ["leaf", "leaf"], 44),
        ("thunder", ["earth", "water"], 0),
        (None, ["earth", "air"], 22),
    ],
)
def test_the_chart_multiplies_once_for_each_of_the_targets_types(kind, types, damage):
    assert blow(kind, types).blows == [damage]


@pytest.mark.parametrize(("kind", "damage"), [("fire", 33), ("ice", 33), ("air", 22), (None, 22)])
def test_a_move_of_either_of_its_users_types_does_half_as_much_again(kind, damage):
    assert blow(kind, [], own=["fire", "ice"]).blows == [damage]


def test_immunity_stops_the_damage_but_not_the_dice_or_the_effects():
    out = blow("earth", ["air"])
    assert (out.m.hp, len(out.dice), out.events("wait-changed", "unit")) == (100, 3, ["m"])


def test_a_file_may_change_the_chart_and_add_types_and_the_rest_stays():
    house = {"chart": {"fire": {"brass": 1.5, "leaf": 3}, "brass": {}}}
    blows = [blow("fire", [kind], house=house).blows[0] for kind in ("brass", "leaf", "ice")]
    assert blows == [33, 66, 44]


def test_a_factor_is_exact():
    user = hero("a", "Use x at m", moves=[move("x", power=1225, type="fire")])
    assert run(user, foe("m", types=["air"]), house={"chart": {"fire": {"air": 0.29}}}).blows == [29]
