"""What The Descent promises of its paths and stops."""

from itertools import pairwise

import pytest

from game.campaign.file.load import shipped_campaign
from game.campaign.heroes.staging import setting

PATHS = {"five": {"zobo", "rows", "highroll", "finisher", "tempo"}, "grid": {"zobo"}, "rows": {"rows"}}


def fights_on(act, lanes):
    campaign = shipped_campaign()
    keys = {key for lane in lanes for key in campaign.pool(act, lane)}
    return [fight for key, fight in campaign.file.fight.items() if key in keys]


@pytest.mark.parametrize("path", PATHS)
def test_a_path_has_the_rule_sets_that_it_names(path):
    acts = shipped_campaign().acts(path)
    met = {fight.rules for act in acts for floor in act.floors for fight in fights_on(act, floor)}
    assert met == PATHS[path]


@pytest.mark.parametrize("path", PATHS)
def test_every_act_has_rising_strength_and_a_choice_of_elites_and_bosses(path):
    acts = shipped_campaign().acts(path)
    assert all(low < high for low, high in pairwise(end for act in acts for end in act.strength))
    for act in acts:
        assert len(fights_on(act, act.floors[-1])) >= 2 and len(fights_on(act, ["elite"])) >= 2


def test_a_new_rule_set_is_followed_by_a_floor_of_the_same():
    acts, known = shipped_campaign().acts("five"), set()
    floors = [{fight.rules for fight in fights_on(act, floor)} for act in acts for floor in act.floors]
    for floor, following in pairwise(floors):
        assert floor <= known or (len(floor) == 1 and following == floor)
        known |= floor


def test_no_ordinary_fight_has_the_strength_that_the_map_marks_as_an_elite():
    fights = shipped_campaign().file.fight
    assert not [key for key, f in fights.items() if f.strength > 100 and not (f.elite or f.boss)]


def test_every_grid_fight_has_a_bonus_that_pays():
    campaign = shipped_campaign()
    on_the_grid = [key for key, fight in campaign.file.fight.items() if fight.rules == "zobo"]
    assert on_the_grid and all(setting(campaign, key)["bonus"] for key in on_the_grid)
    assert all(act.bonus.gold for path in PATHS for act in campaign.acts(path))


def test_the_approaches_to_a_work_stop_differ_in_odds_and_in_reward():
    for key, work in shipped_campaign().file.work.items():
        rewards = {repr((each.then or work.then).model_dump(exclude={"text"})) for each in work.choices}
        checks = {repr(each.check) for each in work.choices}
        assert len(rewards) == len(checks) == len(work.choices) > 1, key
