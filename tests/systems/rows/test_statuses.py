import pytest

from tests.support.fights import effect
from tests.support.rows import having, hero, monster, other, run, spell, status, technique
from tests.support.turns import on


def curse(*effects, **keys):
    """A hero who uses these effects on the monster."""
    return hero("a", "Use curse at m", abilities=[other("curse", *effects)], **keys)


def test_a_short_status_ends_with_the_round_and_a_long_one_stays():
    out = run(curse(status("toxin", "short"), status("burning")), monster("m", "", ""))
    assert (out.blows, out.m.statuses) == ([3, 4, 4], ["burning"])


def test_a_short_one_given_after_its_holders_turn_never_sees_an_end_phase():
    assert run(monster("m", "", ""), curse(status("toxin", "short"))).blows == []


def test_statuses_do_not_add_up_and_a_long_one_outlasts_a_stronger_short_one():
    hexer = curse(status("toxin"), status("toxin"), status("toxin", "short", 2))
    assert run(hexer, monster("m")).m.statuses == ["toxin II"]
    assert run(hexer, monster("m", "", "")).blows == [6, 3]


def test_a_weaker_one_does_not_replace_a_stronger():
    assert run(curse(status("burning", power=2), status("burning")), monster("m", "")).blows == [8]


def test_a_short_status_from_the_start_of_a_round_survives_the_last_rounds_end():
    assert run(
        hero("a", "", "", passives=on("round-start", status("toxin", "short"))), monster("m")
    ).blows == [3, 3]


@pytest.mark.parametrize(
    ("name", "power", "drive"), [("energize", 1, 3), ("energize", 2, 4), ("shock", 1, 1), ("shock", 2, 0)]
)
def test_energize_and_shock_change_the_end_phases_drive(name, power, drive):
    assert run(curse(status(name, power=power)), monster("m", "")).m.drive == drive


def test_drive_comes_before_damage_over_time():
    out = run(hero("a", "", hp=3, passives=having(status("toxin"))), hero("b"), monster("m"))
    assert (out.a.state, out.a.drive) == ("dazed", 2)


@pytest.mark.parametrize(("power", "cost", "paid"), [(1, 5, 3), (2, 5, 1), (2, 3, 0)])
def test_focus_lowers_a_cost_but_not_below_0(power, cost, paid):
    caster = hero(
        "a",
        "Use cut at m",
        abilities=[technique("cut", mp=cost)],
        passives=having(status("focus", power=power)),
        start={"mp": 3},
    )
    assert run(caster, monster("m")).a.mp == 3 - paid


@pytest.mark.parametrize(
    ("power", "roll", "outcome"),
    [(1, 95, "hit"), (1, 96, "miss"), (1, 15, "critical"), (2, 30, "critical"), (2, 31, "hit")],
)
def test_lucky_lowers_the_d100(power, roll, outcome):
    lucky = hero("a", "Attack at m", passives=having(status("lucky", power=power)))
    assert run(lucky, monster("m"), hit=[roll]).outcomes == [outcome]


@pytest.mark.parametrize(
    ("name", "power", "more"), [("h-power", 1, 3), ("h-power", 2, 6), ("stalwart", 1, 6), ("stalwart", 2, 12)]
)
def test_h_power_and_stalwart_add_to_healing(name, power, more):
    kit = {
        "abilities": [spell("mend", damage="heal"), spell("bolt")],
        "passives": having(status(name, power=power)),
    }
    out = run(hero("a", "Use mend", "Use bolt at m", start={"hp": 1}, **kit), monster("m"))
    assert (out.a.hp, out.blows) == (11 + more, [10])


@pytest.mark.parametrize(
    ("lift", "left"),
    [
        (effect("cleanse"), ["focus", "shock"]),
        (effect("cleanse", 2), ["focus"]),
        (effect("cleanse", status="shock"), ["focus", "toxin II"]),
        (effect("dispel", 5), ["shock", "toxin II"]),
        (effect("remove"), ["shock", "toxin II"]),
    ],
)
def test_cleanse_lifts_a_bad_status_and_dispel_a_good_one_the_strongest_first(lift, left):
    held = having(status("shock"), status("toxin"), status("toxin", "short", 2), status("focus"))
    assert run(curse(lift), monster("m", passives=held)).m.statuses == left


def test_remove_cleanses_an_ally():
    held = having(status("shock"), status("focus"))
    assert run(
        hero("a", "Use wash", abilities=[other("wash", effect("remove"))], passives=held), monster("m")
    ).a.statuses == ["focus"]
