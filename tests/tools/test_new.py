import pytest

from game.api import load_scenario
from tests.support.files import fivefold, save


@pytest.mark.parametrize(
    ("name", "rules", "kind"),
    [("SEED", "rows", "fight"), ("kennels", "zobo", "fight"), ("wind-up", "zobo", "demo")],
)
def test_a_file_starts_from_a_rule_sets_title_or_a_shipped_scenario(tmp_path, capsys, name, rules, kind):
    assert fivefold(capsys, "new", name, tmp_path / "my.toml").status == 0
    made = load_scenario(tmp_path / "my.toml")
    assert (made.rules, made.header.kind) == (rules, kind)


def test_a_misspelt_name_gets_a_guess_and_no_file(tmp_path, capsys):
    ran = fivefold(capsys, "new", "kenels", tmp_path / "my.toml")
    assert ran.status == 2 and "did you mean 'kennels'" in ran.err and not (tmp_path / "my.toml").exists()


def test_a_recording_given_as_a_scenario_is_sent_to_replay(tmp_path, capsys):
    ran = fivefold(capsys, "run", save(tmp_path, '{"format": 1}', "fight.json"))
    assert ran.status == 2 and "fivefold replay" in ran.err
