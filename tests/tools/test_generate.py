import os
import re
import subprocess
import sys

import pytest

from game.api import load_scenario
from game.generate import fights
from tests.support.files import ROOT, fivefold, save

# Enough work for a few trials.
BUDGET = 150
_ELSEWHERE = f"""
import sys, tools.cli, tools.generate
from game.generate import fights
fights.GRID_BUDGET = {BUDGET}
tools.generate.cores = lambda: 2
sys.exit(tools.cli.main())
"""


@pytest.fixture(autouse=True)
def briefly_and_here(monkeypatch, tmp_path):
    monkeypatch.setattr(fights, "GRID_BUDGET", BUDGET)
    monkeypatch.setattr(fights, "LINEUP_BUDGET", BUDGET)
    monkeypatch.setattr("tools.generate.cores", lambda: 1)
    monkeypatch.chdir(tmp_path)


def test_the_file_says_how_it_was_made_and_how_it_was_won_and_both_are_true(tmp_path, capsys):
    assert fivefold(capsys, "generate", "a.toml", "--rules", " High Roll", "--difficulty", 1).status == 0
    scenario, text = load_scenario(tmp_path / "a.toml"), (tmp_path / "a.toml").read_text("utf-8")
    assert (scenario.rules, scenario.header.difficulty) == ("highroll", 1)
    made, won = (line.split() for line in re.findall("fivefold (.*)", text.replace("FILE", "b.toml")))
    fivefold(capsys, *made)
    assert (tmp_path / "b.toml").read_text("utf-8") == text
    assert re.search(r'"winner": ?"player"', fivefold(capsys, *won, "--json").out)


def test_a_seed_gives_the_same_file_with_workers_and_another_hash_seed(tmp_path, capsys):
    flags = "--seed", "3", "--difficulty", "1"
    assert fivefold(capsys, "generate", "here.toml", *flags).status == 0
    command = sys.executable, "-c", _ELSEWHERE, "generate", tmp_path / "there.toml", *flags
    subprocess.run(command, cwd=ROOT, env=os.environ | {"PYTHONHASHSEED": "5"}, check=True)
    assert (tmp_path / "here.toml").read_bytes() == (tmp_path / "there.toml").read_bytes()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["mine.toml"], "already exists"),
        (["a.txt"], "ends in .toml"),
        (["no/a.toml"], "there is no folder"),
        (["a.toml", "--rules", "tempi"], "did you mean 'tempo'"),
        (["a.toml", "--rules", "chess"], "use zobo, rows"),
        (["a.toml", "--difficulty", "6"], "from 1 to 5"),
        (["a.toml", "--seed", "x"], "not a whole number"),
    ],
)
def test_bad_input_is_refused_before_any_work(tmp_path, capsys, monkeypatch, arguments, message):
    monkeypatch.delattr("tools.generate.generate")
    mine = save(tmp_path, "my work", "mine.toml")
    ran = fivefold(capsys, "generate", *arguments)
    assert ran.status == 2 and message in ran.err
    assert list(tmp_path.iterdir()) == [mine] and mine.read_text() == "my work"


def test_a_file_that_appears_meanwhile_is_not_overwritten(tmp_path, capsys, monkeypatch):
    def generate(*_):
        save(tmp_path, "my work", "a.toml")
        return fights.Generated("", "", "theirs")

    monkeypatch.setattr("tools.generate.generate", generate)
    assert fivefold(capsys, "generate", "a.toml").status == 2
    assert (tmp_path / "a.toml").read_text() == "my work"
