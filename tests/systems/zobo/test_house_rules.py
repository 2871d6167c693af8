"""The options that change the rulebook's numbers."""

import pytest

from game.api import Battle, play
from game.lab.fields import Fields
from tests.support.fights import asking, hero, monster, refusal, run, scenario, start, weapon

FAR = monster("m", (4, 0))


@pytest.mark.parametrize(("stack", "x"), [(1, 0), (2, 1)])
def test_stack(stack, x):
    assert run(
        ".....", hero("a", (0, 0), "Move Right"), hero("b", (1, 0)), FAR, options={"stack": stack}
    ).a.at == (x, 0)


def test_heroes_with_no_square_spread_out_by_the_stack():
    out = run(".....", hero("a", None), hero("b", None), FAR, options={"stack": 1})
    assert (out.a.at, out.b.at) == ((0, 0), (1, 0))


def test_the_most_of_a_kind_holds_for_both_sides_and_ex_justice_adds_one():
    battle = start(".....", hero("a", (0, 0), justice=120), FAR, options={"max_moves": 7, "max_attacks": 2})
    assert battle.why_not("Move Left * 7, Attack Left * 2") is None
    assert "at most 2 attack actions" in refusal(battle, "Attack Left * 3")
    assert asking("a", battle).why_not("Move Left * 8, Attack Left * 3") is None
    assert "at most 8 moves" in refusal(battle, "Move Left * 9")


def test_fear():
    assert (
        run(".....", hero("a", (0, 0)), monster("m", (4, 0), level=9), options={"fear": [5, 25]}).a.sp == 30
    )


@pytest.mark.parametrize(
    ("tells", "steps", "sees_plan"), [("some", [3], False), ("all", [2, 3], True), ("none", [], False)]
)
def test_tells(tells, steps, sees_plan):
    m = monster("m", (4, 0), attacks={"bite": {"damage": 1}}, weapon=weapon())
    battle = start(".....", hero("a", (0, 0)), m, options={"tells": tells})
    battle.submit("Move Left, Attack Left, Use bite Left")
    state = battle.view("player").state
    assert [tell["step"] for tell in state["tells"]] == steps
    assert (state["units"]["m"]["orders"] is not None) == sees_plan


@pytest.mark.parametrize(
    ("answer", "state"),
    [("Escape", "escaped"), ("yes", "escaped"), ("Stay", "ok"), ("", "ok"), ("Move Up", "ok")],
)
def test_whoever_ends_the_turn_on_an_exit_is_asked(answer, state):
    battle = asking("a", start(".E...", hero("a", (0, 0)), FAR, options={"escape": "asked"}))
    battle.submit("Move Right")
    assert (battle.pending.kind, battle.pending.unit) == ("escape", "a")
    assert "Escape or Stay" in refusal(battle, "perhaps")
    battle.submit(answer)
    assert battle.result()["units"]["a"]["state"] == state


def test_one_who_ordered_it_is_not_asked_and_a_script_stays_unless_it_says_so():
    out = run(
        "EE...", hero("a", (0, 0), "Escape"), hero("b", (1, 0), "", ""), FAR, options={"escape": "asked"}
    )
    assert (out.a.state, out.b.state) == ("escaped", "ok")
    assert [answer.unit for answer in out.battle.answers if answer.kind == "escape"] == ["b", "b"]


def test_a_sweep_can_name_a_house_rule_a_tile_a_spawn_and_a_phase():
    m = monster("m", (4, 0), phases=[{"below": 50, "weapon": {"damage": 9}}])
    fight = scenario(".^N..", hero("a", (0, 0)), m)
    names = "options.stack", "tile.fire.lasts", "monster.imp.hp", "m.phases.1.weapon.damage", "m.phases.1.hp"
    assert [Fields(fight).find(name)[0].value for name in names] == [4, 3, 8, 9, 100]
    # A phase keeps only its own keys, so that it follows a change to the first form.
    assert fight.document["unit"][1]["phases"] == [{"below": 50, "weapon": {"damage": 9}}]
    assert play(Battle(fight), "random", "random").winner
