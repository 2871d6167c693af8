"""What holds for every level in a row battle: legal orders, an end to the fight, and repeatability."""

import tomllib
from pathlib import Path

import pytest

from game.ai import LEVELS
from game.api import Battle, load_scenario, play
from game.load.scenario import load_document
from systems.rows.notation import VERBS, parse
from tests.support.fights import effect
from tests.support.rows import PISTOL, hero, monster, other, spell, start

ROOT = Path(__file__).parents[3]
EXAMPLES = sorted((ROOT / "tests/examples").glob("rows-*.toml"))
MEND = spell("mend", potency=30, damage="heal")
WALL = other("wall", effect("barrier", 50, on="allies"))
ODD_FIGHTS = {
    "blades at the back": {"row": "back"},
    "empty guns": {"weapons": [PISTOL], "row": "back", "start": {"ammo": 0}},
    "free healing": {"abilities": [MEND]},
    "free barriers": {"abilities": [WALL]},
    "an overdrive that it cannot pay for": {"abilities": [spell("nova", slot="overdrive", mp=99)]},
}


def wins(player, enemy, seeds=6):
    scenario = load_scenario("even-rows")
    return sum(play(Battle(scenario, seed), player, enemy).winner == "player" for seed in range(seeds))


@pytest.mark.parametrize("level", LEVELS[:3])
@pytest.mark.parametrize("file", EXAMPLES, ids=lambda file: file.stem)
def test_every_level_plays_a_plain_file_to_a_win_or_a_loss(file, level):
    document = tomllib.loads(file.read_text(encoding="utf-8"))
    # Forced dice suit only the scripted orders.
    document.pop("rolls", None)
    for unit in document["unit"]:
        unit.pop("script", None)
    assert play(Battle(load_document(document, file.stem, file.name)), level, level).winner != "draw"


@pytest.mark.parametrize("level", ["easy", "casual", "normal"])
@pytest.mark.parametrize("name", ODD_FIGHTS)
def test_an_odd_fight_does_not_stall(name, level):
    keys = {"hp": 30, **ODD_FIGHTS[name]}
    battle = start(hero("h", **keys), hero("i", **keys), monster("m", **keys), monster("n", **keys), rolls={})
    assert play(battle, level, level).observe(None).markers.round < 45


def test_random_gives_every_kind_of_answer():
    scenario = load_scenario("toll-keeper")
    given = [a for seed in range(25) for a in play(Battle(scenario, seed), "random", "random").answers]
    orders = [parse(answer.order) for answer in given if answer.kind in ("turn", "more")]
    assert {order.verb for order in orders} >= set(VERBS)
    assert {order.first for order in orders} == {None, "quicken", "slow"}
    assert {order.by for order in orders} >= {None, 0, 1, 2}
    assert any(order.combo for order in orders)
    assert {answer.order for answer in given} >= {"Front", "Back", "Weaken", "Shorten", "luck +1", "luck -2"}


@pytest.mark.parametrize("weaker", ["random", "easy"])
def test_normal_beats_a_weaker_level_from_either_side(weaker):
    assert wins("normal", weaker) >= 5
    assert wins(weaker, "normal") <= 1


def test_casual_comes_between_easy_and_normal():
    assert min(wins("casual", "easy", 4), wins("normal", "casual", 4)) >= 3
    assert max(wins("easy", "casual", 4), wins("casual", "normal", 4)) <= 1


def test_easy_heroes_mostly_beat_easy_monsters_in_an_early_fight():
    scenario = load_scenario("overdue")
    assert sum(play(Battle(scenario, seed), "easy", "easy").winner == "player" for seed in range(6)) >= 4
