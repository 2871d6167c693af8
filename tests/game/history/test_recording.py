import json
from pathlib import Path

import pytest

from game.api import Battle, ReplayMismatch, ScenarioError, load_scenario, play, replay, save_recording
from game.history.opening import load_branches
from tests.support.fights import asking, effect, hero, monster, scenario, start, weapon
from tests.support.files import EXAMPLES, duel, save


def round_trip(battle, folder):
    save_recording(battle, folder / "fight.json")
    replayed = replay(folder / "fight.json")
    assert (replayed.result(), replayed.pending) == (battle.result(), battle.pending)


def edited(folder, edit):
    save_recording(play(Battle(load_scenario(EXAMPLES / "zobo-cure.toml"))), folder / "fight.json")
    data = json.loads((folder / "fight.json").read_bytes())
    edit(data)
    return save(folder, json.dumps(data), "fight.json")


@pytest.mark.parametrize(
    "change", [Path.unlink, lambda file: file.write_text('[weapon.w]\ncolor = "pale"\ndamage = 1')]
)
def test_it_verifies_after_its_catalog_is_changed_or_deleted(change, tmp_path):
    catalog = save(tmp_path, '[weapon.w]\ncolor = "red"\ndamage = 9\nspeed = "fast"\nflurry = 2', "mine.toml")
    text = duel(
        'catalogs = ["mine.toml"]', 'weapon = { from = "w", speed = "normal" }\nscript = ["Attack Right"]'
    )
    battle = play(Battle(load_scenario(save(tmp_path, text))))
    change(catalog)
    round_trip(battle, tmp_path)


@pytest.mark.parametrize("rolls", ["", "3", "34"])
def test_a_fight_paused_for_typed_dice_replays_to_the_same_pause(rolls, tmp_path):
    sparks = weapon(effects=[effect("damage", "2d6", color="red")])
    battle = Battle(scenario("..", hero("a", (0, 0), weapon=sparks), monster("m", (1, 0))), typed_dice=True)
    for order in ("", "Attack Right", *rolls):
        battle.submit(order)
    round_trip(battle, tmp_path)


def test_keeping_a_square_outside_the_placement_zones_replays(tmp_path):
    battle = start("...", hero("a", (1, 0)), monster("m", (2, 0)), placement=[{"at": [0, 0]}])
    round_trip(asking("m", battle), tmp_path)


def test_it_says_who_gave_each_answer(tmp_path):
    answers = json.loads(edited(tmp_path, lambda data: None).read_bytes())["answers"]
    assert [(answer["unit"], answer["side"]) for answer in answers[3:]] == [
        ("moth", "enemy"),
        ("iko", None),
        ("pell", "player"),
    ]


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (
            lambda data: data["scenario"]["unit"][1]["weapon"].update(damage=11),
            r"turn 2, event \d+ \(restored\)",
        ),
        (lambda data: data["answers"][0].update(order="Attack Right"), "turn 1.*direction"),
        (lambda data: data["answers"][0].update(order="Fly"), "turn 1: unit 'moth'.*refused"),
        (lambda data: data["answers"][0].update(side="player"), "turn 1: the recording has a turn of 'moth'"),
        (lambda data: data["answers"].pop(), "events were recorded"),
        (lambda data: data["answers"].reverse(), "but the fight asks"),
        (
            lambda data: data["result"]["units"]["iko"].update(hp=1),
            r"units\.iko\.hp was recorded as 1 but plays as 34",
        ),
        (lambda data: data["result"].update(hash="0"), "hash"),
        (lambda data: data["result"].update(events=[1, None]), "event 1"),
        (lambda data: data["result"].clear(), "no list of events"),
    ],
)
def test_an_edited_recording_names_the_first_turn_and_field_that_differ(edit, words, tmp_path):
    file = edited(tmp_path, edit)
    with pytest.raises(ReplayMismatch, match=words):
        replay(file)
    assert load_branches(file).problem


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (lambda data: data.update(format=2, answers="anything"), "newer.*update the game"),
        (lambda data: data.update(format=0), "damaged"),
        (lambda data: data.pop("kind"), "not a recording"),
        (lambda data: data.pop("seed"), "damaged.*seed"),
        (lambda data: data["answers"].append(7), "damaged"),
        (lambda data: data["scenario"].update(unit=None), r"\[\[unit\]\]"),
        (lambda data: data["scenario"].update(catalogs=["mine.toml"]), "not beside this file"),
    ],
)
def test_a_damaged_or_newer_one_is_refused(edit, words, tmp_path):
    with pytest.raises(ScenarioError, match=words):
        replay(edited(tmp_path, edit))


@pytest.mark.parametrize(
    ("content", "words"),
    [(b"", "not a recording"), (b"[]", "not a recording"), (b'{"kind": "five', "cut short")],
)
def test_so_is_a_file_that_is_cut_short_or_something_else(content, words, tmp_path):
    with pytest.raises(ScenarioError, match=words):
        replay(save(tmp_path, content, "fight.json"))


def test_a_failed_save_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    file = save(tmp_path, "old", "fight.json")
    monkeypatch.setattr("os.fsync", full_disk)
    with pytest.raises(ScenarioError, match="No space left"):
        save_recording(start("..", hero("a", (0, 0)), monster("m", (1, 0))), file)
    assert (file.read_text(), list(tmp_path.iterdir())) == ("old", [file])


def test_a_recording_is_never_saved_over_the_fights_own_file(tmp_path):
    file = save(tmp_path, duel())
    with pytest.raises(ScenarioError, match="the fight is read from this file"):
        save_recording(Battle(load_scenario(file)), file)
    assert file.read_text() == duel()
