"""Each recipe of the cookbook, pasted into a small fight, does what it says."""

import re
import tomllib

import pytest

from game.api import Battle, play
from game.load.scenario import load_document
from game.scenario.expectations import differences
from tests.support.files import ROOT

PAGE = (ROOT / "docs/cookbook.md").read_text("utf-8")
RECIPES = dict(re.findall(r"^### ([^\n]+)\n.*?```toml\n(.*?)```", PAGE, re.DOTALL | re.MULTILINE))
FIGHTS = tomllib.loads((ROOT / "tests/docs/cookbook.toml").read_text("utf-8"))


def test_every_recipe_has_a_fight():
    assert list(RECIPES) == list(FIGHTS)
    assert len(RECIPES) == PAGE.count("```toml") >= 24


@pytest.mark.parametrize("title", RECIPES)
def test_a_recipe_does_what_it_says(title):
    recipe, fight = tomllib.loads(RECIPES[title]), FIGHTS[title]
    units = [{"side": "enemy", **unit} for unit in fight["unit"]] + recipe.get("unit", [])
    document = {**recipe, "rules": "zobo", "map": fight["map"], "unit": units}
    with play(Battle(load_document(document, title, title))) as battle:
        assert list(differences(fight["expect"], battle.result(), loose=True)) == []
