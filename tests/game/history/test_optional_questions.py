"""Stored answers that say nothing of an optional question pass it."""

import pytest
from msgspec.structs import replace

from game.history.branch import Branch
from game.history.recording import read_recording, save_recording
from game.history.verifying import verify
from tests.support.rows import hero, monster, spell, start
from tests.support.turns import give


@pytest.mark.parametrize("later", [[], ["Skip"]])
def test_an_allys_luck_that_was_never_asked_for_is_passed(later, tmp_path):
    healer = hero("a", abilities=[spell("mend", damage="heal")], start={"lp": 0})
    battle = give(start(healer, hero("b"), monster("m")), "Use mend at b", "", *later)
    save_recording(battle, tmp_path / "fight.json")
    recording, scenario = read_recording(tmp_path / "fight.json")
    answers = [answer for answer in recording.answers if answer.kind != "luck"]
    assert verify(replace(recording, answers=answers), scenario).answers == battle.answers
    branch = Branch(scenario, recording.seed)
    assert branch.play_these(answers) == ""
    assert branch.answers == battle.answers[: None if later else 1]
