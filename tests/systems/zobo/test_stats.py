import pytest

from systems.zobo.stats import stat_level
from tests.support.fights import asking, effect, hero, monster, refusal, run, start, weapon

POST = monster("post", (1, 0))


@pytest.mark.parametrize(
    ("value", "level"),
    [(10, 1), (29, 1), (30, 2), (49, 2), (50, 3), (69, 3), (70, 4), (89, 4), (90, 5), (110, 5), (500, 5)],
)
def test_a_value_on_an_edge_belongs_to_the_higher_band(value, level):
    assert stat_level(value) == level


@pytest.mark.parametrize(
    ("justice", "actions"),
    [(10, 2), (29, 2), (30, 3), (39, 3), (40, 4), (50, 5), (60, 6), (70, 7), (80, 8), (99, 9), (110, 10)],
)
def test_justice_gives_the_actions(justice, actions):
    assert run("..", hero("a", (0, 0), justice=justice), POST).a.actions == actions


@pytest.mark.parametrize("value", [34, 150])
def test_fortitude_is_hp_and_prudence_is_sp_even_above_110(value):
    a = run("..", hero("a", (0, 0), fortitude=value, prudence=value + 1), POST).a
    assert (a.hp, a.sp) == (value, value + 1)


@pytest.mark.parametrize(("justice", "level"), [(79, 2), (80, 3)])
def test_the_character_level_is_the_band_of_the_mean_rounded_down(justice, level):
    assert run("..", hero("a", (0, 0), justice=justice), POST).a.level == level


def test_ex_justice_gives_eleven_actions_and_six_of_a_kind():
    battle = asking("a", start("..", hero("a", (0, 0), justice=111), POST))
    assert battle.why_not("Move Up * 6, Attack Up * 5") is None
    assert battle.why_not("Move Up * 5, Attack Up * 6") is None
    assert "11 actions" in refusal(battle, "Move Up * 6, Attack Up * 6")
    assert "6 moves" in refusal(battle, "Move Up * 7")


@pytest.mark.parametrize(("fortitude", "blows", "hp"), [(110, 1, 0), (111, 1, 1), (111, 2, 0)])
def test_ex_fortitude_survives_one_lethal_step_a_fight(fortitude, blows, hp):
    brute = monster("brute", (1, 0), f"Attack Left * {blows}", weapon=weapon(damage=200))
    assert run("..", hero("a", (0, 0), fortitude=fortitude), brute).a.hp == hp


def test_ex_fortitude_outlasts_everything_in_that_step():
    blast = {"when": "fall", "effects": [effect("damage", 50, color="red", on="foes")]}
    out = run(
        "...",
        hero("a", (1, 0), "Attack Right", fortitude=111),
        monster("left", (0, 0), "Flurry 2 Right", weapon=weapon(damage=200, speed="fast")),
        monster("bomb", (2, 0), hp=1, passives={"blast": blast}),
    )
    assert (out.a.hp, out.a.state) == (1, "ok")
