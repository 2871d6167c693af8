"""Recordings that would take too much memory."""

import json

import pytest

from game.api import Battle, ReplayMismatch, ScenarioError, play, replay, save_recording
from game.history import opening, recording, verifying
from game.history.branch import Branch
from game.history.recording import StoredBranch, write_recording
from game.platform.files import user_folder
from tests.contract.fights import Fight


@pytest.fixture
def battle():
    return play(Battle(Fight("rows").scenario, 1), "random", "random")


def test_too_many_values_are_not_read(battle, tmp_path, monkeypatch):
    save_recording(battle, path := tmp_path / "a.json")
    monkeypatch.setattr(recording, "MAX_VALUES", 1000)
    with pytest.raises(ScenarioError, match="is over the limit of 1,000 values"):
        opening.load_branches(path)


def test_a_fight_that_is_too_long_to_hold_is_watched_in_part(battle, tmp_path, monkeypatch):
    save_recording(battle, path := tmp_path / "a.json")
    monkeypatch.setattr(opening, "MOST_PLAYED", 30)
    opened = opening.load_branches(path)
    assert opened.problem.startswith("This recording is too long to be held whole. It can be watched up to ")
    assert 0 < len(opened.tree.branch.events) < len(battle.events)


def test_branches_beyond_the_room_are_left_out_and_counted(battle, tmp_path, monkeypatch):
    write_recording(battle, path := tmp_path / "a.json", None, [StoredBranch("b", 1, battle.answers)] * 5)
    monkeypatch.setattr(opening, "MOST_PLAYED", len(battle.events) * 5 // 2)
    opened = opening.load_branches(path)
    assert opened.problem == "Of its other branches, 4 cannot be played to the end."
    assert [bool(branch.winner) for branch in opened.tree.branches] == [True, True, False]


def test_a_replay_stops_soon_after_the_recorded_events_do(battle, tmp_path, monkeypatch):
    save_recording(battle, path := tmp_path / "a.json")
    path.write_text(json.dumps(json.loads(path.read_bytes()) | {"result": {"events": []}}))
    monkeypatch.setattr(verifying, "MOST_EXTRA", 10)
    with pytest.raises(ReplayMismatch, match="far more events play than were recorded"):
        replay(path)


def test_marks_share_what_has_not_changed(battle):
    branch = Branch(battle.scenario, 1)
    branch.play_these(battle.answers)
    pairs = list(zip(branch.marks[-2].state.values, branch.marks[-1].state.values, strict=True))
    assert {old is new for old, new in pairs if old == new} == {True}
    assert branch.at_end().result() == battle.result()


def test_a_home_under_an_unknown_user_is_taken_as_written(monkeypatch):
    monkeypatch.setenv("FIVEFOLD_HOME", "~nobody-of-this-name/saves")
    assert user_folder().parts == ("~nobody-of-this-name", "saves")
