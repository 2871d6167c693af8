import re

import pytest

from tests.support.files import EXAMPLES, ROOT, duel, fivefold, save


@pytest.fixture
def recorded(tmp_path, capsys):
    file = tmp_path / "bob.json"
    return file, fivefold(capsys, "run", EXAMPLES / "zobo-bob.toml", "--json", "--record", file)


def test_json_prints_the_same_result_as_the_run(recorded, capsys):
    file, ran = recorded
    assert fivefold(capsys, "replay", file, "--json") == ran


def test_a_mismatch_exits_1_and_the_sound_part_can_still_be_read(recorded, capsys):
    file, _ = recorded
    file.write_bytes(file.read_bytes().replace(b'"damage":8', b'"damage":9'))
    ran = fivefold(capsys, "replay", file, "--json")
    assert (ran.status, ran.out) == (1, "") and "differs in turn 1" in ran.err
    ran = fivefold(capsys, "replay", file, "--log")
    assert ran.status == 1 and "has been edited" in ran.err and "Turn 1" in ran.out


def test_a_cut_or_missing_file_exits_2(recorded, capsys):
    file, _ = recorded
    file.write_bytes(file.read_bytes()[:-40])
    for path in (file, file.with_name("gone.json"), EXAMPLES / "zobo-bob.toml"):
        ran = fivefold(capsys, "replay", path, "--json")
        assert (ran.status, ran.out) == (2, "") and ran.err.startswith(str(path))


def test_a_mismatch_shows_the_part_that_differs(tmp_path, capsys):
    file = tmp_path / "r.json"
    fivefold(capsys, "run", ROOT / "tests/faults/files/replay-message.toml", "--record", file)
    file.write_bytes(file.read_bytes().replace(b'["leaf"]', b'["water"]'))
    recorded, played = fivefold(capsys, "replay", file, "--json").err.split("but plays as")
    assert re.search(r'terms\[4\].*"Fire on leaf".*\b2\b', recorded) and re.search(r"water.*0\.5", played)


@pytest.mark.parametrize(("turn", "is_named"), [(2, True), (9, False)])
def test_a_log_names_a_monster_only_once_it_has_arrived(tmp_path, capsys, turn, is_named):
    late = f'[[unit]]\nid = "surprise"\nside = "enemy"\nat = [3, 0]\narrives = {turn}'
    fight = save(tmp_path, duel(hero='script = ["", ""]', end=late))
    ran = fivefold(capsys, "run", fight, "--record", tmp_path / "r.json")
    post = fivefold(capsys, "replay", tmp_path / "r.json", "--log").out
    assert post.splitlines()[1] == ("Bob against Abno, Surprise" if is_named else "Bob against Abno")
    assert ("Surprise" in post, "Surprise" in ran.out) == (is_named, is_named)
