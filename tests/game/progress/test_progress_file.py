import json
from pathlib import Path

import pytest

from game.api import load_scenario
from game.load.shelf import fights
from game.progress.file import ProgressFile
from game.progress.keys import fight_key, lesson_keys
from game.progress.model import Record, Wins
from game.progress.onward import next_unwon, what_to_continue
from tests.support.files import ROOT

# Like the files in `format-1`, it is never edited or made again.
FROZEN = ROOT / "tests" / "stored" / "progress-1" / "progress.json"


@pytest.fixture
def path(own_user_folder):
    own_user_folder.mkdir(parents=True)
    (path := own_user_folder / "progress.json").write_bytes(FROZEN.read_bytes())
    return path


def opened(path):
    file = ProgressFile(path)
    file.told = file.load()
    return file


def win(file, fight, turns=4, bonuses=(), helped=False):
    file.change(lambda progress: progress.add_win(fight, turns, bonuses, helped))


def test_the_frozen_file_opens_whole_and_is_not_written(path):
    file = opened(path)
    assert (file.told, path.read_bytes()) == ([], FROZEN.read_bytes())
    assert file.now.record("first-steps") == Record(Wins(2, 3), Wins(1, 2, ("unhurt",)))
    assert (len(file.now.fights), len(file.now.lessons), len(file.now.unfinished)) == (3, 2, 2)
    assert file.now.tries == {"fedcba9876543210": ["hint", "plan"]}


def test_stored_keys_still_name_the_same_fight_and_lesson():
    scenario = load_scenario(FROZEN.with_name("own-fight.toml"))
    assert (fight_key(scenario), lesson_keys(scenario)) == (
        "own:c0485b340aea5684",
        ["zobo:2c9e3a4db32b", "zobo:54b1b1c7c153", "zobo:22f56c90adef"],
    )


def test_two_windows_keep_each_others_wins_and_a_later_versions_section(path):
    path.write_text(json.dumps(json.loads(path.read_text()) | {"medals": [{"won": True}]}))
    one, other = opened(path), opened(path)
    win(one, "kennels", 6, ["a"])
    win(other, "kennels", 5, ["b"])
    win(one, "kennels", 1, ["c"], helped=True)
    record = opened(path).now.record("kennels")
    assert record == Record(Wins(2, 5, ("a", "b")), Wins(1, 1, ("c",))) and record.best == record.clean
    assert json.loads(path.read_text())["medals"] == [{"won": True}]


@pytest.mark.parametrize(
    ("damage", "wins", "lessons"),
    [
        (lambda text: text[: text.index("vesper")], 2, 0),
        (lambda text: text.replace('"count": 2', '"count": "two"'), 2, 2),
        (lambda text: text.replace('"format": 1,', "<<<"), 3, 2),
        (lambda text: text.replace("slot-1.json", "../slot-1.json"), 3, 2),
        (lambda text: "[" * 50_000, 0, 0),
        (lambda text: "", 0, 0),
    ],
)
def test_a_damaged_file_is_kept_and_what_can_be_read_of_it_goes_on(path, damage, wins, lessons):
    path.write_text(text := damage(path.read_text()))
    assert "progress-damaged.json" in opened(path).told[-1]
    again = opened(path)
    assert (again.told, len(again.now.fights), len(again.now.lessons)) == ([], wins, lessons)
    assert path.with_name("progress-damaged.json").read_text() == text


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_by_an_editor_is_sound(path, encoding):
    path.write_text(path.read_text(), encoding, newline="\r\n")
    assert (opened(path).told, opened(path).now) == ([], opened(FROZEN).now)


def test_a_newer_file_is_read_and_left_as_it_is(path):
    path.write_text(text := path.read_text().replace('"format": 1', '"format": 2'))
    win(file := opened(path), "kennels")
    assert "newer" in file.told[0] and path.read_text() == text
    assert file.now.has_won("kennels") and file.now.has_won("first-steps")


def test_a_win_that_cannot_be_saved_holds_and_is_saved_once_when_it_can_be(path):
    path.chmod(0o444)
    win(file := opened(path), "kennels")
    assert "read-only" in file.trouble and file.now.has_won("kennels")
    assert path.read_bytes() == FROZEN.read_bytes()
    path.chmod(0o644)
    file.refresh()
    file.refresh()
    assert (file.trouble, opened(path).now.record("kennels").count) == ("", 1)


def test_a_folder_that_cannot_be_made_loses_nothing_while_the_window_is_open(path):
    win(file := opened(Path(path, "progress.json")), "kennels")
    win(file, "kennels")
    assert "cannot be written" in file.trouble and file.now.record("kennels").count == 2


def test_continue_passes_over_files_that_are_gone_and_counts_on_from_the_last_win(path):
    progress, names = opened(path).now, [listing.name for listing in fights()]
    assert what_to_continue(progress).name == names[names.index("vesper-bridge") + 1]
    for left in progress.unfinished:
        (path.parent / left.folder).mkdir()
        (path.parent / left.folder / left.file).touch()
        assert what_to_continue(progress) == left
    for name in (name for name in names if name != names[1]):
        progress.add_win(name, 1, (), False)
    assert next_unwon(progress) == (names[1], fights()[1].title)
    progress.add_win(names[1], 1, (), True)
    assert next_unwon(progress) is None
