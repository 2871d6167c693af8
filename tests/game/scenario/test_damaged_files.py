"""Whatever a slip of the hand does to a file, it plays or is refused; nothing else is raised."""

import copy
import re
import tomllib
from contextlib import suppress
from random import Random

import pytest

from game.api import Battle, ScenarioError, load_scenario, play
from game.scenario.formats import rule_names
from game.scenario.load import load_document
from tests.files import ROOT, save

pytestmark = pytest.mark.parametrize("rules", rule_names())
VALUES = [0, -1, 1, 99, 10**40, 0.5, True, "", "maul", "x", [], [0], [1, 1], ["x"], [{}], [[]], {}, {"x": 1}]
KEYS = ["from", "weapon", "gifts", "suit", "start", "script", "size", "summoned", "shape", "hero", "expect"]
KEYS += ["class", "abilities", "combo", "amount", "potency", "id", "rules", "gear", "passives"]


def text_of(rules):
    text = (ROOT / "tests" / "contract" / f"{rules}.toml").read_text("utf-8")
    return re.sub(r"max_rounds = \d+", "max_rounds = 2", text)


def slots(node):
    for key in list(node) if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from slots(node[key])


def damaged_values(text, rng):
    document = tomllib.loads(text)
    holder, key = rng.choice(list(slots(document)))
    if rng.random() < 0.2:
        del holder[key]
    else:
        key = rng.choice(KEYS) if isinstance(holder, dict) and rng.random() < 0.3 else key
        holder[key] = copy.deepcopy(rng.choice(VALUES))
    return document


def damaged_text(text, rng):
    at = rng.randrange(len(text))
    return (
        text[:at] + rng.choice(["", *"\"'[]{}=.,#\n\\é\0", '"""']) + text[at + rng.choice([0, 1, 9, 9999]) :]
    )


def test_any_value_anywhere(rules):
    text = text_of(rules)
    for seed in range(150):
        with suppress(ScenarioError):
            play(
                Battle(load_document(damaged_values(text, Random(seed)), "test", "test")), "random", "random"
            )


def test_any_typo_anywhere(rules, tmp_path):
    text = text_of(rules)
    for seed in range(100):
        with suppress(ScenarioError):
            load_scenario(save(tmp_path, damaged_text(text, Random(seed))))
