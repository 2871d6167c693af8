"""Drive lent to High Roll and Tempo."""

import pytest

from game.api import play
from tests.support import highroll, tempo
from tests.support.fights import effect, refusal
from tests.support.highroll import ability, hero, monster

FULL = {"drive": 6}


def run(*units, **keys):
    return highroll.run(*units, mix=["drive"], **keys)


def test_the_gauge_gains_2_as_a_turn_ends_and_fires_as_the_turn_after_it_fills_starts():
    out = run(hero("a", *["Skip"] * 4), monster("m", drive_max=20))
    assert [e["drive"] for e in out.events("drive-changed") if e["unit"] == "a"] == [2, 4, 6, 0, 2]
    assert (out.blows, out.dice(), out.a.drive) == ([22], [], 2)


def test_an_overdrive_is_free_and_may_be_aimed_apart_from_the_turns_order():
    out = run(hero("a", "Overdrive at n, Attack at m", start=FULL), monster("m"), monster("n"))
    assert (out.m.hp, out.n.hp, out.turns) == (85, 78, "a")


def test_any_other_order_waits_while_the_overdrive_goes_off_at_its_target():
    out = run(hero("a", "Attack at n", start=FULL), monster("m"), monster("n"))
    assert (out.events("used", "id"), out.m.hp, out.n.hp) == (["all-out", "attack"], 100, 63)


def test_if_it_fells_that_target_the_unit_is_asked_again():
    battle = highroll.start(hero("a", start=FULL), monster("m"), monster("n", hp=5), mix=["drive"])
    battle.submit("Attack at n")
    assert (battle.pending.kind, battle.pending.unit) == ("more", "a")
    assert refusal(battle, "Overdrive at m") == "a turn has one Overdrive, at its start"


def test_a_unit_that_loses_its_turn_keeps_its_gauge():
    held = {"bound": {"holds": True}}
    out = run(hero("a", start=FULL, passives=held), monster("m", "Skip"))
    assert (out.a.drive, out.blows) == (6, [])


def test_a_file_may_list_its_own_and_they_do_nothing_without_the_mix():
    own = [ability("mend", effect("heal", amount=30)), ability("ruin", kind="magical", percent=300)]
    units = hero("a", "Overdrive ruin at m", start=FULL, overdrives=own), monster("m")
    assert run(*units).blows == [30]
    assert 'it needs mix = ["drive"]' in highroll.refused(*units)
    assert "drive" not in highroll.start(*units).result()["units"]["a"]


@pytest.mark.parametrize(
    ("keys", "problem"),
    [
        ({}, "its Drive is 0 of 6, and must be full"),
        ({"start": {"drive": 7}}, "start.drive is 7, over its maximum"),
        ({"overdrives": [ability("x", kind="physical", uses=1)]}, "the gauge is the limit"),
    ],
)
def test_what_cannot_be_is_refused(keys, problem):
    assert problem in highroll.refused(hero("a", "Overdrive at m", **keys), monster("m"), mix=["drive"])


def test_in_tempo_it_takes_no_time_and_has_no_styles():
    battle = tempo.start(tempo.hero("a", start=FULL), tempo.foe("m"), mix=["drive"])
    assert refusal(battle, "Overdrive at m agile") == "an Overdrive takes no time, so it has no styles"
    before = tempo.waits(battle)
    battle.submit("Overdrive at m")
    assert (tempo.Outcome(battle).blows, tempo.waits(battle), battle.pending.unit) == ([10], before, "a")


@pytest.mark.parametrize("level", ["random", "easy", "normal"])
def test_every_level_of_ai_aims_its_own(level):
    for kit, foe in ((highroll, monster), (tempo, tempo.foe)):
        battle = kit.start(kit.hero("a", start=FULL), foe("m"), mix=["drive"], max_rounds=1)
        assert battle.view("player").state["units"]["a"]["overdrives"] == ["all-out"]
        assert play(battle, level, level).answers[0].order == "Overdrive all-out at m"
