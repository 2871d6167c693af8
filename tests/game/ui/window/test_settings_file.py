"""The settings' file, and the folder that holds it."""

import tomllib
from random import Random

import pytest

from game import settings
from game.settings import Settings
from game.ui.window.settings_file import SettingsFile
from game.ui.window.startup import load_settings

CHANGED = Settings(35, 0, 55, True, 0.8, 2.0, True, {"z": "page up", "page up": "z"})


@pytest.fixture
def path(tmp_path):
    return tmp_path / "settings.toml"


def test_every_setting_lasts(path):
    SettingsFile(path).save(CHANGED)
    assert SettingsFile(path).load() == (CHANGED, [])
    assert tomllib.loads(path.read_text())["format"] == 1


def test_saving_keeps_comments_and_unknown_keys(path):
    path.write_text("# mine\nformat = 1\nhat = 'red'\n[later]\nx = 1\n")
    SettingsFile(path).save(CHANGED)
    found = tomllib.loads(path.read_text())
    assert (found["hat"], found["later"], found["volume"]) == ("red", {"x": 1}, 35)
    assert "# mine" in path.read_text()


def test_changing_one_setting_keeps_the_edits_made_meanwhile(path):
    path.write_text("volume = 10\n")
    mine, _ = (file := SettingsFile(path)).load()
    path.write_text(theirs := "volume = 30 # louder\nkeys.z = 'u'\n")
    for scale in (0.8, 0.9):
        mine.ui_scale = scale
        file.save(mine)
    assert path.read_text().startswith(theirs)
    assert SettingsFile(path).load() == (Settings(30, ui_scale=0.9, keys={"z": "u", "u": "z"}), [])


@pytest.mark.parametrize(
    "theirs",
    ["keys.z = 'u'\nvolume = 80", "[keys]\nz = 'u'", "keys = {\n  z = 'u', # TOML 1.1\n}\nx = \"\\e\""],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_keys_moved_in_two_places_are_all_kept(path, theirs, encoding):
    mine, _ = (file := SettingsFile(path)).load()
    path.write_text(theirs, encoding, newline="\r\n")
    for moved in ({"w": "x", "x": "w"}, {}):
        mine.keys, mine.fullscreen = moved, True
        file.save(mine)
        assert file.trouble == ""
        assert SettingsFile(path).load() == (Settings(fullscreen=True, keys={"z": "u", "u": "z"} | moved), [])


@pytest.mark.parametrize("text", ["volume = 30", "volume = 30\n?"])
def test_a_read_only_file_is_left_and_named(path, text):
    path.write_text(text)
    path.chmod(0o444)
    (file := SettingsFile(path)).load()
    file.save(CHANGED)
    assert "read-only" in file.trouble and path.read_text() == text


def test_a_newer_format_is_used_but_never_written(path):
    path.write_text(text := "format = 2\nvolume = 10\nui_scale = 'huge'\n")
    loaded, told = (file := SettingsFile(path)).load()
    file.save(CHANGED)
    assert loaded == Settings(volume=10)
    assert "newer Fivefold" in told[0]
    assert path.read_text() == text
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (b"effects_volume = 101", "effects_volume must be a whole number from 0 to 100"),
        (b"effects_volume = true", "effects_volume must be a whole number"),
        (b"ui_scale = nan", "ui_scale must be a number from 0.7 to 1.5"),
        (b"fullscreen = 1", "fullscreen must be true or false"),
        (b"format = 'one'", "format must be a whole number"),
        (b"keys = 3", "keys must be a table"),
        (b"[keys]\nescape = 'x'", "'escape' is not a key that can be moved"),
        (b"[keys]\nx = 'x'\ny = 'x'", "'x' is given twice"),
        (b"reduced_motion = tr", "line 3 cannot be read"),
        (b"[ke\nvolume = 5", "line 3 cannot be read"),
        (b"\xff\x00\xfe", "line 3 cannot be read"),
        pytest.param(b"x = " + b"[" * 5000, "line 3 cannot be read", id="deep"),
        pytest.param(b"#" * 30_000, "over 20 kB", id="long"),
    ],
)
def test_damage_is_named_and_the_good_values_and_a_copy_are_kept(path, damage, words):
    path.write_bytes(data := b"volume = 30\nhat = 'red'\n" + damage)
    loaded, told = SettingsFile(path).load()
    assert loaded == Settings(volume=30)
    assert words in told[0]
    copy = path.with_name("settings-damaged.toml")
    assert str(copy) in told[-1]
    assert copy.read_bytes() == data
    assert SettingsFile(path).load() == (loaded, [])
    assert tomllib.loads(path.read_text())["hat"] == "red"


def test_a_binding_written_one_way_is_a_swap(path):
    path.write_text("[keys]\nz = 'u'")
    assert SettingsFile(path).load() == (Settings(keys={"z": "u", "u": "z"}), [])


_LINES = [
    "[keys]",
    "[[keys]]",
    "[volume]",
    "[a.b]",
    "keys.z = 'u'",
    "volume.x = 1",
    "volume = 5",
    "a = {",
    "=",
]


def test_any_file_can_be_loaded_and_then_saved_over(path):
    chance = Random(1)
    for _ in range(40):
        path.write_text(text := "\n".join(chance.choices(_LINES, k=chance.randint(1, 5))))
        (file := SettingsFile(path)).load()
        file.save(CHANGED)
        assert (file.trouble, SettingsFile(path).load()) == ("", (CHANGED, [])), text


def test_a_missing_folder_is_made_and_named(own_user_folder, capsys):
    assert load_settings()[1] == []
    assert own_user_folder.is_dir()
    assert str(own_user_folder) in capsys.readouterr().err


@pytest.mark.parametrize(
    ("home", "words"), [("file", "is a file"), ("file/in", "is missing, and cannot be made")]
)
def test_a_folder_that_cannot_exist_gets_a_plain_message(tmp_path, monkeypatch, home, words):
    (tmp_path / "file").touch()
    monkeypatch.setenv("FIVEFOLD_HOME", str(tmp_path / home))
    file, told = load_settings()
    assert words in told[0]
    file.save(CHANGED)
    assert "not saved" in file.trouble


def test_a_read_only_folder_still_gives_its_settings(tmp_path, path, monkeypatch):
    def refuse(_):
        raise PermissionError(13, "Permission denied")

    path.write_text("volume = 30")
    monkeypatch.setenv("FIVEFOLD_HOME", str(tmp_path))
    # Permissions do not bind root, who often runs the tests.
    monkeypatch.setattr("pathlib.Path.touch", refuse)
    assert "is read-only (Permission denied)" in load_settings()[1][0]
    assert settings.current.volume == 30


@pytest.mark.parametrize(
    ("text", "music"),
    [
        ("effects_volume = 0\nstings_volume = 0", 0),
        ("effects_volume = 0", 80),
        ("effects_volume = 0\nstings_volume = 0\nmusic_volume = 40", 40),
    ],
)
def test_a_file_that_turned_off_all_its_sound_gets_no_music(path, text, music):
    path.write_text(text)
    loaded, told = SettingsFile(path).load()
    assert (loaded.music_volume, told) == (music, [])


def test_music_alone_can_be_left_on(path):
    SettingsFile(path).save(only_music := Settings(effects_volume=0, stings_volume=0))
    assert SettingsFile(path).load() == (only_music, [])
