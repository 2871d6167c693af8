"""Rulings that are easy to get wrong, with the scenarios in tests/faults/rules."""

from pathlib import Path

import pytest

from tests.support.files import fivefold
from tests.support.rows import effect, hero, monster, other, refused, run, spell, start, technique

FAULTS = Path(__file__).parents[1] / "faults" / "rules"
QUICKS = [other(name, effect("true-strike", 1), slot="quick") for name in "qr"]
HEAL = spell("s", damage="heal", targets=2)


@pytest.mark.parametrize("path", sorted(FAULTS.glob("*.toml")), ids=lambda path: path.stem)
def test_a_scenario_plays_as_its_comment_says(path, capsys):
    ran = fivefold(capsys, "run", path)
    if path.read_text("utf-8").startswith("# refused"):
        assert ran.status and "a unit can use one Quick a round" in ran.err
    else:
        assert (ran.status, ran.err) == (0, "")


@pytest.mark.parametrize(("lp", "left"), [(10, (7, 1, 10)), (1, (0, 0, 9)), (0, (0, 0, 8))])
def test_the_users_lp_goes_first_and_then_its_targets(lp, left):
    user = hero("a", "Use s at b and c luck -3", abilities=[HEAL], start={"lp": lp})
    out = run(user, hero("b", start={"lp": 1}), hero("c"), monster("m"), hit=[100])
    assert (out.outcomes, (out.a.lp, out.b.lp, out.c.lp)) == (["hit"], left)


def test_more_than_they_have_between_them_is_refused():
    user = hero("a", "Use s at b luck -3", abilities=[HEAL], start={"lp": 1})
    assert "a and b have 2 LP" in refused(user, hero("b", start={"lp": 1}), monster("m"))


def test_a_heros_roll_has_one_answer_however_many_could_pay():
    volley = technique("s", damage="heal", targets=2)
    user = hero("a", "Use s at b and c luck -1 -2", abilities=[volley])
    out = run(user, hero("b"), hero("c"), monster("m"))
    assert (out.events("checked", "roll"), out.a.lp, out.b.lp) == ([40, 30], 7, 10)


def test_a_target_is_asked_when_the_user_has_no_lp():
    battle = start(hero("a", abilities=[HEAL], start={"lp": 0}), hero("b"), monster("m"))
    battle.submit("Use s at b")
    assert (battle.pending.kind, battle.pending.unit, battle.pending.optional) == ("luck", "b", True)


def test_the_next_round_allows_the_next_quick():
    quick = hero("a", "Quick q at m, Skip", "Skip", "Quick r at m, Skip", abilities=QUICKS, base_av=40)
    assert run(quick, monster("m", base_av=100), initiative="action-value").m.hp == 98


@pytest.mark.parametrize(
    ("base_av", "script", "turns"),
    [(100, [], "a m / a"), (200, [], "a / a / m a"), (120, ["Reposition", "Skip"], "a / a m")],
)
def test_the_round_wins_a_tie_only_against_a_higher_base_av(base_av, script, turns):
    units = hero("a", *["Skip"] * turns.count("a"), base_av=90), monster("m", *script, base_av=base_av)
    assert run(*units, initiative="action-value").turns == turns


@pytest.mark.parametrize(("attacker", "hp"), [(hero, 70), (monster, 60)])
def test_in_rows_too_only_a_foes_black_takes_both_halves_from_the_insane(attacker, hp):
    fright = other("fright", effect("drain", 999))
    dark = spell("dark", damage="black")
    units = (
        monster("m", "Use fright at b", abilities=[fright]),
        attacker("a", "Use dark at b", abilities=[dark]),
    )
    assert run(*units, hero("b"), hero("c"), mix=["sanity"]).b.hp == hp
