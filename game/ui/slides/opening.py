"""Finds a demo of any kind."""

from pathlib import Path

from game.demos.between.demo import Between
from game.demos.demo import Demo
from game.load.finding import is_between
from game.load.scenario import load_scenario
from game.ui.slides.between.slides import BetweenDemo
from game.ui.slides.fight_slides import FightDemo
from game.ui.slides.slide import Presentable


def open_presentable(source: str | Path, seed: int | None = None) -> Presentable:
    """By a shipped name or a file's path. Raises ScenarioError."""
    if is_between(source):
        return BetweenDemo(Between(source, seed))
    return FightDemo(Demo(load_scenario(source), seed))
