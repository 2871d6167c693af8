import pytest

from tests.files import EXAMPLES, fivefold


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
