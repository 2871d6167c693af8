"""Writing a user's file loses neither what was there nor what is being saved."""

import os
import stat
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path

import pytest

from game.platform.files import write_safely
from game.platform.name_lists import change_names, read_names
from game.platform.tracked import TrackedFile
from game.ui.screens.demos.playlist import Playlist


@pytest.fixture
def path(tmp_path):
    (path := tmp_path / "fight.toml").write_bytes(b"old")
    return path


def folder_of(path):
    return {each.name: each.read_bytes() for each in path.parent.iterdir()}


@pytest.mark.parametrize(
    ("held_for", "left"),
    [(1, {"fight.toml": b"new"}), (99, {"fight.toml": b"old", "fight-2.toml": b"new"})],
)
def test_a_file_that_another_program_keeps_open_is_saved_beside(path, monkeypatch, held_for, left):
    replace, tries = Path.replace, count()

    def as_on_windows(self, target):
        if target == path and next(tries) < held_for:
            raise PermissionError(13, "Access is denied")
        return replace(self, target)

    monkeypatch.setattr(Path, "replace", as_on_windows)
    assert write_safely(path, b"new").read_bytes() == b"new"
    assert folder_of(path) == left


def test_a_read_only_file_stays_and_the_copy_beside_it_can_be_written(path):
    path.chmod(0o400)
    beside = write_safely(path, b"new")
    assert write_safely(beside, b"newer") == beside
    assert folder_of(path) == {"fight.toml": b"old", "fight-2.toml": b"newer"}


@pytest.mark.skipif(os.name != "posix", reason="Windows has no such permissions")
@pytest.mark.parametrize("mode", [0o600, 0o664, 0o755])
def test_a_save_keeps_permissions(path, mode):
    path.chmod(mode)
    assert write_safely(path, b"new") == path
    assert (stat.S_IMODE(path.stat().st_mode), path.read_bytes()) == (mode, b"new")


@pytest.mark.parametrize("seen", [b"older", None])
def test_a_stale_copy_goes_beside_the_newer_file_and_stays_there(path, seen):
    file = TrackedFile(path, seen)
    assert file.write(b"mine") == file.write(b"mine again") != path
    assert folder_of(path) == {"fight.toml": b"old", "fight-2.toml": b"mine again"}


def test_changes_made_at_the_same_moment_are_all_kept():
    names = [str(number) for number in range(20)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda name: change_names("list.json", lambda old: [*old, name]), names))
    assert sorted(read_names("list.json")) == sorted(names)


def test_a_list_saved_as_utf_16_is_read(own_user_folder):
    own_user_folder.mkdir(parents=True)
    (own_user_folder / "list.json").write_text('["épée"]', "utf-16")
    assert read_names("list.json") == ["épée"]


def test_two_windows_keep_each_others_ticks():
    one, other = Playlist("abc"), Playlist("abc")
    one.toggle("a")
    other.toggle("b")
    one.clear()
    assert Playlist("abc").names == ["b"]
    one.clear()
    assert Playlist("abc").names == ["b", "a"]
