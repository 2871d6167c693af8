"""`fivefold campaign`, and the other commands when they are given a campaign."""

import json
import re
from pathlib import Path

import pytest

from game.campaign.bot.choices import CampaignBot
from tests.support.campaigns import TINY
from tests.support.files import ROOT, duel, fivefold, save

PAGE = (ROOT / "docs" / "reference" / "campaigns.md").read_text("utf-8")
QUICK = ("--player", "easy")


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("tools.campaign.cores", lambda: 1)
    save(tmp_path, TINY, "tiny.toml")
    save(tmp_path, re.search("```toml\n(.*?)```", PAGE, re.DOTALL)[1], "cellar.toml")
    save(tmp_path, duel())


def autoplay(capsys, *arguments):
    ran = fivefold(capsys, "campaign", *arguments, "--json")
    assert (ran.status, ran.err) == (0, "")
    return json.loads(ran.out)


def test_the_manuals_example_is_sound_and_its_json_has_the_documented_keys(capsys):
    assert fivefold(capsys, "check", "cellar.toml") == (0, "cellar.toml: ok\n", "")
    report = autoplay(capsys, "cellar.toml", "--autoplay", 1, *QUICK)
    assert (report["campaign"], report["won"], report["lost"]) == ("cellar", 1, 0)
    assert not [key for key in (*report, *report["runs"][0]) if f"`{key}`" not in PAGE]


def test_a_run_depends_on_its_seed_and_not_on_the_number_of_workers(capsys, monkeypatch):
    cellar = Path("cellar.toml")
    cellar.write_text(
        cellar.read_text().replace("hp = 30", 'hp = 60, weapons = [{ id = "a", potency = 20 }]')
    )
    alone = autoplay(capsys, cellar, "--autoplay", 3, "--seed", 5, *QUICK)
    assert [run["seed"] for run in alone["runs"]] == [5, 6, 7]
    assert len({run["deaths"] for run in alone["runs"]}) > 1
    assert autoplay(capsys, cellar, "--autoplay", 1, "--seed", 7, *QUICK)["runs"] == alone["runs"][2:]
    assert autoplay(capsys, cellar, "--autoplay", 3, "--seed", 5, "--workers", 2, *QUICK) == alone


def test_without_json_it_tells_the_ais_wins_in_words(capsys):
    ran = fivefold(capsys, "campaign", "cellar.toml", "--autoplay", 1, "--difficulty", "Plain", *QUICK)
    assert ran.out.startswith("The Cellar, plain: the AI won 1 and lost 0.\n  Lost in Downstairs: 0\n")


def test_a_fault_in_a_run_names_its_seed(capsys, monkeypatch):
    monkeypatch.setattr(CampaignBot, "act", lambda _: 1 / 0)
    ran = fivefold(capsys, "campaign", "cellar.toml", "--autoplay", 1, "--seed", 4)
    assert ran.status == 2 and ran.err.startswith("cellar: seed 4: a fault in Fivefold stopped the run")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("campaign --workers 2", "go with --autoplay"),
        ("campaign --json", "go with --autoplay"),
        ("campaign --player easy", "go with --autoplay"),
        ("campaign --autoplay 0", "--autoplay"),
        ("campaign --autoplay 1 --seed x", "--seed"),
        ("campaign --autoplay 1 --player best", "--player"),
        ("campaign cellar.toml --autoplay 1 --difficulty plan", "no difficulty 'plan'; did you mean 'plain'"),
        ("campaign the-decent --autoplay 1", "did you mean 'the-descent'"),
        ("campaign fight.toml --autoplay 1", "this is a fight, not a campaign"),
        ("campaign . --autoplay 1", "cannot be read"),
        ("run tiny.toml", "this is a campaign, not a fight"),
        ("sim tiny.toml --battles 1", "this is a campaign, not a fight"),
        ("play tiny.toml", "this is a campaign, not a fight"),
        ("run the-descent", "this is a campaign, not a fight"),
    ],
)
def test_bad_input_is_refused_with_its_cause(capsys, arguments, words):
    ran = fivefold(capsys, *arguments.split())
    assert (ran.status, ran.out) == (2, "") and words in ran.err
