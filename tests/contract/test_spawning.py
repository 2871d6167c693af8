"""The contract, in fights whose entities and components come and go."""

from functools import cache

import pytest

from game.api import Battle, play
from game.registry import borrowable, rule_names
from tests.contract import test_contract as contract
from tests.contract.fights import TURN_BASED, Fight

FIGHTS = [Fight(rules, mix=tuple(borrowable(rules)), spawning=True) for rules in rule_names()]
FIGHTS += [Fight(rules, "action-value", spawning=True) for rules in TURN_BASED]
every_fight = pytest.mark.parametrize("fight", FIGHTS, ids=lambda fight: f"{fight.name}-{fight.initiative}")


@cache
def seed_in_which_a_newcomer_acts(fight):
    for seed in range(20):
        if any(
            each.unit == "chick-1" for each in play(Battle(fight.scenario, seed), "random", "random").answers
        ):
            return seed
    pytest.fail("no spawned unit was asked for an order")


@every_fight
def test_a_fight_restored_at_every_tick_equals_its_untouched_twin(fight):
    twins = contract.test_a_fight_restored_at_every_tick_equals_its_untouched_twin.hypothesis.inner_test
    twins(fight, seed_in_which_a_newcomer_acts(fight), FIGHTS.index(fight) % 2 == 0)


@every_fight
def test_pausing_for_typed_dice_changes_nothing(fight):
    paused = contract.test_pausing_for_typed_dice_changes_nothing.hypothesis.inner_test
    paused(fight, seed_in_which_a_newcomer_acts(fight))
