import pytest

from tests.support.tempo import foe, hero, move, run


def blow(power=250, user=None, target=None, **keys):
    attacker = hero("a", "Use x at m", moves=[move("x", power=power)], base_av=10, **user or {})
    return run(attacker, foe("m", hp=1000, **target or {}), **keys)


@pytest.mark.parametrize(
    ("level", "power", "attack", "defense", "damage"),
    [
        (5, 250, 20, 20, 22),
        (7, 250, 20, 20, 22),  # 2 × 7 / 5 + 2 is rounded down to 4 first.
        (8, 250, 20, 20, 27),
        (50, 80, 120, 90, 48),
        (75, 65, 123, 163, 33),
        (100, 29, 100, 100, 26),
        (1, 1, 1, 999, 2),
    ],
)
def test_level_power_attack_and_defense_make_the_base(level, power, attack, defense, damage):
    assert blow(power, {"level": level, "attack": attack}, {"defense": defense}).blows == [damage]


def test_the_targets_level_and_attack_and_the_users_defense_do_not_count():
    assert blow(user={"defense": 99}, target={"level": 50, "attack": 99}).blows == [22]


@pytest.mark.parametrize(("die", "damage"), [(1, 33), (2, 22), (24, 22)])
def test_a_1_on_the_d24_is_a_critical_for_half_as_much_again(die, damage):
    out = blow(crit=[die])
    assert (out.blows, out.events("critical", "unit")) == ([damage], ["m"] * (die == 1))


@pytest.mark.parametrize(("roll", "damage"), [(85, 18), (95, 20), (96, 21), (100, 22)])
def test_the_spread_is_a_percentage_rounded_down(roll, damage):
    assert blow(spread=[roll]).blows == [damage]


def test_critical_spread_own_type_and_chart_come_in_that_order_each_rounded_down():
    user = hero("a", "Use x at m", moves=[move("x", power=263, type="fire")], types=["fire"])
    out = run(user, foe("m", types=["leaf"]), crit=[1], spread=[87])
    # 23, 34, 29, 43, 86. Rounded once it would be 90.
    assert out.blows == [86]
    assert [term["value"] for term in out.events("damaged")[0]["terms"] if term["op"] == "="] == [
        23,
        34,
        29,
        43,
    ]


def test_a_hit_does_at_least_1_and_its_working_says_so():
    user = hero("a", "Use x at m", moves=[move("x", power=1, type="fire")])
    out = run(user, foe("m", types=["water", "earth"]), spread=[85])
    assert out.blows == [1]
    assert "1 (At least) = 1" in out.log


@pytest.mark.parametrize(
    ("attack", "defense", "damage"), [(50, 0, 32), (0, 100, 12), (-50, -50, 22), (0, -500, 202)]
)
def test_bonuses_are_percentages_of_a_stat_and_leave_a_tenth_of_it(attack, defense, damage):
    user, target = {"passives": {"p": {"attack": attack}}}, {"passives": {"p": {"defense": defense}}}
    assert blow(user=user, target=target).blows == [damage]
