"""`fivefold sim` saying why, and whether skill matters, in each of its forms."""

import csv
import html
import json

import pytest

from game.lab.skill import SKILLS
from tests.support.files import fivefold, save

QUICK = ("--player", "random", "--enemy", "random", "--workers", 1, "--battles", 2)
SKILL = ("--skill", "--battles", 3, "--hard-battles", 1, "--nodes", 5, "--workers", 1)
# Ann strikes first, and any blow of hers ends it.
DUEL = """rules = "tempo"
initiative = "listed"
move.tap = { effects = [{ do = "damage", amount = 30 }], aim = "foe" }
unit = [
    { id = "ann", side = "player", hp = 30, moves = ["tap"] },
    { id = "bug", side = "enemy", hp = 20, moves = ["tap"] },
]
"""
ODD = "=<b>[red]$x$"
RICH = f"""rules = "zobo"
map = ["c<..", "...."]
tile.coals.name = "{ODD}1"
tile.coals.sign = "c"
tile.coals.passives.burn = {{ when = "turn-end", effects = [{{ do = "kill" }}] }}
tile.rail = {{ sign = "<", blocks = "all" }}
lose = [{{ text = "{ODD}2", fallen = ["ann"] }}]
trigger = [{{ name = "{ODD}3", if = {{ after_turn = 9 }}, say = "Late." }}]
unit = [
    {{ id = "ann", side = "player", at = [0, 0], passives.root = {{ name = "{ODD}4", holds = true }} }},
    {{ id = "keg", side = "neutral", at = [2, 0] }},
    {{ id = "bug", side = "enemy", at = [3, 0], passives.root = {{ holds = true }} }},
]
"""


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save(tmp_path, DUEL)
    save(tmp_path, RICH, "rich.toml")


def test_the_reasons_are_in_the_table_the_csv_and_the_page_and_names_stay_text(capsys, tmp_path):
    pytest.importorskip("matplotlib")
    ran = fivefold(capsys, "sim", "rich.toml", *QUICK, "--csv", "a.csv", "--report", "a.html")
    page = (tmp_path / "a.html").read_text("utf-8")
    for number in range(1, 5):
        assert f"{ODD}{number}" in ran.out and html.escape(f"{ODD}{number}") in page
    assert ODD not in page and "never" in ran.out and "< Rail" in ran.out and 'class="name neutral"' in page
    (row,) = csv.DictReader((tmp_path / "a.csv").read_text("utf-8").splitlines())
    wanted = {"ended lose-1+heroes-down": "2", "trigger 1": "0", "tile coals": "2", "decided_median": "1"}
    assert wanted.items() <= row.items() and float(row["damage tile"]) > 0


def test_a_plain_fight_gains_no_empty_sections(capsys):
    out = fivefold(capsys, "sim", "fight.toml", "--battles", 2, "--workers", 1).out
    assert "all monsters down 100%" in out and "median round 1" in out
    assert not any(heading in out for heading in ("Came about", "Damage a fight", "Passives"))


def test_skill_adds_each_levels_rate_and_leaves_the_other_figures_alone(capsys):
    data = json.loads(fivefold(capsys, "sim", "fight.toml", *SKILL, "--json").out)
    plain = json.loads(fivefold(capsys, "sim", "fight.toml", *SKILL[1:3], *SKILL[5:], "--json").out)
    levels = data.pop("skill")["levels"]
    assert [(level, each["battles"]) for level, each in levels.items()] == [
        *zip(SKILLS, (3, 3, 1), strict=True)
    ]
    assert levels["normal"]["win_rate"] == plain["win_rate"]
    assert {key for key in data if data[key] != plain[key]} <= {"seconds", "cpu_seconds"}


def test_skill_is_given_for_each_variant_of_a_sweep(capsys, tmp_path):
    pytest.importorskip("matplotlib")
    ran = fivefold(
        capsys, "sim", "fight.toml", *SKILL, "--vary", "bug.hp=30:31", "--csv", "a.csv", "--report", "a.html"
    )
    rows = csv.DictReader((tmp_path / "a.csv").read_text("utf-8").splitlines())
    assert [(row["hard_battles"], row["hard_win_rate"], row["ended heroes-down"]) for row in rows] == [
        ("1", "1.0", "0"),
        ("1", "0.0", "3"),
    ]
    assert "Skill matters" in ran.out and "Skill in each variant" in (tmp_path / "a.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("flags", "reason"),
    [
        (("--skill", "--both-sides"), "leave --both-sides out"),
        (("--skill", "--tune", "bug.hp", "--target", 0.5), "tune first"),
        (("--hard-battles", 3), "it goes with --skill"),
        (("--skill", "--hard-battles", 201), "raise --battles"),
        (("--skill", "--hard-battles", 3, "--player", "hard"), "--battles says"),
    ],
)
def test_flags_that_do_not_go_with_skill_are_refused_with_a_reason(flags, reason, capsys):
    ran = fivefold(capsys, "sim", "fight.toml", *flags)
    assert (ran.status, ran.out) == (2, "") and reason in ran.err
