"""Whatever a slip of the hand does to a file, it plays or is refused; nothing else is raised."""

import copy
import tomllib
from contextlib import suppress
from random import Random

from game.api import Battle, ScenarioError, load_scenario, play
from game.scenario.load import load_document
from tests.files import ROOT, save

TEXT = (ROOT / "tests" / "game" / "everything.toml").read_text("utf-8").replace("rounds = 6", "rounds = 2")
VALUES = [0, -1, 1, 99, 10**40, 0.5, True, "", "maul", "x", [], [0], [1, 1], ["x"], [{}], [[]], {}, {"x": 1}]
KEYS = ["from", "weapon", "gifts", "suit", "start", "script", "size", "summoned", "shape", "hero", "expect"]


def slots(node):
    for key in list(node) if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from slots(node[key])


def damaged_values(rng):
    document = tomllib.loads(TEXT)
    holder, key = rng.choice(list(slots(document)))
    if rng.random() < 0.2:
        del holder[key]
    else:
        key = rng.choice(KEYS) if isinstance(holder, dict) and rng.random() < 0.3 else key
        holder[key] = copy.deepcopy(rng.choice(VALUES))
    return document


def damaged_text(rng):
    at = rng.randrange(len(TEXT))
    return (
        TEXT[:at] + rng.choice(["", *"\"'[]{}=.,#\n\\é\0", '"""']) + TEXT[at + rng.choice([0, 1, 9, 9999]) :]
    )


def test_any_value_anywhere():
    for seed in range(250):
        with suppress(ScenarioError):
            play(Battle(load_document(damaged_values(Random(seed)), "test", "test")), "random", "random")


def test_any_typo_anywhere(tmp_path):
    for seed in range(200):
        with suppress(ScenarioError):
            load_scenario(save(tmp_path, damaged_text(Random(seed))))
