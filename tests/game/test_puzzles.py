"""A designer's own puzzle, from the file to the command line."""

import json

import pytest

from game.battle import Battle
from game.load.scenario import load_scenario
from game.match import play
from game.puzzles import missed
from tests.support.files import duel, fivefold, mistakes, save
from tests.support.puzzles import click_outcomes, play_turn

KIND = 'kind = "puzzle"'


def puzzle(folder, top="", hero='script = ["Attack Right"]', monster="hp = 3", end=""):
    return save(folder, duel(f"{KIND}\n{top}", hero, monster, end))


def test_a_monsters_whole_queue_is_shown(tmp_path):
    scenario = load_scenario(puzzle(tmp_path, monster='script = ["Move Right, Delay, Attack Left"]'))
    steps = play_turn(Battle(scenario)).observe("player").units["abno"].plan.steps
    assert [step.kind for step in steps] == ["move", "delay", "attack"]


def test_the_search_of_clicks_finds_a_puzzle_that_a_click_solves(tmp_path):
    assert "player" in [winner for winner, _ in click_outcomes(load_scenario(puzzle(tmp_path)))]


@pytest.mark.parametrize(
    ("top", "script", "turns"), [("", '[""]', 1), ("", '["", ""]', 2), ("max_rounds = 3", '[""]', 3)]
)
def test_it_is_lost_as_its_last_turn_ends_and_a_monster_with_no_line_passes(tmp_path, top, script, turns):
    battle = play(Battle(load_scenario(puzzle(tmp_path, top, f"script = {script}"))))
    seen = battle.observe(None)
    assert (battle.winner, seen.turn, seen.units["bob"].hp) == ("enemy", turns, 30)
    assert missed(battle) == ["Time ran out: Abno has 3 HP left."]


def test_a_win_as_the_last_turn_ends_is_no_draw(tmp_path):
    file = puzzle(tmp_path, hero='script = [""]', end="[[win]]\nafter_turn = 1")
    assert play(Battle(load_scenario(file))).winner == "player"


def test_run_and_check_hold_the_file_to_its_solution(tmp_path, capsys):
    assert fivefold(capsys, "run", puzzle(tmp_path)).status == 0
    broken = puzzle(tmp_path, monster="hp = 4", end='[[win]]\ntext = "Fell it"\nfallen = ["abno"]')
    for command, status in (("run", 1), ("check", 2)):
        ran = fivefold(capsys, command, broken)
        assert ran.status == status
        assert (
            ":10: the heroes' scripts do not solve the puzzle" in ran.err and "not done: Fell it." in ran.err
        )


def test_the_ai_tries_one_with_no_solution_and_its_recording_plays_again(tmp_path, capsys):
    record = tmp_path / "try.json"
    ran = json.loads(fivefold(capsys, "run", puzzle(tmp_path, hero=""), "--json", "--record", record).out)
    assert ran["winner"] == "player"
    assert json.loads(fivefold(capsys, "replay", record, "--json").out)["hash"] == ran["hash"]


def test_what_a_puzzle_cannot_have_is_named(tmp_path):
    [hidden] = mistakes(puzzle(tmp_path, 'options.tells = "none"'))
    assert "a puzzle shows every order" in hidden
    [placed] = mistakes(puzzle(tmp_path, "placement = [{ at = [0, 0] }]"))
    assert "starts the same way" in placed
    units = '[[unit]]\nid = "a"\nside = "player"\n[[unit]]\nid = "b"\nside = "enemy"'
    [rows] = mistakes(save(tmp_path, f'rules = "rows"\n{KIND}\n{units}'))
    assert rows.startswith("fight.toml:2: only a fight on the grid")
