"""A designer's own bot. `run` and `sim` load it alike, and `run` needs no worker."""

import json
import re
import sys

import pytest

from tests.support.files import ROOT, fivefold, save

FIGHT = ("even-highroll", "--enemy", "random")


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))


def bot(body):
    return f"class Bot:\n    def __call__(self, view):\n        {body}\n"


def test_the_guides_bot_fights(capsys, tmp_path):
    guide = (ROOT / "docs" / "design-a-fight.md").read_text("utf-8")
    save(tmp_path, re.search("```python\n(.*?)```", guide, re.DOTALL)[1], "my_bot.py")
    ran = fivefold(capsys, "run", *FIGHT, "--player", "my_bot:Bot")
    assert ran.status == 0 and "Oro uses Attack" in ran.out


@pytest.mark.parametrize("name", ["bots/mine.py:choose", "bots.mine:choose"])
def test_a_function_in_a_subfolder_plays_and_what_it_prints_stays_out_of_the_json(name, capsys, tmp_path):
    save(tmp_path, 'def choose(view):\n    print("thinking")\n    return ""\n', "bots/mine.py")
    ran = fivefold(capsys, "run", *FIGHT, "--player", name, "--json")
    assert json.loads(ran.out)["winner"] != "player" and "thinking" in ran.err


def test_a_bots_own_chance_follows_the_seed(capsys, tmp_path):
    source = "import random\n" + bot("print(random.random()); return ''")
    save(tmp_path, source, "mine.py")
    first, again, other = (
        fivefold(capsys, "run", *FIGHT, "--player", "mine:Bot", "--seed", seed).err for seed in (1, 1, 2)
    )
    assert first == again != other


@pytest.mark.parametrize(
    ("source", "name", "message"),
    [
        (bot("pass"), "myne:Bot", "the current folder has no myne.py; did you mean 'mine.py'"),
        (bot("pass"), "mine:Bott", "mine.py: it defines no 'Bott'; .*Bot"),
        ("class Bot: pass", "mine:Bot", "is not a bot: write a class with `def __call__"),
        ("\nclass Bot", "mine:Bot", "mine.py:2: mine:Bot could not be imported: SyntaxError"),
        ("import no_such", "mine:Bot", "mine.py:1: .* could not be imported: ModuleNotFoundError"),
        (bot("pass") + "    def __init__(self, x): pass", "mine:Bot", "seed 4: mine:Bot could not be made"),
        (bot("1 / 0"), "mine:Bot", "mine.py:3: seed 4, unit '.+': mine:Bot failed: ZeroDivisionError"),
        (bot("raise SystemExit"), "mine:Bot", "mine.py:3: seed 4, .* failed: SystemExit"),
        (bot("pass"), "mine:Bot", "seed 4, .* returned None; return an order as text"),
        (bot("return 'Dance'"), "mine:Bot", "seed 4, .* gave the order 'Dance', which is refused: .+"),
    ],
)
def test_a_bots_fault_is_told_in_a_line(source, name, message, capsys, tmp_path):
    save(tmp_path, source, "mine.py")
    ran = fivefold(capsys, "run", *FIGHT, "--player", name, "--seed", 4)
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1) and re.search(message, ran.err)
