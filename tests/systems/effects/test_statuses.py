import pytest

from tests.support.fights import effect, hero, monster, run


def giving(status, duration=1, on="self", at="start"):
    return {"give": {"at": at, "effects": [effect("status", status=status, duration=duration, on=on)]}}


@pytest.mark.parametrize(
    ("status", "hps"), [("exposed", (28, 95)), ("guarded", (36, 95)), ("roused", (32, 93))]
)
def test_the_shipped_statuses_change_damage(status, hps):
    out = run(
        "..",
        hero("a", (0, 0), "Use give, Attack Right", skills=giving(status)),
        monster("m", (1, 0), "Attack Left"),
    )
    assert (out.a.hp, out.m.hp) == hps


def test_burning_hurts_as_each_of_its_turns_ends():
    out = run(
        "..", hero("a", (0, 0), "Use give", "", "", skills=giving("burning", 2, "foes")), monster("m", (1, 0))
    )
    assert (out.m.hp, out.m.statuses) == (94, [])


def test_the_held_cannot_move_or_dodge_but_can_attack_and_be_pushed():
    out = run(
        "... ...",
        monster("m", (0, 0), "Use give, Move Right", skills=giving("held", on="foes")),
        hero("a", (1, 0), "Move Down * 2, Attack Left"),
    )
    assert (out.a.at, out.m.hp, out.events("blocked", "by")) == ((2, 0), 95, ["hold"])


def test_a_held_monster_stays():
    out = run(
        "...",
        hero("a", (0, 0), "Use give", skills=giving("held", on="foes")),
        monster("m", (1, 0), "Move Right"),
    )
    assert out.m.at == (1, 0)


def test_a_status_given_again_keeps_the_longer_time_and_does_not_add_up():
    skills = {**giving("roused", 2), "brief": giving("roused")["give"]}
    lines = "Use give, Use brief, Attack Right", "Attack Right", "Attack Right"
    assert run("..", hero("a", (0, 0), *lines, skills=skills), monster("m", (1, 0))).events(
        "damaged", "amount"
    ) == [7, 7, 5]


def test_a_status_lasts_through_the_closing_skills_of_its_last_turn():
    nova = {"nova": {"shape": "burst", "damage": 10, "at": "end"}}
    out = run(
        "..",
        hero("a", (0, 0), "Use give", skills=giving("guarded")),
        monster("m", (1, 0), "Use nova", skills=nova),
    )
    assert (out.a.hp, out.a.statuses) == (35, [])


def test_one_given_as_a_turn_ends_lasts_through_the_next():
    roused = hero(
        "a",
        (0, 0),
        "Use give",
        "Use give, Attack Right",
        "Attack Right",
        "Attack Right",
        skills=giving("roused", at="end"),
    )
    assert run("..", roused, monster("m", (1, 0))).events("damaged", "amount") == [7, 7, 5]


def test_a_file_may_define_its_own():
    regrowth = {"harmful": False, "when": "turn-end", "effects": [effect("heal", 4)]}
    healer = hero("a", (0, 0), "Use give", skills=giving("regrowth"), start={"hp": 1})
    assert run("..", healer, monster("m", (1, 0)), status={"regrowth": regrowth}).a.hp == 5
