"""The files in `format-1` stand for what users have kept. They are never edited or made again."""

import json
import shutil
from pathlib import Path

import pytest

from game.api import Battle, load_scenario, replay
from game.campaign.bot.choices import CampaignBot
from game.campaign.model import state
from game.campaign.saves.slots import Slot
from game.history.opening import load_branches
from game.settings import Settings
from game.ui.screens.demos.playlist import Playlist
from game.ui.slides.talk_pages import open_talk
from game.ui.window.settings_file import SettingsFile
from tests.support.files import fivefold

STORED = Path(__file__).with_name("format-1")


def copied(name, to):
    to.parent.mkdir(parents=True, exist_ok=True)
    return Path(shutil.copy(STORED / name, to))


@pytest.mark.parametrize("name", ["scenario.toml", "catalog.toml", "campaign.toml"])
def test_a_written_file_has_no_mistakes(name, capsys):
    assert fivefold(capsys, "check", STORED / name) == (0, f"{STORED / name}: ok\n", "")


def test_the_scenario_plays_as_it_did_with_its_catalog_and_pictures(capsys):
    ran = fivefold(capsys, "run", STORED / "scenario.toml", "--json")
    recorded = json.loads((STORED / "recording-with-pictures.json").read_bytes())
    assert (ran.status, ran.err, json.loads(ran.out)["hash"]) == (0, "", recorded["result"]["hash"])
    assert len(load_scenario(STORED / "scenario.toml").portable()["pictures"]) == 2


def test_the_campaign_can_be_won(capsys):
    ran = fivefold(capsys, "campaign", STORED / "campaign.toml", "--autoplay", 1, "--workers", 1, "--json")
    assert (ran.status, json.loads(ran.out)["won"]) == (0, 1)


@pytest.mark.parametrize("path", sorted(STORED.glob("recording-*.json")), ids=lambda path: path.stem)
def test_a_recording_opens_whole_and_verifies(path):
    opened, recorded = load_branches(path), json.loads(path.read_bytes())
    assert (opened.problem, opened.players) == ("", recorded.get("players", {}))
    assert len(opened.tree.branch.events) == len(recorded["result"]["events"]) > 20
    assert [len(branch.answers) for branch in opened.tree.branches[1:]] == [
        len(aside["answers"]) for aside in recorded.get("branches", [])
    ]
    assert opened.tree.branch.lines == replay(path).lines()


def test_a_save_opens_in_mid_fight_and_plays_on():
    copied("save-mid-fight.json", Slot(1).path)
    journey, warning = Slot(1).load()
    assert warning == ""
    with Battle(journey.scenario(), journey.step.seed) as battle:
        for answer in journey.step.answers:
            battle.redo(answer)
        units = battle.result()["units"]
        assert (units["foe"]["hp"], units["hero-1"]["hp"], battle.winner) == (10, 40, None)
        for _ in range(9):
            if asked := battle.pending:
                battle.submit("Attack Right" if asked.unit == "hero-1" else "")
        journey.finish_fight(battle)
    assert (journey.step.title, journey.run.gold) == ("Victory", 7)
    CampaignBot(journey, "easy").finish()
    assert isinstance(journey.step, state.Ending) and len(journey.run.trail) == 2


def test_a_run_of_the_descent_plays_on_to_its_end():
    copied("save-descent.json", Slot(1).path)
    journey = Slot(1).load().journey
    assert (journey.act.title, len(journey.run.trail[-1]), journey.run.path) == ("The Kiln", 6, "")
    CampaignBot(journey, "casual").finish()
    assert journey.step == state.Ending(won=True)


def test_the_settings_keep_every_value(own_user_folder):
    loaded, told = SettingsFile(copied("settings.toml", own_user_folder / "settings.toml")).load()
    assert (loaded, told) == (Settings(35, 60, 45, True, 1.2, 2.0, True, {"z": "u", "u": "z"}), [])


def test_the_playlist_keeps_its_order(own_user_folder):
    copied("playlist.json", own_user_folder / "playlist.json")
    names = ["wind-up", "four-base-avs", "bob-and-the-monster"]
    assert Playlist(set(names)).names == names


def test_the_playlist_opens_as_a_talk(own_user_folder):
    talk, sections = open_talk(copied("playlist.json", own_user_folder / "playlist.json"))
    assert [each.demo.name for each in sections] == ["wind-up", "four-base-avs", "bob-and-the-monster"]
    assert not talk.header.auto
