"""Python orders sets differently in each process, and no AI may let that show."""

from tests.fights import outputs_under_other_hash_seeds

PROGRAM = """
from game.api import *

for name, level in (
    ("long-stacks", "normal"), ("closing-time", "normal"), ("first-steps", "hard"),
    ("toll-keeper", "random"), ("toll-keeper", "easy"), ("toll-keeper", "normal"),
    ("first-throw", "normal"), ("curtain-up", "normal"), ("late-arrival", "normal"),
):
    scenario = load_scenario(name)
    bot = make_bot(scenario.rules, level, 3, nodes=60)
    print(play(Battle(scenario, 3), bot, bot).answers)
"""


def test_a_seed_gives_the_same_fight_whatever_the_order_of_sets():
    (output,) = outputs_under_other_hash_seeds(PROGRAM)
    assert output.count(b"\n") == 9
