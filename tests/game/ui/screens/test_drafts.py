"""The editor's unsaved work outlasts its process."""

import subprocess
import sys
from pathlib import Path

import pytest

from game.edit.drafts import claim_abandoned
from game.ui.app import App
from game.ui.launch import launch
from game.ui.screens.editor.recovery import offer_drafts
from game.ui.screens.editor.saver import DRAFT_EVERY, Question
from game.ui.screens.title.screen import TitleScene
from tests.game.ui.screens.test_editor import FASTER, FILE, THEIRS, speed_up, start

EDITOR = """
import sys
from tests.game.ui.screens.test_editor import SMALLEST, Window, speed_up, start
start(window := Window(SMALLEST), sys.argv[1])
speed_up(window)
print("edited", flush=True)
sys.stdin.read()
"""


@pytest.fixture
def file(tmp_path):
    (path := tmp_path / "mine.toml").write_text(FILE)
    return path


def drafts(home):
    return list((home / "drafts").glob("*"))


def crash(window):
    """What the system does when a process ends: its lock is freed, and nothing is tidied."""
    window.scene.saver._draft_file.release()
    window.app.guard, window.app.scenes[:] = None, [TitleScene(window.app)]


def offered(window):
    offer_drafts(window.app, claim_abandoned())
    window.frames()


def test_work_survives_a_kill_and_is_not_taken_from_a_live_editor(small, file, own_user_folder):
    command, root = [sys.executable, "-c", EDITOR, file], Path(__file__).parents[4]
    with subprocess.Popen(command, cwd=root, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as editor:
        try:
            assert any(line.strip() == b"edited" for line in editor.stdout)
            assert claim_abandoned() == []
        finally:
            editor.kill()
    offered(small.show(TitleScene(small.app)))
    assert claim_abandoned() == []
    small.click("restore")
    assert (small.scene.now.text, file.read_text()) == (FASTER, FILE) and small.app.guard
    small.click("save")
    assert (file.read_text(), drafts(own_user_folder)) == (FASTER, [])


def test_a_persons_window_offers_it_as_it_opens(small, file, monkeypatch):
    start(small, file)
    speed_up(small)
    crash(small)
    titles = []

    def run(app, first, frames):
        first(app)
        titles.append(app.scene.title)

    monkeypatch.setattr("game.ui.launch.App", lambda size: small.app)
    monkeypatch.setattr("game.ui.launch.sound.start", lambda: None)
    monkeypatch.setattr(App, "run", run)
    with monkeypatch.context() as patch:
        patch.setattr(App, "shut", lambda app: None)
        launch(lambda app: app.show(TitleScene(app)), None, float("inf"))
    assert titles == ["Unsaved work"]


@pytest.mark.parametrize("way_out", ["time", "play"])
def test_later_changes_reach_the_draft(small, file, way_out):
    editor = start(small, file)
    speed_up(small)
    small.click("more:actions")
    if way_out == "time":
        small.frames(seconds=DRAFT_EVERY)
    else:
        small.press("f5")
    editor.saver._draft_file.release()
    assert [draft.text for _, draft in claim_abandoned()] == [FILE + "actions = 10\n"]


@pytest.mark.parametrize("clicks", [("undo",), ("back", "discard"), ("back", "save")])
def test_a_draft_goes_when_nothing_is_unsaved(small, file, own_user_folder, clicks):
    start(small, file)
    speed_up(small)
    assert drafts(own_user_folder)
    small.click(*clicks)
    small.frames(seconds=DRAFT_EVERY)
    assert drafts(own_user_folder) == []


def test_each_draft_is_offered_and_can_wait_or_be_dropped(small, file):
    for _ in range(2):
        start(small, file)
        speed_up(small)
        crash(small)
    offered(small)
    small.click("later", "discard")
    assert isinstance(small.scene, TitleScene) and len(claim_abandoned()) == 1


def test_a_restored_draft_does_not_replace_a_file_that_has_changed_since(small, file):
    start(small, file)
    speed_up(small)
    crash(small)
    file.write_text(THEIRS)
    offered(small)
    small.click("restore", "save")
    assert isinstance(small.scene, Question) and file.read_text() == THEIRS


def test_the_editor_says_when_no_draft_can_be_kept(small, file, own_user_folder):
    own_user_folder.mkdir(parents=True)
    (own_user_folder / "drafts").touch()
    editor = start(small, file)
    speed_up(small)
    assert "No draft is being kept" in editor.news
