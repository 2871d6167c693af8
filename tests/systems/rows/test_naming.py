"""Naming the status that an order lifts, and the foe that takes its second blow."""

import pytest

from components.rows import Order
from systems.rows.notation import can_name, parse, write
from tests.support.rows import effect, having, hero, monster, other, refused, run, status, technique
from tests.support.turns import on

HELD = having(status("shock"), status("toxin", power=2), status("focus"), status("k-power"))
RAPID = on("hit", effect("true-strike", "base", on="another"))


def washer(order, *effects):
    return hero("a", order, abilities=[other("wash", *effects)], passives=HELD), monster("m")


@pytest.mark.parametrize(
    ("lift", "named", "gone"),
    [
        (effect("cleanse"), "", ["toxin"]),
        (effect("cleanse"), "lift: shock", ["shock"]),
        (effect("cleanse", 2), "lift: shock", ["shock", "toxin"]),
        (effect("dispel"), "Lift:K-Power", ["k-power"]),
        (effect("remove"), "lift: focus", ["focus"]),
        (effect("remove", 3), "", ["shock", "toxin", "focus"]),
        (effect("remove", 4), "lift: k-power and shock", ["shock", "toxin", "k-power"]),
    ],
)
def test_the_named_status_goes_first(lift, named, gone):
    assert run(*washer(f"Use wash {named}", lift)).events("status-removed", "status") == gone


@pytest.mark.parametrize(
    ("lift", "named", "reason"),
    [
        (effect("cleanse"), "lift: focus", "there is no 'focus' for Wash to lift"),
        (effect("cleanse"), "lift: toxn", "did you mean 'toxin'?"),
        (effect("cleanse", status="shock"), "lift: toxin", "there is no 'toxin'"),
        (effect("cleanse"), "lift: toxin and toxin", "named twice"),
        (effect("cleanse"), "lift:", "with something after it"),
        (effect("mp", 1), "lift: toxin", "Wash lifts no status"),
        (effect("cleanse"), "second: m", "Wash has no effect on a second foe"),
    ],
)
def test_what_cannot_be_named_is_refused(lift, named, reason):
    assert reason in refused(*washer(f"Use wash {named}", lift))


@pytest.mark.parametrize(("named", "struck"), [("", ["n", "m"]), ("second: o luck -1", ["n", "o"])])
def test_a_passives_second_target_can_be_named(named, struck):
    out = run(hero("a", f"Attack at n {named}", passives=RAPID), *map(monster, "mno"))
    assert out.events("damaged", "unit") == struck


@pytest.mark.parametrize("second", ["n", "a"])
def test_the_second_target_is_another_foe(second):
    units = hero("a", f"Attack at n second: {second}", passives=RAPID), *map(monster, "mn")
    assert "must be another standing foe" in refused(*units)


def test_the_second_target_also_takes_a_marker_move():
    shove = technique("shove", effect("quicken", 1, on="another"))
    out = run(hero("a", "Use shove at m second: o", abilities=[shove]), *map(monster, "mno"))
    assert out.result["order"] == ["a", "m", "o", "n"]


def test_it_is_written_as_it_is_read_and_takes_no_word_from_ids():
    order = Order("use", "wash", ("a", "b"), lifts=("luck", "shock"), second="second guard")
    assert write(order) == "Use wash at a and b lift: luck and shock second: second guard"
    assert parse(write(order)) == order
    assert all(map(can_name, ["lift", "second", "the second guard", "air lift drone"]))
