"""Every shipped puzzle has a solution, and takes more than doing nothing or clicking on a target."""

import pytest

import assets
from game.battle import Battle
from game.load.scenario import load_scenario
from game.load.shipped import all_files, demo_files, puzzle_files, shipped_files
from game.match import play
from tests.support.puzzles import click_outcomes, play_turn


@pytest.mark.parametrize("name", puzzle_files())
def test_it_is_solved_by_its_solution_and_not_by_waiting_or_by_any_clicks(name):
    puzzle = load_scenario(name)
    header = puzzle.header
    assert puzzle.is_puzzle and header.last_round <= 2 and header.hints and header.text and header.objective
    assert play(Battle(puzzle)).winner == "player"
    idle = play_turn(Battle(puzzle))
    for _ in range(header.last_round):
        play_turn(idle, {})
    assert idle.winner == "enemy"
    outcomes = click_outcomes(puzzle)
    assert outcomes and [turns for winner, turns in outcomes if winner == "player"] == []


def test_they_run_from_easy_to_hard_under_names_of_their_own():
    grades = [load_scenario(name).header.difficulty for name in puzzle_files()]
    assert grades == sorted(grades) and len(grades) == len(assets.names("puzzles", ".toml")) >= 15
    assert len(all_files()) == len(grades) + len(demo_files()) + len(shipped_files())
