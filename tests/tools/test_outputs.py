"""No command's output lands on an input, and each says where its file went."""

import json
import os
import sys
from pathlib import Path

import pytest
from PIL import Image

from tests.support.files import duel, fivefold, save

SIM = "sim fight.txt --battles 1 --workers 1"
SMALL = "--size 640x360"


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    top = 'catalogs = ["gear.cat"]\nmax_rounds = 1'
    save(tmp_path, duel(top=top, hero='figure = "hero.png"'), "fight.txt")
    save(tmp_path, 'rules = "zobo"', "gear.cat")
    save(tmp_path, "import bot_helper\ndef idle(view):\n    return ''", "mine.py")
    save(tmp_path, "", "bot_helper.py")
    Image.new("RGB", (8, 8), "red").save("hero.png")
    yield
    sys.modules.pop("bot_helper", None)


def contents():
    return {
        path: path.is_file() and path.read_bytes()
        for path in Path().rglob("*")
        if "__pycache__" not in path.parts
    }


def refused(capsys, command):
    before = contents()
    ran = fivefold(capsys, *command.split())
    assert (ran.status, ran.out) == (2, "") and contents() == before
    return ran.err


@pytest.mark.parametrize("link", [os.link, os.symlink])
@pytest.mark.parametrize("source", ["fight.txt", "gear.cat", "hero.png", "mine.py", "bot_helper.py"])
def test_no_command_writes_through_a_link_to_an_input(capsys, link, source):
    commands = {
        "a.json": "run fight.txt --player mine:idle --record a.json",
        "a.gif": "export fight.txt --enemy mine:idle --out a.gif",
        "a.csv": f"{SIM} --player mine:idle --csv a.csv",
        "a.html": f"{SIM} --player mine:idle --report a.html",
        "closest.json": f"{SIM} --player mine:idle --record .",
    }
    if not source.endswith(".py"):
        commands["a.png"] = "shot fight.txt --out a.png"
    for name, command in commands.items():
        link(source, name)
        assert f"{source}, which this command reads" in refused(capsys, command)


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("shot fight.txt --out hero.png", "also hero.png"),
        ("run fight.txt --record ./fight.txt", "also fight.txt"),
        ("run fight.txt --record mine.py", "could overwrite a bot"),
        ("schema --out other.toml", "could overwrite a scenario"),
        (f"{SIM} --csv a --report ./a", "also where --csv goes"),
        (f"{SIM} --csv typical.json --record .", "also where --csv goes"),
        (f"{SIM} --csv a --record a", "--record takes a folder"),
        (f"{SIM} --record new --report gone/a.html", "there is no folder gone"),
        ("shot fight.txt --out hero.png/a.png", "cannot be written"),
        (f"run fight.txt --record {'x' * 300}", "cannot be written"),
    ],
)
def test_a_bad_output_is_refused_and_nothing_is_left_behind(capsys, command, words):
    assert words in refused(capsys, command)


def test_an_export_does_not_land_on_its_recording(capsys):
    fivefold(capsys, "run", "fight.txt", "--record", "a.json")
    os.link("a.json", "a.gif")
    assert "also a.json" in refused(capsys, "export a.json --out a.gif")


def test_a_denied_folder_is_tried_once_and_before_the_fight(capsys, monkeypatch):
    tries = []

    def denied(path, **_):
        tries.append(path)
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(Path, "touch", denied)
    monkeypatch.setattr("tools.run.play", None)
    assert "a.json: cannot be written: Permission denied" in refused(capsys, "run fight.txt --record a.json")
    assert len(tries) == 1


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("run fight.txt --record a.json", "a.json"),
        (f"shot fight.txt {SMALL} --out a.png", "a.png"),
        (f"export fight.txt {SMALL} --out a.gif", "a.gif"),
        (f"{SIM} --csv a.csv", "a.csv"),
        (f"{SIM} --record .", "typical.json"),
    ],
)
def test_a_file_that_another_program_holds_is_kept_and_the_new_one_is_named(
    capsys, monkeypatch, command, name
):
    held, replace = Path(name), Path.replace
    held.write_text("old")

    def locked(draft, target):
        if target.name == name:
            raise PermissionError(13, "Access is denied")
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", locked)
    ran, beside = fivefold(capsys, *command.split()), held.with_stem(f"{held.stem}-2")
    assert ran.status == 0 and f"Wrote {beside}, since {name} is read-only or open" in ran.err
    assert held.read_text() == "old" and beside.stat().st_size > 100


def test_the_schema_is_saved_as_utf_8_with_no_shell_in_between(capsys):
    assert fivefold(capsys, "schema", "--out", "schema.json").status == 0
    assert "anyOf" in json.loads(Path("schema.json").read_text("utf-8"))
