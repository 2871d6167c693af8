import pytest

from tests.support.fights import refusal
from tests.support.rows import Outcome, hero, monster, other, run, start, status
from tests.support.turns import give


def units(duration, power, suffix="", protects="toxin"):
    sting = other("sting", status("toxin", duration, power))
    return monster("m", f"Use sting at a {suffix}", abilities=[sting]), hero("a", "", "", protects=[protects])


@pytest.mark.parametrize(
    ("suffix", "blows"), [("protect weaken", [3, 3]), ("protect shorten", [6]), ("", [3, 3])]
)
def test_a_long_ii_status_is_weakened_or_shortened_but_not_both(suffix, blows):
    assert run(*units("long", 2, suffix)).blows == blows


@pytest.mark.parametrize(("duration", "power"), [("long", 1), ("short", 2), ("short", 1)])
def test_any_other_becomes_short_and_normal_without_a_question(duration, power):
    out = run(*units(duration, power))
    assert out.blows == [3]
    assert "protect" not in [answer.kind for answer in out.battle.answers]


def test_it_covers_only_the_status_named():
    assert run(*units("long", 2, protects="burning")).blows == [6, 6]


def test_the_choice_is_each_protected_units_own():
    cloud = other("cloud", status("toxin", power=2, on="foes"))
    battle = start(
        monster("m", abilities=[cloud]), hero("a", protects=["toxin"]), hero("b", protects=["toxin"])
    )
    asked = give(battle, "Use cloud").pending
    assert (asked.kind, asked.unit, asked.side, asked.purpose) == ("protect", "a", "player", "toxin")
    assert "did you mean 'shorten'" in refusal(battle, "shortn")
    out = Outcome(give(battle, "Shorten", "Weaken"))
    assert (out.a.statuses, out.b.statuses) == (["toxin II"], ["toxin"])
