"""`--set` and `--compare`, as people type them."""

import pytest

from game.demos.demo import Demo
from game.errors import ScenarioError
from game.load.scenario import load_scenario
from game.ui.slides.choosing import compared, set_fields
from game.ui.slides.fight_slides import FightDemo
from game.ui.slides.opening import open_presentable

RED = "bob.suit.resist.red"


@pytest.fixture(scope="module")
def bob():
    return open_presentable("bob-and-the-monster")


def damage(run):
    return run.demo.outcome(run.setting)["Damage to Bob"]


@pytest.mark.parametrize(
    ("text", "dealt"),
    [
        (f"{RED}=1.5", 12),
        (" Bob.Suit.Resist.Red = 1.50 ", 12),
        (f"'{RED}=1.5'", 12),
        ("Bob’s Red resistance=.5", 4),
        ("1=0.5", 4),
        ("monster.script[1]=swing,move", 0),
        (f"{RED}=2", 16),
        (f"{RED}=−1", -8),
    ],
)
def test_a_setting_is_read_however_it_is_typed(bob, text, dealt):
    assert damage(set_fields(bob, [text])) == dealt


def test_settings_add_up_and_any_field_can_be_set(bob):
    run = set_fields(bob, [f"{RED}=1.5", "bob.start.hp=20"])
    assert run.demo.outcome(run.setting)["Bob's HP at the end"] == 8


@pytest.mark.parametrize(
    ("text", "dealt"),
    [
        *((f"{RED}=0.5{joint}1.5", [4, 12]) for joint in (",", ", ", " ", " vs ", ";")),
        (f"{RED}=2,0.5", [16, 4]),
        (f"{RED}=0.5", [8, 4]),
        (RED, [8, 12]),
        ("2=Swing, move,Move, swing", [0, 8]),
    ],
)
def test_a_comparison_is_read_however_it_is_typed(bob, text, dealt):
    assert [damage(run) for run in compared(set_fields(bob, []), text)] == dealt


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (RED, "write FIELD=VALUE; the knob is"),
        (f"{RED}=0,5", "one value, written as in 1000 or 0.5"),
        (f"{RED}=0.5,1", "--compare shows two"),
        (f"{RED}=much", "must be a number"),
        (f"{RED}=9", "over the limit"),
        ("bbo.start.hp=3", "did you mean 'bob'"),
        ("2=dance", "no such value.*Move, swing; Swing, move"),
    ],
)
def test_a_bad_setting_names_its_cause(bob, text, cause):
    with pytest.raises(ScenarioError, match=f"--set .*{cause}"):
        set_fields(bob, [text])


@pytest.mark.parametrize("text", [f"{RED}=1,1", f"{RED}=0.5,1,1.5", f"{RED}=1", "bob.start.hp=1:900"])
def test_a_comparison_takes_two_different_values(bob, text):
    with pytest.raises(ScenarioError, match=r"--compare .*two different values"):
        compared(set_fields(bob, []), text)


def test_a_field_of_a_fight_that_is_no_demo_can_be_set():
    fight = set_fields(FightDemo(Demo(load_scenario("even-rows"))), ["brannoc.hp=5"]).demo.demo.scenario
    assert next(unit for unit in fight.portable()["unit"] if unit["id"] == "brannoc")["hp"] == 5
