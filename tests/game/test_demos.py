"""Captions, knobs, and what is said about a bad one."""

import json

import pytest

from game.demos.demo import Demo
from game.errors import ScenarioError
from game.load.scenario import load_scenario
from game.load.shelf import fights
from tests.support.demos import BITE, PLAN, RESIST, TWO_BITES, caption, demo, example, knob
from tests.support.files import fivefold, save


def texts(made, setting=None):
    return [step.text for step in made.take(setting).steps]


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("{source} bites {unit}", "Hound bites Bob"),
        ("{hp_before} {hp_change} {hp_change:abs} {hp}", "40 −4 4 36"),
        ("{damage:title} {terms.2.value}", "Red 0.5"),
        ("{hound.weapon.damage} {result.bob.hp} {result.steps.1}", "8 32 1"),
        ("{knob1} {KNOB2}", "0.5 at Bob"),
    ],
)
def test_a_placeholder_is_filled_in(tmp_path, written, shown):
    assert texts(demo(tmp_path, BITE + RESIST + PLAN + caption("damaged", written))) == [shown]


def test_captions_follow_their_events_and_not_the_file(tmp_path):
    captions = caption("end", "end") + caption("damaged", "{hp}", "nth = -1") + caption("damaged", "{hp}")
    captions += caption("attacked", "swing", 'where = { targets = "bob", color = ["red", "pale"] }')
    made = demo(tmp_path, BITE + captions + caption("start", "start"))
    assert texts(made) == ["start", "swing", "36", "32", "end"]


def test_a_caption_points_at_several_things_and_stresses_whole_words_and_numbers(tmp_path):
    keys = 'point = ["Bob", "order"]\nstress = ["{hp}", "it"]'
    (step,) = (
        demo(tmp_path, BITE + caption("damaged", "{unit} is bitten, and it leaves {hp}.", keys)).take().steps
    )
    assert step.points == ("bob", "order")
    assert [(step.text[start - 1 : end]) for start, end in step.stress] == [" 36", " it"]


@pytest.mark.parametrize(
    ("keys", "said"),
    [('point = ["bob", "ordre"]', "'ordre' is not a unit"), ('stress = "hard"', "'hard' is not in its text")],
)
def test_a_bad_point_or_stress_is_named(tmp_path, keys, said):
    with pytest.raises(ScenarioError, match=said):
        demo(tmp_path, BITE + caption("start", "Soft.", keys))


def test_the_numbers_follow_a_knob(tmp_path):
    assert texts(demo(tmp_path, TWO_BITES), (1,)) == ["Before.", "First 16.", "Down to 8."]


def test_a_caption_is_left_out_where_it_has_no_occasion(tmp_path):
    captions = caption("damaged", "twice", "nth = 2") + caption(
        "end", "missed", 'when = { knob1 = "attack right" }'
    )
    made = demo(tmp_path, BITE + PLAN + captions)
    assert [[step.text for step in take.steps] for take in made.check()] == [["twice"], ["missed"]]


def test_a_knob_can_change_a_forced_roll(tmp_path):
    made = demo(
        tmp_path, example("rows-combo") + knob("rolls.hit.1", "[99, 80]") + caption("checked", "{outcome}")
    )
    assert made.knobs.defaults == (1,)
    assert [take.steps[0].text for take in made.check()] == ["miss", "hit"]


@pytest.mark.parametrize(
    ("more", "said"),
    [
        (caption("died"), "'died' is not an event; did you mean 'fell'?"),
        (caption("damagd"), ":18: caption 1: 'damagd' is not an event; did you mean 'damaged'?"),
        (caption("damaged", "{amout}"), ":19: caption 1: {amout} is not a knob or a field of 'damaged'; did"),
        (caption("start", "{knob1}"), "{knob1} is not a knob"),
        (caption("damaged", "{amount"), "a brace has no partner"),
        (caption("damaged", "{amount:big}"), "'big' is not a style"),
        (caption("start", "{bob.fortitud}"), "did you mean 'bob.fortitude'?"),
        (caption("end", "{result.bob.hp.max}"), "result.bob.hp has no 'max'"),
        (caption("damaged", more='where = { who = "bob" }'), "'damaged' has no field 'who'"),
        (caption("damaged", more='point = "bobb"'), "did you mean 'bob'?"),
        (caption("damaged", more="nth = 0"), "nth counts from 1"),
        (caption("fell"), "no run has such a 'fell'"),
        (RESIST + caption("end", more="when = { knob1 = 3 }"), "3 is not among the values of knob1"),
        (knob("bob.fortitud", "[1, 2]"), ":19: knob 1: bob has no 'fortitud'"),
        (knob("bob.fortitude", "[1, 2]"), "bob.fortitude is 40 in this file"),
        (knob("bob.fortitude", "[40, -1]"), ":20: with Knob at −1: unit 'bob': fortitude is -1"),
        (knob("bob.fortitude", "[40, 50]", 'names = ["a"]'), "2 values but 1 names"),
        (knob("hound.script.3", '["", "Delay"]'), "has no line 3"),
        (knob("hound.script.1", '["Attack Left", "Dance"]'), "the order 'Dance' is refused"),
        (PLAN + knob("hound.script", "[[], []]"), "the other knob changes this script already"),
        (RESIST * 2, "changes this already"),
    ],
)
def test_check_names_what_is_wrong(tmp_path, capsys, more, said):
    ran = fivefold(capsys, "check", save(tmp_path, BITE + more))
    assert ran.status == 2 and said in ran.err


def test_run_prints_each_caption_after_its_event(tmp_path, capsys):
    rows = fivefold(capsys, "run", save(tmp_path, TWO_BITES)).out.splitlines()
    assert "HP 40 → 36" in rows[rows.index(">> 2. First 4.") - 2]


def test_shipped_demos_are_listed_but_are_not_among_the_fights(capsys):
    kinds = {each["name"]: each["kind"] for each in json.loads(fivefold(capsys, "list", "--json").out)}
    assert kinds["bob-and-the-monster"] == "demo"
    assert {name for name, kind in kinds.items() if kind == "fight"} == {fight.name for fight in fights()}


def test_an_events_status_does_not_hide_the_files_statuses():
    shown = texts(Demo(load_scenario("short-and-long")))
    assert any("It adds 3 to her physical damage" in text for text in shown)
