"""No AI may let it show that sets are ordered differently in each process, or how its Python rounds a sum."""

import builtins
import sys

import pytest

from game.api import Battle, load_scenario, make_bot
from game.campaign.bot.choices import CampaignBot
from game.match import answer_with
from tests.support.campaigns import begin
from tests.support.fights import outputs_under_other_hash_seeds

PROGRAM = """
from game.api import *
from game.match import answer_with

# Answers on the grid are costly, so those fights stop after a turn or two.
for name, level, answers in (
    ("long-stacks", "normal", 16), ("closing-time", "normal", 12), ("first-steps", "hard", 6),
    ("toll-keeper", "random", 999), ("toll-keeper", "easy", 999), ("toll-keeper", "normal", 999),
    ("first-throw", "normal", 999), ("curtain-up", "normal", 999), ("late-arrival", "normal", 999),
):
    scenario = load_scenario(name)
    battle, bot = Battle(scenario, 3), make_bot(scenario.rules, level, 3, nodes=60)
    while battle.pending and len(battle.answers) < answers:
        answer_with(battle, {"player": bot, "enemy": bot})
    print(battle.answers)
"""


def test_a_seed_gives_the_same_fight_whatever_the_order_of_sets():
    (output,) = outputs_under_other_hash_seeds(PROGRAM)
    assert output.count(b"\n") == 9


@pytest.fixture
def float_sums(monkeypatch):
    """Where our code gives floats to `sum`, which rounds them differently from Python 3.12 on."""
    places, plain_sum = set(), sum

    def watched(values, start=0):
        caller = sys._getframe(1)
        module, total = caller.f_globals["__name__"], plain_sum(values, start)
        if isinstance(total, float) and module.startswith(("game.", "systems.")):
            places.add(f"{module}:{caller.f_lineno}")
        return total

    monkeypatch.setattr(builtins, "sum", watched)
    return places


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
@pytest.mark.parametrize("name", ["first-steps", "toll-keeper", "first-throw", "curtain-up", "late-arrival"])
def test_no_choice_hangs_on_a_rounded_sum(name, level, float_sums):
    scenario = load_scenario(name)
    battle, bot = Battle(scenario, 3), make_bot(scenario.rules, level, 3, nodes=30)
    while battle.pending and len(battle.answers) < (8 if level == "hard" else 60):
        answer_with(battle, {"player": bot, "enemy": bot})
    assert battle.answers and float_sums == set()


def test_nor_does_one_of_the_campaigns_pilot(float_sums):
    CampaignBot(journey := begin(), "normal").finish()
    assert journey.run.trail and float_sums == set()
