"""`fivefold sim` in one process."""

import csv
import html
import json
import re
import sys

import pytest

from game.api import Battle, load_scenario, play
from tests.support.files import EXAMPLES, duel, fivefold, save
from tools.sim_tables import print_summary

QUICK = ("--player", "random", "--enemy", "random", "--workers", 1)
# Every blow lands, the player strikes first, and the enemy's first blow kills.
STANDOFF = """
rules = "tempo"
initiative = "listed"
move.tap = { effects = [{ do = "damage", amount = 30 }], aim = "foe" }
unit = [
    { id = "ann", side = "player", hp = 30, moves = ["tap"] },
    { id = "bug", side = "enemy", hp = 20, moves = ["tap"] },
]
"""


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save(tmp_path, STANDOFF)


def sim(capsys, *arguments):
    ran = fivefold(capsys, "sim", *arguments, "--json")
    assert ran.status == 0, ran.err
    return json.loads(ran.out)


def test_each_fight_is_the_one_that_run_plays_with_its_seed(capsys):
    data = sim(capsys, "even-tempo", "--battles", 3, "--seed", 5, *QUICK)
    runs = [play(Battle(load_scenario("even-tempo"), seed), "random", "random") for seed in (5, 6, 7)]
    winners = [run.winner for run in runs]
    assert data["wins"] == {w: winners.count(w) for w in ("player", "enemy", "draw", "escaped")}
    assert data["decisions"] == sum(answer.kind == "turn" for run in runs for answer in run.answers)
    assert (data["battles"], data["distinct"], data["finished"]) == (3, 3, True) and data["seconds"] > 0


def test_a_scripted_file_is_played_by_the_ai_to_its_end(capsys):
    ran = fivefold(capsys, "sim", EXAMPLES / "highroll-xesh.toml", "--battles", 2, "--json", *QUICK)
    assert sum(json.loads(ran.out)["wins"].values()) == 2 and "scripts" in ran.err


def test_a_sweep_has_a_row_for_each_value_in_the_json_the_csv_and_the_table(capsys):
    arguments = ("fight.toml", "--battles", 2, "--workers", 1, "--vary", "bug.hp=30:31")
    data = sim(capsys, *arguments)
    assert [(v["values"], v["win_rate"]["rate"]) for v in data["variants"]] == [
        ({"bug.hp": 30}, 1),
        ({"bug.hp": 31}, 0),
    ]
    assert (data["battles"], data["wins"]["player"]) == (4, 2)
    rows = csv.DictReader(fivefold(capsys, "sim", *arguments, "--csv").out.splitlines())
    assert [(row["vary bug.hp"], row["win_rate"], row["ann.dealt"]) for row in rows] == [
        ("30", "1.0", "30.0"),
        ("31", "0.0", "30.0"),
    ]
    assert re.search(r"31 +0.0% +0.0–65.8%", fivefold(capsys, "sim", *arguments).out)


def test_a_sweep_plays_every_value_on_the_same_seeds(capsys):
    first, second = sim(capsys, "even-highroll", "--battles", 2, "--vary", "title=a,b", *QUICK)["variants"]
    assert first | {"values": 0} == second | {"values": 0}


@pytest.mark.parametrize(
    ("tune", "target", "outcome", "between", "words"),
    [
        ("bug.hp", "60%", "jumps", [30, 31], "jumps from 100.0% at bug.hp=30 to 0.0% at 31"),
        ("bug.hp=1:25", 0.5, "out-of-reach", [1, 25], "from 1 to 25, reaches 50%"),
        ("bug.hp=10:90:10", 0, "found", None, "bug.hp=90 gives 0.0%"),
    ],
)
def test_tuning_finds_a_value_or_says_why_not(tune, target, outcome, between, words, capsys):
    arguments = ("fight.toml", "--battles", 1, "--workers", 1, "--tune", tune, "--target", target)
    data = sim(capsys, *arguments)
    assert (data["tune"]["outcome"], data["tune"]["between"]) == (outcome, between)
    print_summary(data)
    assert words in " ".join(capsys.readouterr().out.split())


@pytest.mark.parametrize(("limit", "wins"), [(100, {"player": 4}), (1, {"draw": 4})])
def test_from_both_sides_a_win_and_a_loss_or_two_draws_score_half(limit, wins, capsys):
    sturdy = ("--vary", "ann.hp=60", "--vary", "bug.hp=60", "--vary", f"max_rounds={limit}")
    (data,) = sim(capsys, "fight.toml", "--battles", 2, "--workers", 1, "--both-sides", *sturdy)["variants"]
    assert data["wins"].items() >= wins.items() and data["score"] == {"rate": 0.5, "low": 0.15, "high": 0.85}


def test_the_node_budget_reaches_the_ai(capsys, monkeypatch):
    asked = []
    monkeypatch.setattr("game.lab.contenders.make_bot", lambda *a: asked.append(a[3]) or (lambda view: ""))
    sim(capsys, "fight.toml", "--battles", 1, "--nodes", 7)
    fivefold(capsys, "run", "fight.toml", "--nodes", 9)
    assert asked == [7, 7, 9, 9]


def test_the_saved_fights_replay_with_the_values_that_they_were_played_with(capsys, tmp_path):
    arguments = ("even-highroll", "--battles", 3, "--vary", "oro.hp=55", "--record", "saved", *QUICK)
    for name, fight in sim(capsys, *arguments)["variants"][0]["fights"].items():
        file = tmp_path / "saved" / f"{name}.json"
        assert json.loads(fivefold(capsys, "replay", file, "--json").out)["winner"] == fight["winner"]
        recording = json.loads(file.read_text())
        assert (recording["seed"], recording["scenario"]["unit"][0]["hp"]) == (fight["seed"], 55)


def test_names_stay_plain_text_in_the_table_the_csv_and_the_one_page_report(capsys, tmp_path):
    name, value = "=[bold]<script>$x^$ :smile:[/]", "_</svg>$^$"
    save(tmp_path, duel(f'title = "{name}"\nmax_rounds = 1', f'name = "{name}"'))
    sweep = ("--vary", "abno.hp=5,9", "--vary", f"place={value},@b")
    ran = fivefold(
        capsys, "sim", "fight.toml", "--battles", 1, *QUICK, *sweep, "--csv", "a.csv", "--report", "a.html"
    )
    assert ran.out.count(name) == 3 and "Enemies are hit" in ran.out
    row = list(csv.DictReader((tmp_path / "a.csv").read_text().splitlines()))[1]
    assert (row["title"], row["bob.name"], row["vary place"]) == (f"'{name}", f"'{name}", "'@b")
    page = (tmp_path / "a.html").read_text("utf-8")
    assert "<script" not in page and html.escape(name) in page
    assert page.count("<svg") == page.count("</svg>") == 9
    assert f"place={html.escape(value)}</text>" in page
    assert not re.search(r"""(src|href)=["'](?!#|data:)|url\((?!#)|@import""", page)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.csv", "a.html", "fight.toml"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--battles 0", "from 1 to"),
        ("--workers many", "from 1 to"),
        ("--nodes 0", "from 1 to"),
        ("--player genius", "my_bot:Bot"),
        ("--tune bug.hp", "--target 0.6"),
        ("--target 0.6", "--tune"),
        ("--tune bug.hp --target 60", "0.6 or 60%"),
        ("--tune bug.name=1 --target 0.6", "not a range"),
        ("--tune bug.boss --target 0.6", "only a number"),
        ("--tune bug.base_av --target 0.6", "give a range"),
        ("--tune bug.hp=0:9 --target 0.6", "under the limit"),
        ("--tune bug.hp --target 0.6 --vary ann.hp=1,2", "just one value"),
        ("--tune bug.hp --target 0.6 --both-sides", "leave --both-sides out"),
        ("--json --csv", "name a file"),
        ("--csv no/such.csv", "cannot be written"),
        ("--report .", "is a folder"),
        ("--report fight.toml", "also fight.toml, which this command reads"),
        ("--csv other.toml", "could overwrite"),
        ("--csv same --report same", "also where --csv goes"),
        ("--record no/such", "cannot be written"),
        ("--record=", "empty"),
        ("--cluster=", "tcp://HOST:PORT"),
        ("--report a.html", "pip install matplotlib"),
    ],
)
def test_bad_input_is_refused_before_any_fight(arguments, message, capsys, monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    monkeypatch.setattr("tools.sim.Simulation", None)
    ran = fivefold(capsys, "sim", "fight.toml", *arguments.split())
    assert (ran.status, ran.out) == (2, "") and message in ran.err
    assert [path.name for path in tmp_path.iterdir()] == ["fight.toml"]
