"""Demos of the rules between fights."""

import re
from pathlib import Path

import pytest

from game.demos.between.demo import Between
from game.errors import ScenarioError
from game.load.shipped import all_files, between_files
from tests.support.demos import caption, knob
from tests.support.files import fivefold, save

HEAD = 'kind = "demo"\nrules = "campaign"\n'
CHECK = HEAD + 'rolls = [7, 6]\nscript = ["Visit straw-man", "Physical"]\n[hero.tamsin]\nhp = 10\n'


def events(take, kind):
    return [event for event in take.events if event["type"] == kind]


@pytest.mark.parametrize("name", between_files())
def test_a_shipped_one_has_captions_at_every_setting_and_knobs_that_change_its_outcome(name):
    demo = Between(name)
    assert name not in all_files() and demo.file.text and demo.file.teaches
    assert all(len(take.steps) >= 2 for take in demo.check())
    for number, each in enumerate(demo.knobs):
        turned = [(*demo.defaults[:number], n, *demo.defaults[number + 1 :]) for n in range(len(each.values))]
        assert len({str(demo.outcome(setting)) for setting in turned}) > 1


def test_a_die_must_beat_the_difficulty_and_a_failed_one_can_kill(tmp_path):
    take = Between(save(tmp_path, CHECK)).take()
    rolled = [(each["total"], each["difficulty"], each["passed"]) for each in events(take, "rolled")]
    assert rolled == [(12, 11, True), (11, 11, False)]
    assert events(take, "settled")[0]["verdict"] == "death"
    assert events(take, "died")[0]["offers"] == ["Scar Tissue", "Red Callus", "Shove"]


def test_each_kind_of_toll_tells_in_its_own_way():
    ends = [Between("four-tolls").outcome((place,)) for place in range(3)]
    told = [(end["Tamsin's Fortitude"], end["Harm of a failed die"]) for end in ends]
    assert told == [(79, 22), (65, 16), (65, 22)]


def test_a_merge_follows_the_files_house_number(tmp_path):
    text = HEAD + 'script = ["Find Glass Mantle", "merge"]\nhouse.merge_tenths = 4\n[hero.tamsin]\n'
    suit = Between(save(tmp_path, text)).take().end[0].facts
    assert [suit[key] for key in ("suit_level", "red", "white", "pale")] == [4, 0.8, 0.7, 0.6]


def test_healing_is_paid_for_until_it_is_refused():
    take = Between("field-healing").take()
    assert [(each["mp_left"], each["after"]["hp"]) for each in events(take, "field")] == [(16, 32), (4, 42)]
    assert events(take, "refused")[0]["reason"] == "Iko needs 8 MP"
    assert [each["change"]["hp"] for each in events(Between("endurance").take(), "endure")] == [6, 3, 6]


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        (CHECK.replace("straw-man", "straw-mann"), "did you mean 'straw-man'"),
        (CHECK.replace("Physical", "Dance"), "script line 2: 'Dance' is not a choice"),
        (CHECK.replace('"Physical"', '"Physical", "Find oilskin"'), "Tamsin is dead"),
        (CHECK.replace("tamsin", "tamzin"), "did you mean 'tamsin'"),
        (CHECK.replace("7, 6", "11"), "rolls"),
        (CHECK + 'gifts = ["hat"]', "'hat' is not a gift"),
        (CHECK + caption("merge"), "no run has such a 'merge'"),
        (CHECK + caption("rolled", "{after.hq}"), "has no 'hq'"),
        (CHECK + knob("tamsin.sp", [1, 2]), "a knob turns a value that the file states"),
        (CHECK + knob("tamsin.hp", [10, -1]), "with Knob at"),
    ],
)
def test_a_mistake_is_named(tmp_path, text, problem):
    with pytest.raises(ScenarioError, match=re.escape(problem)):
        Between(save(tmp_path, text)).check()


def test_the_manuals_example_plays(tmp_path):
    page = (Path(__file__).parents[2] / "docs/reference/between.md").read_text("utf-8")
    take = Between(save(tmp_path, page.split("```")[1].removeprefix("toml"))).take()
    assert [step.text for step in take.steps] == ["Tamsin wakes with Red Callus and 33 HP."]


def test_check_takes_one_by_name_and_run_says_that_it_is_no_fight(capsys):
    assert fivefold(capsys, "check", "gifts").out == "gifts: ok\n"
    assert "has no fight" in fivefold(capsys, "run", "gifts").err
