import json
import os
import subprocess
import sys

import pytest

from game.scenario.expectations import contrast
from tests.support.files import EXAMPLES, ROOT, duel, fivefold, save

BOB = EXAMPLES / "zobo-bob.toml"


def test_the_log_explains_its_numbers(capsys):
    out = fivefold(capsys, "run", BOB).out
    assert "Bob takes 8 Red from Attack: HP 40 → 32\n        8 (Red damage) = 8" in out


def test_json_is_the_documented_result_alone(capsys):
    result = json.loads(fivefold(capsys, "run", BOB, "--json").out)
    assert set(result) == {"rules", "winner", "events", "hash", "units", "map", "steps"}
    assert set(result["units"]["bob"]) >= {"hp", "state", "at", "sp", "level", "actions", "charges"}


def test_an_unmet_expectation_exits_1_and_says_where(tmp_path, capsys):
    text = duel(hero='script = [""]', end='[expect]\nwinner = "none"\nmap = "...."\nunits.bob.hp = 3')
    ran = fivefold(capsys, "run", save(tmp_path, text), "--json")
    assert ran.status == 1 and json.loads(ran.out)
    assert ran.err == f"{tmp_path / 'fight.toml'}:19: units.bob.hp is 30, but the file expects 3\n"


def test_a_seed_gives_the_same_fight_in_any_process_and_another_seed_another(capsys):
    arguments = ["run", "drowned-belfry", "--json", "--player", "random", "--enemy", "easy", "--seed"]
    command = [sys.executable, "-m", "tools.cli", *arguments, "3"]
    elsewhere = subprocess.run(
        command, cwd=ROOT, env={**os.environ, "PYTHONHASHSEED": "1"}, capture_output=True, check=True
    )
    here, other = (json.loads(fivefold(capsys, *arguments, seed).out) for seed in (3, 4))
    assert json.loads(elsewhere.stdout) == here != other


@pytest.mark.parametrize(
    "arguments",
    [
        [],
        ["no-such-fight"],
        [""],
        ["."],
        ["x" * 5000],
        [BOB, "--seed", "many"],
        [BOB, "--seed", "9" * 30],
        [BOB, "--player", "genius"],
        [BOB, "--record", ""],
        [BOB, "--record", "no/such/folder.json"],
        [BOB, "--record", "fight.toml"],
    ],
)
def test_a_bad_argument_exits_2_with_a_message(arguments, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    ran = fivefold(capsys, "run", *arguments)
    assert (ran.status, ran.out) == (2, "") and ran.err
    assert list(tmp_path.iterdir()) == []


ROW = "." * 100


@pytest.mark.parametrize(
    ("wanted", "got", "shown"),
    [
        ([1, 2], [1, 3], ((), "[1,2]", "[1,3]")),
        (f"{ROW} .#", [ROW, ".."], ((1,), '".#"', '".."')),
        ([ROW], [ROW, "more"], ((1,), "nothing", '"more"')),
        (f"A{ROW}#", f"a{ROW}E", ((), f'…{ROW[:20]}#"', f'…{ROW[:20]}E"')),
        ([{"n": 1}, {"n": 2}], [{"n": 1, "x": ROW}, {"n": 3, "x": ROW}], ((1, "n"), "2", "3")),
    ],
)
def test_long_values_are_narrowed_to_where_they_differ(wanted, got, shown):
    assert contrast((), wanted, got, loose=True) == shown


def test_the_closing_lines_show_a_mods_gauges(capsys):
    assert "Keeper: ok, HP 60, Eggs 1\nWickling 1: ok, HP 70" in fivefold(capsys, "run", "nests").out
