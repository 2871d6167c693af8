"""Plays that the turn-based `hard` finds in small positions, and `normal` misses."""

import pytest

from game.ai.bots import make_bot, search_decision
from tests.support import finisher, highroll, rows, tempo


# In each, the order is a, y, b, z, and any hit fells anyone. z hits hardest, but b can see to it in time.
def in_rows():
    sweep = {"abilities": [rows.technique("sweep", targets=2, cos=200)]}
    axe = {"weapons": [{"id": "axe", "potency": "1d6+30"}]}
    frail = {"hp": 5, "lp": 0}
    return rows.start(
        rows.hero("a", **frail),
        rows.monster("y", **frail, **sweep),
        rows.hero("b", **frail),
        rows.monster("z", **frail, **sweep, **axe),
    )


def in_highroll():
    hero, monster = highroll.hero, highroll.monster
    return highroll.start(hero("a", hp=1), monster("y", hp=1), hero("b", hp=1), monster("z", hp=1, pa=34))


def in_finisher():
    hero, foe = finisher.hero, finisher.foe
    return finisher.start(hero("a", hp=1), foe("y", hp=1), hero("b", hp=1), foe("z", hp=1, power=24))


def in_tempo():
    hero, foe, sweep = tempo.hero, tempo.foe, {"hp": 5, "moves": [tempo.move("sweep", power=250, aim="foes")]}
    units = hero("a", hp=5), foe("y", **sweep), hero("b", hp=5), foe("z", attack=60, **sweep)
    return tempo.start(*units, initiative="listed")


@pytest.mark.parametrize("position", [in_rows, in_highroll, in_finisher, in_tempo])
def test_it_fells_the_foe_who_acts_next_and_leaves_the_stronger_to_an_ally(position):
    view = position().view("player")
    assert " at z" in make_bot(view.rules, "normal")(view)
    assert " at y" in search_decision(view, 0, 120).order


def test_a_sure_win_scores_one_and_a_sure_loss_nothing():
    battle = tempo.start(tempo.hero("a", hp=5), tempo.foe("z", hp=5), initiative="listed")
    scores = {option.order: option.score for option in search_decision(battle.view("player"), 0, 100).options}
    assert scores["Use ram at z"] == pytest.approx(1, abs=0.01)
    assert scores["Skip"] == pytest.approx(0, abs=0.01)


def test_it_answers_for_a_protected_unit():
    curse = rows.other("curse", rows.status("toxin", power=2))
    battle = rows.start(rows.monster("z", abilities=[curse]), rows.hero("a", protects=["toxin"]))
    battle.submit("Use curse at a")
    assert battle.pending.kind == "protect"
    assert {option.order for option in search_decision(battle.view("player"), 0, 20).options} == {
        "weaken",
        "shorten",
    }
