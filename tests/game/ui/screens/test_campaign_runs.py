"""Starting a run, and what finished ones unlock."""

import pytest
from msgspec.structs import replace

from game.campaign.model import state
from game.campaign.run.journey import start
from game.campaign.saves.slots import Slot, read_save
from game.progress.file import ProgressFile
from game.progress.model import MOST_RUNS, Progress
from game.ui.screens.campaign import past_runs
from game.ui.screens.campaign.past_runs import openers_won, remember, still_locked, tally
from game.ui.screens.campaign.router import CampaignRouter
from game.ui.screens.campaign.slots import open_campaign
from tests.support.campaigns import do, fight, tiny, weapon
from tests.support.files import ROOT

# Like the files in `format-1`, it is never edited or made again.
FROZEN = ROOT / "tests" / "stored" / "progress-2" / "progress.json"
UNLOCKS = """
fight.grid.instead = "line"
path.whole = { name = "Whole" }
path.short = { name = "Short", act = [{ floors = [["line"]] }] }
ordeal.blind = { name = "Blind", lanterns = -1, needs = { wins = 1, path = "short" } }
ordeal.deaf = { name = "Deaf", needs = { wins = 3 } }

[company.lone]
name = "Alone"
needs.runs = 1
party = [{ name = "Cy", figure = "pell", class = "knight", race = "folk", origin = "fall" }]
"""


def new_run(window, **asked):
    open_campaign(window.app, tiny(UNLOCKS), **asked)
    window.frames()
    window.click("slot:2")


def ended(seed=0, path="short"):
    journey = start(tiny(UNLOCKS), seed, path=path)
    journey.run.steps = [state.Ending(won=True)]
    return journey


def test_a_first_run_starts_with_one_key_on_the_path_asked_for_and_locks_say_what_they_need(small):
    new_run(small, path="short")
    small.click("company:lone", "ordeal:blind")
    assert small.scene.toast_text == "Win 1 run on Short"
    small.press("return")
    run = Slot(2).load().journey.run
    assert (run.path, run.ordeals, len(run.heroes)) == ("short", [], 2)


def test_runs_that_were_given_up_stay_uncounted_once_they_are_no_longer_listed():
    progress, journey = Progress(), ended()
    journey.run.steps = [state.Ending(won=False, given_up=True)]
    for journey.run.seed in range(MOST_RUNS + 2):
        past_runs.remember(progress, journey, "slot")
    assert progress.older_runs and past_runs.tally(progress, journey.campaign) == (0, 0)
    assert past_runs.still_locked(progress, journey.campaign) == past_runs.still_locked(
        Progress(), journey.campaign
    )


def test_an_ending_counts_once_and_says_what_it_unlocked_which_can_then_be_chosen(small):
    Slot(1).save(ended())
    for _ in range(2):
        open_campaign(small.app, tiny(UNLOCKS))
        small.frames()
        small.click("slot:1")
        assert [each.name for each in small.scene.unlocked] == ["Alone", "Blind"]
    assert tally(small.app.progress.now, tiny(UNLOCKS)) == (1, 1)
    small.click("again", "path:whole", "company:lone", "ordeal:blind", "begin")
    run = Slot(1).load().journey.run
    assert (run.path, run.ordeals, run.lanterns, run.heroes[0].name) == ("whole", ["blind"], 2, "Cy")


def test_runs_that_leave_the_list_still_unlock_and_are_not_counted_again():
    progress, campaign = ProgressFile().now, tiny(UNLOCKS)
    remember(progress, first := ended(), "slot-1.json")
    for number in range(MOST_RUNS + 5):
        progress.add_run(replace(progress.runs[-1], key=str(number), path="whole", won=False), "slot-2.json")
    remember(progress, first, "slot-1.json")
    assert (len(progress.runs), len(progress.older_runs)) == (MOST_RUNS, 2)
    assert tally(progress, campaign) == (MOST_RUNS + 6, 1)
    assert [lack for _, lack in still_locked(progress, campaign)] == ["Win 2 more runs"]


@pytest.mark.parametrize("is_damaged", [False, True])
def test_the_frozen_runs_still_unlock_even_from_a_damaged_file(tmp_path, is_damaged):
    text = FROZEN.read_text("utf-8")
    (path := tmp_path / "progress.json").write_text(text[:-9] if is_damaged else text, "utf-8")
    assert bool((file := ProgressFile(path)).load()) == is_damaged
    assert (tally(file.now, tiny(UNLOCKS)), still_locked(file.now, tiny(UNLOCKS))) == ((4, 3), [])
    assert (file.now.runs[1].ordeals, file.now.runs[1].party) == (("blind",), ("Ann", "Зоя"))
    assert is_damaged or openers_won(file.now, tiny(UNLOCKS), "whole") == {"grid"}


@pytest.mark.parametrize("how", ["lost", "won", "first-steps"])
def test_the_opener_is_skipped_once_it_has_been_won(small, how):
    if how == "first-steps":
        small.app.progress.change(lambda progress: progress.add_win(how, 3, (), False))
    else:
        do(journey := start(tiny(UNLOCKS), 0), "onward", "go:0")
        orders = {"ann": "Attack Right", "foe": "Wait"} if how == "won" else {}
        fight(journey, weapon=weapon("red", 1), **orders)
        CampaignRouter(small.app, journey, Slot(1)).save()
    new_run(small)
    small.click("begin")
    assert small.scene.journey.run.map[0][0][0].id == ("grid" if how == "lost" else "line")


def test_a_new_run_from_the_menu_of_an_old_save_has_todays_paths(small):
    journey = read_save(ROOT / "tests" / "stored" / "format-1" / "save-descent.json")
    CampaignRouter(small.app, journey, Slot(1)).show()
    small.frames()
    small.click("menu", "slots", "slot:2", "path:rows", "begin")
    assert Slot(2).load().journey.run.path == "rows"
