"""Fights too long to be written out plainly. The limits are lowered, so that a short one is."""

import json
import zlib
from base64 import b64encode

import pytest
from msgspec import convert

from game.api import Battle, ReplayMismatch, load_scenario, play, replay, save_recording
from game.history import opening, packing, recording
from game.history.opening import load_branches
from game.history.recording import Recording, StoredBranch, digest_of, write_recording
from tests.support.files import fivefold, save

LONG = """rules = "highroll"
max_rounds = 40
unit = [{ id = "ann", side = "player", hp = 9000 }, { id = "bob", side = "enemy", hp = 9000 }]
"""


@pytest.fixture
def battle(tmp_path, monkeypatch):
    monkeypatch.setattr(recording, "MAX_VALUES", 300)
    monkeypatch.setattr(packing, "PIECE_ITEMS", 30)
    return play(Battle(load_scenario(save(tmp_path, LONG)), 1), "random", "random")


@pytest.fixture
def path(battle, tmp_path):
    return save_recording(battle, tmp_path / "long.json")


def change(path, edit, signed=False):
    data = json.loads(path.read_bytes())
    edit(data)
    if signed:
        data["digest"] = digest_of(convert(data, Recording))
    path.write_text(json.dumps(data))


def test_run_saves_it_and_replay_prints_the_same_result(battle, tmp_path, capsys):
    ran = fivefold(capsys, "run", tmp_path / "fight.toml", "--json", "--record", tmp_path / "a.json")
    assert ran.status == 0 and "packed" in json.loads((tmp_path / "a.json").read_bytes())
    assert fivefold(capsys, "replay", tmp_path / "a.json", "--json")[:2] == (0, ran.out)


def test_its_log_is_whole_even_if_it_is_too_long_to_watch(path, capsys, monkeypatch):
    whole = fivefold(capsys, "replay", path, "--log")
    monkeypatch.setattr(opening, "MOST_PLAYED", 30)
    assert fivefold(capsys, "replay", path, "--log") == whole and "Round 40" in whole.out


def test_an_ordinary_recording_is_written_plainly(battle, tmp_path, monkeypatch):
    monkeypatch.setattr(recording, "MAX_VALUES", 1_000_000)
    data = json.loads(save_recording(battle, tmp_path / "a.json").read_bytes())
    assert "packed" not in data and data["result"] == battle.result()


def test_it_opens_whole_with_its_branches(battle, tmp_path):
    path = write_recording(battle, tmp_path / "a.json", None, [StoredBranch("b", 1, battle.answers[:50])])
    opened = load_branches(path)
    assert not opened.problem and opened.tree.branch.events == battle.events
    assert opened.tree.branches[1].answers == battle.answers[:50]


@pytest.mark.parametrize(("limit", "value"), [("MOST_WEIGHT", 40_000), ("MAX_BYTES", 3500)])
def test_events_that_there_is_no_room_for_are_given_again_by_the_answers(
    limit, value, battle, path, monkeypatch
):
    monkeypatch.setattr(recording, limit, value)
    packed = json.loads(save_recording(battle, path).read_bytes())["packed"]
    assert 0 < packed["events_kept"] < packed["events_in_all"] == len(battle.events)
    assert replay(path).result() == battle.result()


def test_after_a_change_of_rules_the_difference_is_named_and_it_is_shown_as_recorded(battle, path):
    change(path, lambda data: data["scenario"]["unit"][1].update(hp=8000), signed=True)
    with pytest.raises(ReplayMismatch, match=r"round \d+, event \d+ \(damaged\): hp was recorded as"):
        replay(path)
    opened = load_branches(path)
    assert opened.problem.startswith("The rules have changed") and opened.tree.branch.events == battle.events


@pytest.mark.parametrize(
    "piece", ["?", "AAAA", b64encode(zlib.compress(b"[" + b" " * 5_000_000 + b"]")).decode()], ids=len
)
def test_it_is_watched_up_to_a_piece_that_is_damaged_or_unpacks_to_too_much(piece, battle, path):
    change(path, lambda data: data["packed"]["answers"].insert(1, piece))
    with pytest.raises(ReplayMismatch, match="damaged"):
        replay(path)
    opened = load_branches(path)
    assert (
        "can be watched up to round" in opened.problem and opened.tree.branch.answers == battle.answers[:30]
    )


def test_one_that_is_cut_short_keeps_its_answers(battle, path):
    text = path.read_text()
    path.write_text(text[: text.index('"events":') + 40])
    opened = load_branches(path)
    assert "cut short" in opened.problem and opened.tree.branch.events == battle.events
