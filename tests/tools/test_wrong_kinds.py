"""A file of another kind is named as what it is."""

import pytest

from tests.support.files import fivefold, save


@pytest.mark.parametrize(
    ("name", "text", "kind"),
    [
        ("map.tmj", '{"height": 2}', "a Tiled map"),
        ("map.json", '{"height": 2}', "a Tiled map"),
        ("map.dd2vtt", '{"format": 0.3}', "a Universal VTT map"),
    ],
)
def test_a_map_in_json_is_not_taken_for_a_bad_recording(tmp_path, capsys, name, text, kind):
    file = save(tmp_path, text, name)
    for command in (("shot", file, "--out", tmp_path / "out.png"), ("replay", file, "--log")):
        ran = fivefold(capsys, *command)
        assert ran.status == 2 and f"this is {kind}" in ran.err


def test_a_talk_is_not_taken_for_a_bad_fight(tmp_path, capsys):
    for talk in (save(tmp_path, 'kind = "talk"\n[[part]]\ntitle = "Hello"'), "five-systems"):
        for command in (("run", talk), ("desk", tmp_path / "game.json", "--start", talk)):
            ran = fivefold(capsys, *command)
            assert ran.status == 2 and "this is a talk, not a fight" in ran.err
