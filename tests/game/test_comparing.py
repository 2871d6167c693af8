"""What differs between two runs: in their captions, and in how they end."""

import pytest

from game.api import load_scenario
from game.demos.captions import Step
from game.demos.comparing import aligned, differences, told_apart
from game.demos.outcomes import branch_outcome
from game.demos.table import MOST_ROWS, table_of
from game.demos.turns import ENDINGS, take_of
from game.load.shelf import rules_in_order
from tests.support.demos import played
from tests.support.files import save

DUEL = """rules = "highroll"
initiative = "listed"
rolls = { hit = [1, 20, 1], damage = [5, 5] }
unit = [
    { id = "ann", side = "player", hp = 30, pa = 30, script = ["attack bob", "attack bob"] },
    { id = "bob", side = "enemy", hp = 30, script = ["attack ann"] },
]
"""


def steps(*captions):
    return [Step(number, 0, f"caption {number}", ()) for number in captions]


def test_a_caption_stands_beside_itself_or_beside_the_one_in_its_stead():
    pairs = aligned(steps(0, 1, 3, 4, 5), steps(0, 2, 3, 5))
    assert pairs == [(0, 0), (1, 1), (2, 2), (3, None), (4, 3)]


@pytest.mark.parametrize(
    ("left", "right", "marked"),
    [
        ("8 × 0.5 = 4 to Bob.", "8 × 1.5 = 12 to Bob.", [["0.5", "4"], ["1.5", "12"]]),
        ("A roll of 80 hits the hound.", "A roll of 80 misses the hound.", [["hits"], ["misses"]]),
        ("It deals 4.", "It deals −4.", [["4"], ["−4"]]),
        ("Ann −4, Cy −2.", "Bob −4, Cy −2.", [["−4"], ["−4"]]),
        ("She steps aside.", "Both blows land, for 9.", [[], ["9"]]),
        ("The d20 shows 7.", "The d20 shows 7.", [[], []]),
    ],
)
def test_what_differs_is_marked(left, right, marked):
    found = zip((left, right), differences(left, right), strict=True)
    assert [[text[a:b] for a, b in spans] for text, spans in found] == marked


def test_a_table_keeps_the_rows_that_differ_and_who_won():
    same = {"Result": "Drawn", "Turns": 3}
    table = table_of("", "ab", [{**same, "Damage": 4}, {**same, "Damage": 9, "Crits": 1}])
    assert [(row.label, *row.texts) for row in table.rows] == [
        ("Result", "Drawn", "Drawn"),
        ("Damage", "4", "9"),
        ("Crits", "—", "1"),
    ]
    assert table.summary == "Damage: 4 against 9."


def test_numbers_and_percentages_can_be_charted_and_words_cannot():
    outcomes = [{"Chance": "7.5%", "Harm": -3, "Verdict": "death"}, {"Chance": "50%", "Verdict": "success"}]
    amounts = {row.label: row.amounts for row in table_of("", "ab", outcomes).rows}
    assert amounts == {"Chance": [7.5, 50], "Harm": [-3, 0], "Verdict": []}


def test_a_table_is_short_and_says_when_nothing_differs():
    many = [{f"Row {n}": n * scale for n in range(1, 20)} for scale in (1, 2)]
    assert len(table_of("", "ab", many).rows) == MOST_ROWS
    assert "alike" in table_of("", "ab", [many[0], many[0]]).summary


def test_runs_that_end_alike_are_told_apart_by_their_captions():
    told = told_apart([steps(0, 1), steps(0, 2)])
    assert told == [{"What happens": "caption 1"}, {"What happens": "caption 2"}]


def test_a_played_fight_has_a_caption_a_turn(tmp_path):
    branch = played(load_scenario(save(tmp_path, DUEL)))
    assert [" ".join(step.text.split()) for step in take_of(branch).steps] == [
        "The start. The sides have 30 and 30 HP.",
        "Round 1: Bob −15. The sides have 30 and 15 HP.",
        "Round 2: Bob −15 and down. The sides have 30 and 0 HP. Player side won.",
    ]
    outcome = branch_outcome(branch)
    assert (outcome["Rounds played"], outcome["Damage to Bob"], outcome["Damage to Ann"]) == (2, 30, 0)


@pytest.mark.parametrize("rules", rules_in_order())
def test_the_turns_of_any_rule_set_reach_its_end(rules):
    branch = played(load_scenario(f"even-{rules}"))
    take = take_of(branch)
    positions = [step.position for step in take.steps]
    assert positions == sorted(set(positions)) and positions[-1] == len(branch.events)
    assert take.steps[-1].text.endswith(f"{ENDINGS[branch.winner]}.")
    assert take.branch is not branch
