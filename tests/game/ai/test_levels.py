"""What holds for every level: legal orders, an end to the fight, variety, and repeatability."""

import tomllib
from pathlib import Path

import pytest

from game.ai import LEVELS
from game.api import Battle, load_scenario, make_bot, play
from game.load.scenario import load_document
from game.match import answer_with, bots_for
from tests.support.fights import hero, monster, start, weapon
from tests.support.files import FROZEN

ROOT = Path(__file__).parents[3]
EXAMPLES = sorted((ROOT / "tests/examples").glob("zobo-*.toml"))
SLOW = weapon(speed="slow", wind_up=[2, 3])
ODD_FIGHTS = {
    "a row": ("." * 14, hero("h", (0, 0)), hero("i", (0, 0)), monster("m", (12, 0)), monster("n", (13, 0))),
    "a column": (". " * 14, hero("h", (0, 0)), monster("m", (0, 12), size=[1, 2])),
    "two slow weapons": ("....", hero("h", (0, 0), weapon=SLOW), monster("m", (3, 0), weapon=SLOW)),
    "a door too small": ("..#... ...... ..#...", hero("h", (0, 0)), monster("m", (4, 0), size=[2, 2])),
    "a thicket": (".%%% %%%% %%%.", hero("h", (0, 0)), monster("m", (3, 2), yields=True)),
}


def wins(name, player, enemy, seeds):
    scenario = load_scenario(name)
    return sum(play(Battle(scenario, seed), player, enemy).winner == "player" for seed in range(seeds))


@pytest.mark.parametrize("level", LEVELS[:3])
@pytest.mark.parametrize("file", EXAMPLES, ids=lambda file: file.stem)
def test_every_level_plays_a_plain_file_to_its_end(file, level):
    document = tomllib.loads(file.read_text(encoding="utf-8"))
    for unit in document["unit"]:
        unit.pop("script", None)
    battle = play(Battle(load_document(document, file.stem, file.name)), level, level)
    assert battle.winner is not None
    assert level == "random" or battle.observe(None).turn < 40


@pytest.mark.parametrize("level", ["easy", "normal"])
@pytest.mark.parametrize("name", ODD_FIGHTS)
def test_an_odd_fight_does_not_stall(name, level):
    assert play(start(*ODD_FIGHTS[name]), level, level).observe(None).turn < 40


@pytest.mark.parametrize("level", LEVELS[:3])
def test_sides_that_are_walled_apart_draw(level):
    battle = start("..#..", hero("h", (0, 0)), monster("m", (4, 0)), max_rounds=5)
    assert play(battle, level, level).winner == "draw"


def test_in_the_largest_fight_allowed_units_all_over_the_map_set_out_for_the_other_side():
    heroes = [hero(f"h{y}", (30, y)) for y in range(100)]
    monsters = [monster(f"m{y}", (50, y)) for y in range(100)]
    battle = start(("." * 100 + " ") * 100, *heroes, *monsters, max_rounds=1)
    bot, asked = make_bot("zobo"), {f"{side}{y}" for side in "hm" for y in range(0, 100, 11)}

    def some(view):
        return bot(view) if view.decision.unit in asked else ""

    pieces = play(battle, some, some).observe(None).units
    assert all(30 < pieces[name].at[0] < 50 for name in asked)


def test_no_two_seeds_give_the_same_fight():
    scenario = load_scenario(FROZEN / "candle-stair.toml")
    # Fights that differ this early cannot end up the same.
    openings = set()
    for seed in range(20):
        battle = Battle(scenario, seed)
        bots = bots_for(battle, "normal", "normal")
        while battle.pending and len(battle.answers) < 12:
            answer_with(battle, bots)
        openings.add(tuple(battle.answers))
    assert len(openings) == 20


def test_asking_a_bot_twice_gives_the_same_order():
    view, bot = Battle(load_scenario("even-zobo")).view("enemy"), make_bot("zobo", "normal", 5)
    assert bot(view) == bot(view)


def test_normal_beats_random_from_either_side():
    assert wins("even-zobo", "normal", "random", 7) >= 6
    assert wins("even-zobo", "random", "normal", 7) <= 1


def test_normal_beats_easy_from_either_side():
    assert wins("even-zobo", "normal", "easy", 8) >= 6
    assert wins("even-zobo", "easy", "normal", 8) <= 2


def test_an_unknown_level_is_refused_with_a_suggestion():
    with pytest.raises(ValueError, match="normal"):
        make_bot("zobo", "nromal")
