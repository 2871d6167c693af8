import pytest

from tests.support.fights import effect
from tests.support.rows import hero, monster, other, refused, run, technique

REND = technique("rend", slot="overdrive")
SAP = other("sap", effect("suppress", 5))


def charged(*script, **keys):
    return hero("a", *script, **{"abilities": [REND], "start": {"drive": 8}, **keys})


def test_each_turn_ends_with_2_drive_up_to_the_gauge_even_a_skipped_one():
    out = run(hero("a", "Skip", "", "Defend", drive_max=5), monster("m"))
    assert [e["drive"] for e in out.events("drive-changed") if e["unit"] == "a"] == [2, 4, 5]


def test_an_overdrive_empties_the_gauge_and_leaves_the_action():
    out = run(charged("Overdrive rend at m, Attack at m"), monster("m"))
    assert (out.blows, out.a.drive) == ([7, 7], 2)


def test_it_needs_a_full_gauge_and_is_never_the_action():
    assert "7 of 8" in refused(charged("Overdrive rend at m", start={"drive": 7}), monster("m"))
    assert "Overdrive rend" in refused(charged("Use rend at m", start={}), monster("m"))


@pytest.mark.parametrize("line", ["Attack at m", "Defend"])
def test_a_full_gauge_must_be_dealt_with_first(line):
    assert "Overdrive, Hold or Forfeit" in refused(charged(line), monster("m"))


@pytest.mark.parametrize("line", ["Forfeit, Attack at m", "Skip", ""])
def test_forfeiting_skipping_or_passing_empties_it(line):
    assert run(charged(line), monster("m")).a.drive == 2


@pytest.mark.parametrize("line", ["Hold, Defend", "Hold"])
def test_a_hold_keeps_the_gauge_and_defends(line):
    out = run(charged(line), monster("m", "Attack at a"))
    assert (out.a.drive, out.blows) == (8, [2])


@pytest.mark.parametrize("action", ["Attack at m", "Skip"])
def test_a_hold_allows_no_other_action(action):
    assert "must Defend" in refused(charged(f"Hold, {action}"), monster("m"))


def test_a_hold_puts_it_off_by_one_turn_only():
    assert "Hold only once" in refused(charged("Hold", "Hold"), monster("m"))
    assert run(charged("Hold", "Overdrive rend at m"), monster("m")).blows == [7]


def test_a_gauge_that_fills_again_may_be_held_again():
    assert run(charged("Hold", "Forfeit", "Hold", drive_max=2, start={"drive": 2}), monster("m")).a.drive == 2


def test_suppression_takes_drive_and_so_releases_a_hold():
    out = run(charged("Hold", "Attack at m"), monster("m", "Use sap at a", abilities=[SAP]))
    assert (out.blows, out.a.drive) == ([7], 8 - 5 + 2)


def test_suppression_stops_at_0():
    assert run(hero("a", ""), monster("m", "Use sap at a", abilities=[SAP])).a.drive == 0


def test_a_unit_that_saves_overdrives_may_always_wait():
    lines = "Attack at m", "", "Hold, Attack at m", "Hold", "Overdrive rend at m"
    assert run(charged(*lines, saves_overdrive=True), monster("m")).blows == [7] * 3


def test_a_unit_with_no_overdrive_keeps_its_full_gauge():
    assert run(charged("Attack at m", "", abilities=[]), monster("m")).a.drive == 8


def test_a_gauge_filled_after_the_overdrive_phase_waits_for_the_next_turn():
    rally = other("rally", effect("drive", 8), slot="quick")
    assert run(hero("a", "Quick rally, Attack at m", abilities=[REND, rally]), monster("m")).a.drive == 8
