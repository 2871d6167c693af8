"""Each `reopen` stands for closing the window and starting the game again."""

import shutil

import pytest

from game.api import load_scenario
from game.campaign.model import state
from game.campaign.saves.slots import Slot
from game.edit.lineup import Lineup
from game.edit.settings import MAX_ROUNDS
from game.load.shelf import shipped_fight, shipped_puzzle
from game.progress.file import ProgressFile
from game.progress.keys import fight_key, lesson_keys
from game.progress.model import Record, Wins
from game.ui.battle.scene.result import ResultScene
from game.ui.fight import SetUpFight
from game.ui.screens.campaign.act_map import MapScene
from game.ui.screens.campaign.router import CampaignRouter
from game.ui.screens.lab.opening import open_recording
from tests.support.files import ROOT
from tests.support.screens_campaign import journey_for

PANTRY = ROOT / "tests" / "stored" / "progress-1" / "own-fight.toml"


@pytest.fixture
def game(small, own_user_folder, monkeypatch):
    # On some seeds the foe walks away from the one attack that these tests order.
    monkeypatch.setattr("secrets.randbelow", lambda _: 0)
    (own_user_folder / "scenarios").mkdir(parents=True)
    small.file = own_user_folder / "scenarios" / "pantry.toml"
    shutil.copy(PANTRY, small.file)
    small.app.progress = ProgressFile(own_user_folder / "progress.json")
    return small


def reopen(game):
    for scene in game.app.scenes[:1]:
        scene.leave()
    game.app.scenes.clear()
    game.app.progress = ProgressFile(game.app.progress.path)
    game.app.router.title()
    game.frames()


def begin(game, **options):
    return game.fight(load_scenario(game.file), **options)


def order(game, text="Attack Right"):
    game.battle_scene.commit({"cook": text})
    game.wait()


def record(game):
    game.app.progress.refresh()
    return game.app.progress.now.record(fight_key(load_scenario(game.file)))


def test_wins_are_counted_once_each_with_the_best_turn_and_the_bonuses(game):
    begin(game)
    for text in ("", "", "Attack Right"):
        order(game, text)
    assert game.scene.recorded.text.startswith("your first win, in 3 turns")
    game.click("retry")
    order(game.wait())
    assert game.scene.recorded.text.startswith("a new best of 1 turn, down from 3 · a new bonus")
    reopen(game)
    assert record(game) == Record(Wins(2, 1, ("quick",)))
    assert game.scene.focus == "continue"
    game.press("return")
    assert game.battle_scene.fight.scenario is shipped_fight(0)


@pytest.mark.parametrize(("keys", "helped"), [((), ""), (("g", "z"), "AI plans")])
def test_continue_takes_up_a_fight_with_the_help_that_it_had(game, keys, helped):
    order(begin(game), "")
    game.press(*keys)
    reopen(game)
    game.press("return")
    assert game.wait().view.turn == 2
    order(game)
    wins = Wins(1, 2, ("quick",))
    assert record(game) == (Record(helped=wins) if helped else Record(wins))
    assert helped in game.scene.recorded.text
    assert not game.app.progress.now.unfinished and not game.app.progress.now.tries


def test_a_save_is_clean_only_while_play_has_not_gone_past_it(game):
    order(begin(game), "")
    saved = game.battle_scene.save()
    for expected in ("your first win", "an earlier save"):
        reopen(game)
        open_recording(game.app, saved, resume=True)
        order(game.wait())
        assert expected in game.scene.recorded.text
    assert (record(game).clean.count, record(game).helped.count) == (1, 1)
    open_recording(game.app, game.battle_scene.save())
    game.battle_scene.seek(10**6, paused=False)
    reopen(game)
    assert record(game).count == 2


@pytest.mark.parametrize(
    ("options", "act", "why"),
    [
        ({"enemy": "easy"}, lambda scene: None, "an easier opponent"),
        ({}, lambda scene: scene.replay.retry_turn(), "a retry"),
        ({}, lambda scene: scene.replay.edit("cook", "hp 5"), "edits in the lab"),
    ],
)
def test_a_helped_win_says_why_and_starting_afresh_is_clean(game, options, act, why):
    order(begin(game, **options), "")
    act(game.battle_scene)
    game.battle_scene.seek(len(game.battle_scene.tree.branch.events), paused=False)
    order(game.wait())
    assert why in game.scene.recorded.text and record(game).clean is None
    order(begin(game))
    assert game.scene.recorded.text.startswith("your first clean win")


def test_a_fight_that_the_ai_played_or_that_was_altered_is_not_recorded(game):
    assert isinstance(begin(game, player="normal").scene, ResultScene)
    lineup = Lineup.of(load_scenario(game.file)).choosing(MAX_ROUNDS, 9)
    game.app.router.fight(SetUpFight(lineup.scenario, lineup=lineup))
    order(game.wait())
    assert game.scene.recorded.label == "Not recorded" and not game.app.progress.now.fights


def test_a_file_is_known_by_what_it_holds_and_not_by_its_name(game):
    order(begin(game))
    game.file.write_text(PANTRY.read_text().replace("The Pantry", "The Larder"))
    assert record(game).count == 1
    game.file.write_text(PANTRY.read_text().replace("damage = 50", "damage = 60"))
    assert record(game).count == 0
    namesake = game.file.rename(game.file.with_name("first-steps.toml"))
    assert fight_key(load_scenario(namesake)) != fight_key(shipped_fight(0)) == "first-steps"


def test_only_finished_lessons_are_left_out_until_they_are_asked_for(game):
    begin(game).click("guide-stop")
    assert begin(game).battle_scene.guide.lesson.text == "Read this."
    game.click("guide-next")
    reopen(game)
    assert begin(game).battle_scene.guide.lesson.text == "Give an order."
    order(game)
    assert game.app.progress.now.lessons == lesson_keys(load_scenario(game.file))[:2]
    assert begin(game).battle_scene.guide.lesson is None
    game.click("menu", "teach")
    assert game.scene.guide.lesson.text == "Read this."


def test_a_closed_guide_stays_closed_after_continue(game):
    begin(game).click("guide-stop")
    order(game, "")
    reopen(game)
    game.press("return")
    assert game.wait().view.turn == 2 and game.battle_scene.guide._step is None
    game.click("menu", "teach")
    assert not game.app.progress.now.lessons


def test_learn_to_fight_asks_before_it_leaves_lessons_out(game):
    first, steps = lesson_keys(shipped_fight(0))[0], shipped_fight(0).header.guide
    game.app.progress.change(lambda progress: progress.learn(first))
    for answer, step in (("rest", 1), ("again", 0)):
        reopen(game)
        game.click("first", answer)
        assert game.wait().battle_scene.guide.lesson == steps[step]


def test_continue_goes_on_with_a_run_until_it_ends(game):
    run = CampaignRouter(game.app, journey_for(game), Slot(2))
    run.save()
    reopen(game)
    game.press("return")
    assert isinstance(game.scene, MapScene)
    run.journey.run.steps = [state.Ending(won=False)]
    run.save()
    reopen(game)
    assert not game.has("continue")


def test_a_damaged_fight_is_explained_and_no_longer_offered(game):
    order(begin(game), "")
    reopen(game)
    next((game.file.parents[1] / "recent").iterdir()).write_text("{")
    game.press("return", "escape")
    assert game.scene.focus == "first" and not game.has("continue")


def test_the_picker_opens_on_the_first_fight_not_yet_won_and_lists_the_puzzles(game):
    game.app.progress.change(lambda progress: progress.add_win("first-steps", 3, (), True))
    reopen(game)
    game.click("choose")
    assert game.scene.focus == "fight:1" and "casual" in game.target("grade:fight:1").tip
    game.press("end", "p", "return")
    assert game.battle_scene.fight.scenario is shipped_puzzle(0)


def test_a_puzzle_solved_from_its_solution_is_helped_and_leads_to_the_next(game):
    game.fight(shipped_puzzle(0)).battle_scene.menus.puzzle.fill_in_solution()
    game.wait().click("execute")
    assert game.wait().scene.headline == "SOLVED"
    assert game.app.progress.now.record(shipped_puzzle(0).name).clean is None
    assert game.app.progress.now.has_won(shipped_puzzle(0).name)
    game.press("n")
    assert game.battle_scene.fight.scenario is shipped_puzzle(1)
