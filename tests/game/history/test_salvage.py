"""Recordings that are cut short, edited, newer, or from other rules, and the files that users keep."""

import json
from functools import cache

import pytest

from game.api import Battle, ScenarioError, load_scenario, play, replay, save_recording
from game.history import saved_fights
from game.history.branch import Branch
from game.history.branch_tree import BranchTree
from game.history.opening import load_branches
from game.platform.files import scenario_bytes
from tests.support.files import fivefold


@cache
def fought():
    return play(Battle(load_scenario("first-throw"), 2))


@pytest.fixture
def file(tmp_path):
    save_recording(fought(), tmp_path / "fight.json")
    return tmp_path / "fight.json"


def change(file, edit):
    data = json.loads(file.read_text())
    edit(data)
    file.write_text(json.dumps(data))


def is_a_start_of_the_fight(branch):
    return branch.events == fought().events[: len(branch.events)]


def test_a_whole_recording_has_no_problem_however_it_is_spaced(file):
    file.write_text("\ufeff" + json.dumps(json.loads(file.read_text()), indent=2).replace("\n", "\r\n"))
    opened = load_branches(file)
    assert (opened.problem, opened.tree.branch.events) == ("", fought().events)


def test_wherever_a_file_is_cut_it_gives_what_is_sound_or_says_why_not(file):
    text, lengths = file.read_text(), set()
    for end in [*range(0, len(text) - 2, len(text) // 40), text.index('"result"') - 60]:
        file.write_text(text[:end])
        try:
            opened = load_branches(file)
        except ScenarioError as error:
            assert end <= text.index('"answers"') + len('"answers":')
            assert "cut short" in str(error) or "not a recording" in str(error)
        else:
            assert "cut short" in opened.problem and is_a_start_of_the_fight(opened.tree.branch)
            lengths.add(len(opened.tree.branch.events))
    assert len(lengths) > 1 and max(lengths) == len(fought().events)


@pytest.mark.parametrize(
    "edit",
    [
        lambda data: data["answers"][4].update(order="Dance"),
        lambda data: data["answers"][4].update(order="Skip"),
        lambda data: data["answers"][4].update(unit="nobody"),
        lambda data: data["answers"].insert(
            4, {"kind": "edit", "unit": "oro", "side": None, "order": "hp -5"}
        ),
        lambda data: data["result"]["events"][40].update(type="nonsense"),
    ],
)
def test_an_edited_recording_says_so_and_is_watched_up_to_the_edit(file, edit):
    change(file, edit)
    opened = load_branches(file)
    assert "has been edited" in opened.problem and "up to round" in opened.problem
    assert 10 < len(opened.tree.branch.events) < len(fought().events)
    assert is_a_start_of_the_fight(opened.tree.branch) and not opened.tree.branch.has_recorded_tail


def test_a_newer_recording_says_so_and_shows_what_this_version_can_read(file):
    change(file, lambda data: data.update(format=2, holograms=[1]))
    opened = load_branches(file)
    assert "format 2 is newer" in opened.problem and opened.tree.branch.winner == fought().winner


def test_after_a_rule_changes_the_rest_is_shown_as_it_was_recorded(file, monkeypatch):
    monkeypatch.setattr("systems.highroll.calculations.HITS_UP_TO", 3)
    opened = load_branches(file)
    assert "rules have changed" in opened.problem
    assert opened.tree.branch.has_recorded_tail and opened.tree.branch.lines == fought().lines()
    saved_fights.write_branches(opened.tree, file.with_name("copy.json"), {})
    assert file.with_name("copy.json").read_bytes() == file.read_bytes()


def test_a_damaged_branch_is_told_of(file):
    wrong = {"kind": "turn", "unit": "nobody", "side": "player", "order": ""}
    change(file, lambda data: data.update(branches=[{"name": "b", "seed": 2, "answers": [wrong]}]))
    assert load_branches(file).problem == "Of its other branches, 1 cannot be played to the end."


def test_the_log_of_a_damaged_recording_is_printed_with_the_cause(file, capsys):
    assert "Oro against Leech" in fivefold(capsys, "replay", file, "--log").out
    file.write_text(file.read_text()[:-300])
    ran = fivefold(capsys, "replay", file, "--log")
    assert (ran.status, "cut short" in ran.err, "Round 2" in ran.out) == (1, True, True)


def recent_fight():
    tree = BranchTree(Branch(fought().scenario, 2))
    tree.branch.play_these(fought().answers)
    saved_fights.keep_recent(tree, {})
    return tree


def test_only_the_oldest_recent_recordings_make_way(own_user_folder, monkeypatch):
    monkeypatch.setattr(saved_fights, "MOST_RECENT", 2)
    first, renamed = (recent_fight().file.path for _ in range(2))
    renamed = renamed.rename(renamed.with_name("2001-01-01-000001-the-good-one.json"))
    newest = [recent_fight() for _ in range(2)]
    saved_fights.keep_recent(newest[-1], {})
    assert set(first.parent.iterdir()) == {renamed, *(tree.file.path for tree in newest)}
    assert replay(renamed).winner == saved_fights.describe(renamed).winner


def test_a_recent_recording_that_was_changed_is_neither_written_again_nor_pruned(monkeypatch):
    monkeypatch.setattr(saved_fights, "MOST_RECENT", 1)
    tree = recent_fight()
    (edited := tree.file.path).write_text("mine")
    saved_fights.keep_recent(tree, {})
    assert replay(tree.file.path).winner
    recent_fight()
    assert edited.read_text() == "mine"


def test_a_scenario_too_large_to_open_again_is_not_written(tmp_path):
    with pytest.raises(ScenarioError, match="over the limit of 1 MB"):
        scenario_bytes(tmp_path / "big.toml", "#" * 1_000_001)
