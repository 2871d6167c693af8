"""Fuzz target: scenario files, with their catalogs and figures."""

import tomllib
from functools import cache

from game.api import Battle, ScenarioError, load_scenario
from game.load.shipped import demo_files, shipped_files
from game.match import answer_with, bots_for
from game.registry import rule_names
from game.scenario.art.pictures import SUFFIXES
from tests.stress.fuzz.mutations import as_toml, damaged
from tests.stress.fuzz.target import Target
from tests.stress.fuzz.worst_scenarios import EXTREMES
from tests.support.files import ROOT

ANSWERS, FEW_UNITS = 30, 20


@cache
def _parsed(file):
    return (text := file.read_text("utf-8")), tomllib.loads(text)


def _mutate(rng):
    """Half are of the contract's fights, which use every key."""
    contract = [ROOT / "tests" / "contract" / f"{name}.toml" for name in (*rule_names(), "zobo-rich")]
    files = rng.choice([contract, [*shipped_files().values(), *demo_files().values()]])
    return damaged(*_parsed(rng.choice(files)), as_toml, rng)


def _open(path):
    """Up to the first decision. A small fight is played on, since what loads must also play."""
    with Battle(load_scenario(path)) as battle:
        bots = bots_for(battle, "random", "random")
        for _ in range(ANSWERS if len(battle.scenario.units) <= FEW_UNITS else 0):
            if battle.pending:
                answer_with(battle, bots)
        battle.result(), battle.lines()


def _grace(path):
    """Each picture is a file with a second of its own."""
    return max(0, sum(file.suffix in SUFFIXES for file in path.parent.iterdir()) - 1)


TARGETS = {"scenario": Target(_mutate, _open, ScenarioError, EXTREMES, _grace)}
