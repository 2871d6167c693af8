import errno
import json
import os
import sys
from hashlib import sha256
from pathlib import Path

import pytest

from game.battle import Answer
from game.campaign.file.load import load_campaign, shipped_campaign
from game.campaign.run.journey import start
from game.campaign.saves import slots
from game.campaign.saves.slots import NewerSave, Slot, encode, read_save
from game.errors import ScenarioError
from game.platform import files as writing
from tests.support.campaigns import TINY, begin, do, enter, visit
from tests.support.files import save

NEWER = b'{"kind":"fivefold-campaign-save","format":2,"all":"different"}'


def with_gold(gold):
    (journey := begin()).run.gold = gold
    return journey


@pytest.fixture
def slot():
    """Saved twice: with 1 gold, and then with 2."""
    for gold in (1, 2):
        Slot(1).save(with_gold(gold))
    return Slot(1)


def files(slot):
    return {path.name: path.read_bytes() for path in slot.path.parent.iterdir()}


def loaded():
    found = Slot(1).load()
    return found.journey.run.gold, found.warning


def resealed(journey, change):
    """A save that was changed, and given the right digest again."""
    file = json.loads(encode(journey))
    change(file["save"])
    body = json.dumps(file["save"], separators=(",", ":"))
    return json.dumps(file | {"digest": sha256(body.encode()).hexdigest()}, separators=(",", ":")).encode()


def test_the_three_slots_are_apart_and_start_empty(slot):
    Slot(3).save(with_gold(9))
    assert [(found := Slot(n).load()) and found.journey.run.gold for n in slots.SLOTS] == [2, None, 9]


def disk_at_every_line(slot, action):
    """What a kill would leave, at each line that the saving code runs."""
    seen = []

    def trace(frame, event, _):
        if frame.f_code.co_filename not in (slots.__file__, writing.__file__):
            return None
        if (now := files(slot)) not in seen:
            seen.append(now)
        return trace

    before = sys.gettrace()
    sys.settrace(trace)
    try:
        action()
    finally:
        sys.settrace(before)
    return seen


@pytest.mark.parametrize(("latest", "kept"), [(None, 2), ("cut", 1), ("unsound", 1)])
def test_a_kill_at_any_point_of_a_save_loses_at_most_that_decision(slot, latest, kept):
    if latest:
        unsound = resealed(begin(), lambda body: body["run"].update(difficulty="gone"))
        slot.path.write_bytes(unsound if latest == "unsound" else b"{")
    disks, found = disk_at_every_line(slot, lambda: slot.save(with_gold(3))), []
    for disk in disks:
        for path in slot.path.parent.iterdir():
            path.unlink()
        for name, data in disk.items():
            (slot.path.parent / name).write_bytes(data)
        found.append(loaded()[0])
        Slot(1).save(with_gold(4))
        assert loaded() == (4, "")
    assert found == sorted(found) and set(found) == {kept, 3} and len(disks) >= 4


def fail_with(number):
    def fail(*_, **__):
        raise OSError(number, os.strerror(number))

    return fail


@pytest.mark.parametrize(
    ("owner", "call", "number"),
    [(os, "fsync", errno.ENOSPC), (Path, "mkdir", errno.EROFS), (Path, "replace", errno.EACCES)],
)
def test_a_full_disk_or_a_read_only_folder_is_named_and_changes_nothing(
    slot, monkeypatch, owner, call, number
):
    before = files(slot)
    with monkeypatch.context() as patch, pytest.raises(ScenarioError) as caught:
        patch.setattr(owner, call, fail_with(number))
        slot.save(with_gold(3))
    named = slot.path.parent if call == "mkdir" else slot.path
    assert str(caught.value) == f"{named}: cannot be written: {os.strerror(number)}"
    assert files(slot) == before
    slot.save(with_gold(3))
    assert loaded() == (3, "")


def test_a_file_in_the_place_of_the_folder_is_named(own_user_folder):
    own_user_folder.mkdir(parents=True)
    (own_user_folder / "campaign").touch()
    assert Slot(1).load() is None
    with pytest.raises(ScenarioError, match="cannot be written"):
        Slot(1).save(begin())


DAMAGES = {
    "empty": lambda data: b"",
    "truncated": lambda data: data[:-1],
    "one digit": lambda data: data.replace(b'"gold":2', b'"gold":3'),
    "not text": lambda data: b"\xff\x00" * 99,
    "another kind": lambda data: b'{"kind":"recording","format":9}',
    "nested": lambda data: b"[" * 99_999,
}


@pytest.mark.parametrize("damage", DAMAGES)
def test_a_damaged_save_falls_back_to_the_one_before_says_so_and_is_kept(slot, damage):
    slot.path.write_bytes(broken := DAMAGES[damage](slot.path.read_bytes()))
    before = files(slot)
    assert loaded() == (1, "The latest save is damaged, so this is the one before it.")
    assert files(slot) == before
    slot.save(with_gold(3))
    assert (files(slot)["slot-1.damaged.json"], read_save(slot.previous).run.gold) == (broken, 1)


def test_a_missing_save_falls_back_too(slot):
    slot.path.unlink()
    assert loaded() == (1, "The latest save is missing, so this is the one before it.")


def test_two_damaged_saves_are_both_named(slot):
    for path in (slot.path, slot.previous):
        path.write_bytes(b"?")
    with pytest.raises(ScenarioError) as caught:
        slot.load()
    assert str(caught.value) == f"{slot.path}: is damaged\n{slot.previous}: is damaged"


@pytest.mark.parametrize("which", ["path", "previous"])
@pytest.mark.parametrize(
    "data", [NEWER, NEWER[:-9], NEWER + b" " * slots.MAX_BYTES], ids=["whole", "cut", "huge"]
)
def test_a_newer_save_is_refused_and_left_byte_for_byte(slot, which, data):
    getattr(slot, which).write_bytes(data)
    before = files(slot)
    for action in (slot.load, slot.erase, lambda: slot.save(begin())):
        with pytest.raises(NewerSave, match=r"newer Fivefold \(format 2\); update the game"):
            action()
    assert files(slot) == before


def test_erasing_frees_the_slot_and_keeps_the_run_beside_it(slot):
    slot.erase()
    assert (slot.load(), read_save(slot.path.with_suffix(".erased.json")).run.gold) == (None, 2)


def golds():
    return {n: found.journey.run.gold for n in slots.slot_numbers() if (found := Slot(n).load())}


def test_a_stale_window_moves_its_run_to_a_free_slot_and_stays_there(slot):
    Slot(1).save(with_gold(3))
    moved = slot.save(with_gold(7))
    assert (moved.number, moved.save(with_gold(8)), golds()) == (2, moved, {1: 3, 2: 8})


def test_with_every_slot_in_use_a_stale_window_gets_a_new_one(slot):
    for number in slots.SLOTS:
        Slot(number).save(with_gold(10 * number))
    slot.save(with_gold(7))
    assert golds() == {1: 10, 2: 20, 3: 30, 4: 7}


def test_a_window_that_only_looked_neither_overwrites_nor_makes_another_stale(slot):
    looker, looked = Slot(1), with_gold(2)
    looked.run.totals.seconds = 60
    looker.save(looked)
    assert slot.save(with_gold(3)) is slot
    assert looker.save(looked) is looker and golds() == {1: 3}


def test_a_run_that_a_window_has_not_seen_is_not_erased(slot):
    Slot(1).save(with_gold(3))
    with pytest.raises(ScenarioError, match="another window has just saved in it"):
        slot.erase()
    assert golds() == {1: 3}


@pytest.mark.skipif(os.name != "posix", reason="Windows has no such permissions")
def test_a_save_keeps_permissions_and_a_read_only_slot_stays(slot):
    slot.path.chmod(0o600)
    slot.save(with_gold(3))
    assert {path.stat().st_mode & 0o777 for path in (slot.path, slot.previous)} == {0o600}
    slot.path.chmod(0o400)
    slot.save(with_gold(4))
    assert golds() == {1: 3, 2: 4}


def test_a_run_goes_on_after_its_campaign_file_has_gone(tmp_path):
    Slot(1).save(start(load_campaign(str(file := save(tmp_path, TINY))), 0))
    file.unlink()
    do(journey := Slot(1).load().journey, "onward", "go:0", "fight")
    assert journey.scenario().rules == "zobo"


def test_the_shipped_campaign_loads_from_a_save_just_as_it_was(tmp_path):
    data = encode(start(shipped_campaign(), 0))
    assert encode(read_save(save(tmp_path, data))) == data


def test_loading_and_trying_again_rolls_the_same_dice(tmp_path):
    visit(journey := begin(), "cell")
    again = read_save(save(tmp_path, encode(journey)))
    for each in (journey, again):
        do(each, "choose:0:0")
    assert again.step == journey.step and len(again.step.dice) >= 2


def hero(**keys):
    return lambda run: run["heroes"][1].update(keys)


def step(kind, **keys):
    return lambda run: run["steps"].insert(0, {"type": kind, **keys})


FLAWS = [
    *((hero(**{key: "x"}), f"no {key} 'x'") for key in ("race", "origin", "weapon", "suit")),
    *((hero(**{f"{key}s": ["x"]}), f"no {key} 'x'") for key in ("item", "toll", "condition")),
    (hero(calling="x"), "no class 'x'"),
    (hero(stored=["x"]), "no gift 'x'"),
    (hero(worn={"eyes": "hat"}), "the record of Bo"),
    (hero(finisher=2), "the record of Bo"),
    (hero(tolls=["scar"] * 2), "the record of Bo"),
    (hero(shares={}), "the record of Bo"),
    (lambda run: run.update(heroes=[]), "0 heroes"),
    (lambda run: run.update(steps=[]), "lead nowhere"),
    (lambda run: run.update(trail=[[4]]), "leaves the map"),
    (lambda run: run.update(trail=[[0, 0, 0]]), "'Crossroads' is impossible"),
    (lambda run: run["map"][1][0][0].update(id="stall"), "no stop 'stall'"),
    (lambda run: run["map"][0][0][0].update(onward=[7]), "stair"),
    (step("Visit", stop="grid"), "'Visit' is impossible"),
    (step("Find", thing="x"), "no thing 'x'"),
    (step("Find", thing="hat", price=3), "'Find' is impossible"),
    (step("Regift", hero=2), "not in the party"),
    (step("Rolled", stop="camp", choice=0, hero=0, dice=[]), "'Rolled' is impossible"),
    (step("Fighting", stop="grid", chosen=[0], seed=0, scenario={}), "'Fighting' is impossible"),
]


@pytest.mark.parametrize(("change", "words"), FLAWS, ids=[words for _, words in FLAWS])
def test_a_save_with_the_right_digest_but_an_impossible_run_is_damaged(tmp_path, change, words):
    with pytest.raises(ScenarioError, match=f"is damaged: .*{words}"):
        read_save(save(tmp_path, resealed(begin(), lambda body: change(body["run"]))))


@pytest.mark.parametrize(
    ("swell", "limit"),
    [
        (lambda now: now.run.taught.extend(["rows"] * slots.MAX_RUN_VALUES), "10,000 values in the run"),
        (lambda now: now.campaign.document.update(text="," * 60_000), "60,000 values in the campaign"),
        (lambda now: now.run.taught.append("[" * slots.MAX_MARKS), "400,000 values$"),
    ],
    ids=["run", "campaign", "file"],
)
def test_a_save_too_large_to_open_is_never_written(slot, tmp_path, swell, limit):
    journey, before = Slot(1).load().journey, files(slot)
    swell(journey)
    with pytest.raises(ScenarioError, match=f"is over a save's limit of {limit}"):
        read_save(save(tmp_path, encode(journey)))
    with pytest.raises(ScenarioError, match=f"would be over a save's limit of {limit}"):
        slot.save(journey)
    assert files(slot) == before


def test_a_very_long_fight_is_saved_and_opens():
    enter(journey := begin(), "grid")
    journey.step.answers = [Answer("turn", "hero-1", "player", "Move Up, Delay, Attack Up")] * 30_000
    Slot(1).save(journey)
    assert Slot(1).load().journey.step.answers == journey.step.answers


def test_pictures_that_a_later_release_has_dropped_get_stand_ins(tmp_path):
    enter(
        journey := begin("gift.hat.picture = 'sabre'\nfigures = ['tamsin']\nrest.camp.picture = 'camp'"),
        "grid",
    )

    def drop(body):
        text = json.dumps(body).replace('"picture": "camp"', '"picture": "gone"')
        for name in ("tamsin", "hound", "moth", "sabre"):
            text = text.replace(f'"{name}"', '"gone"')
        body |= json.loads(text)
        body["campaign"]["act"][0]["backdrop"] = body["campaign"]["fight"]["line"]["stage"] = "gone"

    again = read_save(save(tmp_path, resealed(journey, drop)))
    assert [unit.figure for unit in again.scenario().units] == ["wanderer", "brannoc", "shade"]
    assert b'"gone"' not in encode(again)
    assert enter(again, "line")["unit"][0]["figure"] == "wanderer"


@pytest.mark.parametrize("path", list(shipped_campaign().file.path))
def test_opening_a_save_changes_no_picture_that_is_still_shipped(tmp_path, path):
    journey = start(shipped_campaign(), 691898, path=path, won=["landing"])
    do(journey, "onward", "go:0")
    enter(journey)
    again = read_save(save(tmp_path, encode(journey)))
    assert json.loads(encode(again))["save"] == json.loads(encode(journey))["save"]
