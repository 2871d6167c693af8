"""The three ways into a Finisher, the reset, and the ban on two rounds running."""

import pytest

from tests.support.finisher import finisher, foe, hero, refused, run, sheets, strike

AT_Z, AT_A = "Use nova at z", "Use nova at a"
READY = {"morale_now": 60}
FIRED_UP = {"fire": {"when": "turn-start", "effects": [{"do": "hearten", "amount": 100}]}}


def test_a_threshold_rises_with_the_level_unless_the_attack_gives_one():
    attacks = finisher("a", 4), finisher("b", 12), finisher("c", 15), finisher("d", 12, threshold=35)
    assert [sheet.threshold for sheet in sheets(*attacks)] == [40, 80, 95, 35]


@pytest.mark.parametrize(("morale", "way"), [(60, "triumph"), (-60, "desperation")])
def test_morale_at_the_threshold_opens_a_finisher_at_either_end(morale, way):
    assert run(hero("a", AT_Z, morale_now=morale), foe("z")).ways == [way]


@pytest.mark.parametrize("morale", [59, 0, -59])
def test_morale_between_the_thresholds_does_not(morale):
    assert "threshold is Morale 60 or −60" in refused(hero("a", AT_Z, morale_now=morale), foe("z"))


def test_a_finisher_aims_with_the_size_of_its_morale():
    assert [strike(finisher("f"), "dodge", user={"morale_now": m}).chances for m in (80, -80)] == [[53], [53]]


@pytest.mark.parametrize(("flags", "roll"), [("", 1), ("", 100), ("banish", 1), ("psych", 1)])
@pytest.mark.parametrize("morale", [70, -70])
def test_morale_is_0_afterward_hit_or_miss_damage_or_not_and_after_psych(flags, roll, morale):
    assert strike(finisher("f", 8, flags), user={"morale_now": morale}, hit=[roll]).a.morale == 0


def test_morale_is_reset_by_the_finisher_that_ends_the_fight():
    out = run(hero("a", AT_Z, **READY), foe("z", hp=80))
    assert (out.winner, out.a.morale, out.events("answer-earned")) == ("player", 0, [])


@pytest.mark.parametrize("roll", [1, 100])
def test_one_who_survives_a_finisher_may_answer_at_any_morale(roll):
    assert run(hero("a", AT_Z, **READY), foe("z", AT_A), hit=[roll]).ways == ["triumph", "answer"]


def test_the_answer_may_be_aimed_at_someone_else():
    assert run(hero("a", AT_Z, **READY), hero("b"), foe("z", "Use nova at b")).b.hp == 120


@pytest.mark.parametrize("first", ["Skip", "Use jab at a"])
def test_the_right_to_answer_is_for_the_next_action_only(first):
    assert "its threshold" in refused(hero("a", AT_Z, **READY), foe("z", first, AT_A))


def test_the_right_to_answer_lasts_into_the_next_round():
    assert run(foe("z", "Skip", AT_A), hero("a", AT_Z, **READY)).ways == ["triumph", "answer"]


def test_an_answer_still_costs_its_mana():
    assert "costs 30 Mana" in refused(hero("a", f"{AT_Z} react dodge", **READY), foe("z", AT_A, mana_now=29))


def test_every_target_of_a_splash_may_answer_and_nobody_else():
    user = hero("a", "Use wave at x and y", attacks=[finisher("wave", 8, "splash")], **READY)
    assert run(user, foe("x"), foe("y"), foe("z")).events("answer-earned", "unit") == ["x", "y"]


def test_one_who_covers_gets_the_right_to_answer_instead():
    out = run(hero("a", f"{AT_Z} react cover", **READY), foe("y"), foe("z"))
    assert out.events("answer-earned", "unit") == ["y"]


def test_nobody_uses_a_finisher_two_rounds_running_but_may_after_a_gap():
    assert "two rounds in a row" in refused(hero("a", AT_Z, AT_Z, passives=FIRED_UP), foe("z"))
    assert len(run(hero("a", AT_Z, "Skip", AT_Z, passives=FIRED_UP), foe("z")).ways) == 2


def test_the_ban_overrides_the_right_to_answer():
    assert "two rounds in a row" in refused(hero("a", AT_Z, AT_Z, **READY), foe("z", AT_A))


def test_the_ban_covers_a_different_finisher_and_two_turns_in_one_round():
    attacks = [finisher("nova"), finisher("dusk")]
    user = hero("a", AT_Z, "Use dusk at z", attacks=attacks, passives=FIRED_UP, base_av=20)
    assert "twice in one" in refused(user, foe("z"), initiative="action-value")
