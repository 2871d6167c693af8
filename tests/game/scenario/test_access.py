"""A file reads only under its own folder, the user's, and those that the user allows."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import suppress

import pytest
from PIL import Image

from game.api import ScenarioError, load_scenario
from game.campaign.file.load import load_campaign
from game.registry import rule_names
from game.scenario.read.access import OutsideError, allow_folders, folder_wanted, permitted_path
from tests.support.files import ROOT, duel, mistakes, save

NAMING = {
    "png": lambda path: duel(hero=f"figure = '{path}'"),
    "toml": lambda path: duel(top=f"catalogs = ['{path}']"),
    "part": lambda path: f"from = 'the-descent'\ninclude = ['{path}']",
}


@pytest.fixture(autouse=True)
def nothing_allowed(monkeypatch):
    monkeypatch.setenv("FIVEFOLD_ALLOW", "")


@pytest.fixture
def private(tmp_path):
    """Its name starts like that of the folder beside it, `mail`."""
    folder = tmp_path / "mail-private"
    save(folder, "[monster.hush]\nhp = 7", "secret.toml")
    save(folder, "title = 'Hush'", "secret.part")
    Image.new("RGBA", (4, 4), "red").save(folder / "secret.png")
    (tmp_path / "mail").mkdir()
    return folder


def load(file):
    return load_campaign(str(file)) if "include" in file.read_text() else load_scenario(file)


def refusal(file):
    with pytest.raises(ScenarioError) as caught:
        load(file)
    return caught.value


def link(path, target):
    with suppress(OSError):
        path.symlink_to(target)
    # Wine reports success and makes none.
    if not path.is_symlink():
        pytest.skip("this user may not make links")


@pytest.mark.parametrize("kind", NAMING)
@pytest.mark.parametrize("way", ["../mail-private", "..\\mail-private", "a/../../mail-private", "{}", "door"])
def test_a_path_outside_is_refused_in_the_same_words_whether_or_not_it_exists(tmp_path, private, kind, way):
    if way == "door":
        link(tmp_path / "mail/door", private)
    written = f"{way.format(private)}/secret.{kind}"
    file = save(tmp_path / "mail", NAMING[kind](written))
    error = refusal(file)
    assert f"'{written}' is outside this file's folder" in str(error) and len(error.mistakes) == 1
    assert folder_wanted(error.mistakes) == private
    (private / f"secret.{kind}").rename(private / f"secrets.{kind}")
    assert str(refusal(file)) == str(error)
    shutil.rmtree(private)
    assert str(refusal(file)) == str(error)


@pytest.mark.parametrize("written", ["a.png", "loop/../a.png"])
def test_a_link_to_a_file_outside_is_refused_even_behind_a_loop(tmp_path, private, written):
    link(tmp_path / "mail/a.png", private / "secret.png")
    link(tmp_path / "mail/loop", "loop")
    assert "is outside" in str(refusal(save(tmp_path / "mail", NAMING["png"](written))))


@pytest.mark.skipif(os.name == "nt", reason="there they are real paths")
@pytest.mark.parametrize("written", ["C:\\art\\a.png", "c:/a.png", "\\\\nas\\art\\a.png", "\\\\?\\C:\\a.png"])
def test_a_windows_drive_or_share_is_outside(tmp_path, written):
    error = refusal(save(tmp_path, NAMING["png"](written)))
    assert f"'{written}' is outside" in str(error) and folder_wanted(error.mistakes) is None


@pytest.mark.skipif(os.name != "nt", reason="only there does resolving a path sign in to a share")
def test_a_share_is_refused_without_being_resolved(tmp_path, monkeypatch):
    resolved = []
    monkeypatch.setattr(os.path, "realpath", lambda path: resolved.append(str(path)) or path)
    with pytest.raises(OutsideError):
        permitted_path(tmp_path, "//nas/art/a.png")
    assert resolved and not any(path.startswith(("//", "\\\\")) for path in resolved)


def test_a_catalog_has_its_own_folder_and_a_path_may_leave_and_come_back(tmp_path, private):
    save(private / "pack", "[monster.a]\nfigure = '../secret.png'", "c.toml")
    (found,) = mistakes(save(private, duel("catalogs = ['../mail-private/pack/c.toml']")))
    assert found.startswith("c.toml:2: monster 'a': the figure '../secret.png' is outside")


@pytest.mark.parametrize("kind", ["png", "toml", "part"])
@pytest.mark.parametrize("how", ["flag", "list", "home"])
def test_a_folder_can_be_allowed(tmp_path, private, own_user_folder, monkeypatch, kind, how):
    monkeypatch.setattr("game.campaign.file.load.dry_run", lambda *_: None)
    file = save(tmp_path / "mail", NAMING[kind](f"../mail-private/secret.{kind}"))
    if how == "flag":
        monkeypatch.chdir(tmp_path)
        allow_folders(["mail-private"])
        monkeypatch.chdir(ROOT)
    elif how == "list":
        own_user_folder.mkdir(parents=True)
        save(own_user_folder, json.dumps([str(private)]).encode("utf-16"), "allowed.json")
    else:
        monkeypatch.setenv("FIVEFOLD_HOME", str(private))
    loaded = load(file)
    assert (
        loaded.file.title == "Hush"
        if kind == "part"
        else loaded.files[1].samefile(private / f"secret.{kind}")
    )


def test_the_api_allows_a_folder_for_one_call(tmp_path, private):
    file = save(tmp_path / "mail", NAMING["png"](private / "secret.png"))
    assert load_scenario(file, allow=[private]).units[0].figure.startswith("secret-")
    assert load_scenario(file, allow=str(private)).units[0].figure.startswith("secret-")
    for allow in ((), str(tmp_path / "mail")):
        with pytest.raises(ScenarioError, match="is outside"):
            load_scenario(file, allow=allow)


def test_a_new_process_has_the_folders_of_the_flag(private):
    allow_folders([private])
    code = (
        "import sys, pathlib, game.scenario.read.access as a; a.permitted_path(pathlib.Path(), sys.argv[1])"
    )
    assert subprocess.run([sys.executable, "-c", code, private / "a.png"], cwd=ROOT).returncode == 0


def test_a_file_cannot_allow_itself(tmp_path, private, own_user_folder, monkeypatch):
    monkeypatch.chdir(tmp_path)
    own_user_folder.mkdir(parents=True)
    save(own_user_folder, '["", ".", "mail-private", 3]', "allowed.json")
    save(tmp_path / "mail", json.dumps([str(private)]), "allowed.json")
    text = duel(f"allow = ['{private}']", f"figure = '{private}/secret.png'")
    assert "is outside" in str(refusal(save(tmp_path / "mail", text)))


@pytest.mark.parametrize("rules", [*rule_names(), "campaign"])
def test_the_users_own_files_are_not_quoted_or_listed(tmp_path, own_user_folder, rules):
    own_user_folder.mkdir(parents=True)
    settings = (ROOT / "tests/stored/format-1/settings.toml").read_text("utf-8")
    files = {"settings.toml": settings, "notes.txt": "password = hush", "opened.json": '[\n "/hush"\n]'}
    for name, text in files.items():
        save(own_user_folder, text, name)
    for name in (*files, "setings.toml"):
        path = own_user_folder / name
        units = "unit = [{ id = 'a', side = 'player' }, { id = 'b', side = 'enemy' }]"
        text = f"rules = '{rules}'\ncatalogs = ['{path}']\n{units}"
        file = save(tmp_path, NAMING["part"](path) if rules == "campaign" else text)
        (mistake,) = refusal(file).mistakes
        assert mistake.file == str(file)
        assert " holds no" in mistake.message or mistake.message.endswith("is not beside this file")
