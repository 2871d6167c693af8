import pytest

from game.api import ScenarioError, play
from game.match import Scripts
from tests.support.fights import Outcome, hero, monster, run, start


def test_with_any_script_no_ai_plays_and_a_unit_without_a_line_passes():
    out = run("...", hero("a", (0, 0), "", ""), hero("mad", (1, 0), start={"sp": 0}), monster("m", (2, 0)))
    assert (out.steps, out.winner) == ([0, 0], None)


def test_the_lines_of_the_fallen_do_not_prolong_the_run():
    out = run(
        "...", hero("a", (0, 0), "Attack Right"), monster("m", (1, 0), "", "", "", hp=5), monster("n", (2, 0))
    )
    assert out.steps == [1]


@pytest.mark.parametrize(("keys", "turns"), [({"arrives": 3}, 3), ({"summoned": True}, 1)])
def test_those_of_a_reinforcement_do_only_if_it_is_on_its_way(keys, turns):
    assert (
        len(run("...", hero("a", (0, 0), ""), monster("m", (1, 0)), monster("n", (2, 0), "", **keys)).steps)
        == turns
    )


def test_a_line_that_turns_out_illegal_names_the_unit_the_order_and_the_rule():
    with pytest.raises(ScenarioError, match=r"unit 'a'.*'Use hop Up'.*ready again"):
        run(
            "..",
            hero("a", (0, 0), "Use hop Up", "Use hop Up", attacks={"hop": {"cooldown": 2}}),
            monster("m", (1, 0)),
        )


def test_a_restore_rewinds_the_scripts():
    battle = start("..", hero("a", (0, 0), "Attack Right", "Attack Right * 2"), monster("m", (1, 0)))
    scripts, beginning = Scripts(battle), battle.snapshot()
    for _ in range(2):
        battle.restore(beginning)
        while not scripts.finished():
            scripts.answer(battle.pending)
        assert Outcome(battle).m.hp == 85


def test_without_scripts_the_bots_play_to_the_end():
    battle = start("..", hero("a", (0, 0)), monster("m", (1, 0)))
    out = Outcome(play(battle, lambda view: "Attack Right * 5", lambda view: ""))
    assert (out.winner, out.steps) == ("player", [5] * 4)
