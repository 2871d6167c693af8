"""The AI's fights on the title: each rule set's even fight in turn."""

import random
from collections.abc import Iterator
from itertools import cycle

from game.battle import Battle
from game.load.catalog import shipped
from game.load.scenario import load_scenario
from game.match import answer_with, bots_for
from game.scenario.scenario import Scenario
from game.ui.battle.views import EXHIBITS, view_module
from game.ui.window.attract import AttractStage

# Seconds: the most that a fight is given, and the wait after its last blow.
LONGEST, LAST_PAUSE = 60.0, 1.2


def play_fights(stage: AttractStage, seed: int | None) -> Iterator[None]:
    chance, names = random.Random(seed), list(EXHIBITS)
    # Never open with the first: the grid is the busiest to look at.
    first, loaded = chance.randrange(1, len(names)), {}
    for rules in cycle(names[first:] + names[:first]):
        if not stage.has_audience:
            yield from _rest(stage)
        if rules not in loaded:
            stage.is_loading = True
            yield
            shipped(rules)
            yield
            loaded[rules] = load_scenario(f"even-{rules}")
            stage.is_loading = False
        yield from _play(stage, loaded[rules], chance.randrange(1_000_000))


def _play(stage: AttractStage, scenario: Scenario, seed: int) -> Iterator[None]:
    yield from stage.fade(0)
    with Battle(scenario, seed, advance=False) as battle:
        bots, exhibit = bots_for(battle), EXHIBITS[scenario.rules](scenario, battle.observe("player"))
        stage.exhibit, stage.time, stage.caption = exhibit, 0.0, view_module(scenario.rules).TITLE
        yield from stage.fade(1)
        while not battle.winner and stage.time < LONGEST:
            while battle.pending:
                answer_with(battle, bots, advance=False)
                yield from stage.wait(0)
            before, shown, start = battle.observe("player"), len(battle.events), stage.time
            battle.advance()
            playback = exhibit.play(before, battle.events[shown:], start)
            while not playback.finished:
                playback.update(stage.seconds)
                stage.time = start + playback.time
                yield
    yield from stage.wait(LAST_PAUSE)


def _rest(stage: AttractStage) -> Iterator[None]:
    yield from stage.fade(0)
    stage.exhibit, stage.caption = None, ""
    yield from stage.fade(1)
    while not stage.has_audience:
        yield
