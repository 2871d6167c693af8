"""Whole runs by the bot, on several cores. A run depends on its seed alone, not on who plays it."""

from collections.abc import Iterator
from contextlib import closing
from functools import lru_cache, partial
from typing import Any, NamedTuple

from msgspec import json

from game.campaign.bot.choices import CampaignBot
from game.campaign.file.load import load_embedded
from game.campaign.model.campaign import Campaign
from game.campaign.model.state import Ending
from game.campaign.run.journey import start
from game.errors import ScenarioError, refuse
from game.platform.executor import Workers
from game.scenario.validate.validation import plain

Summary = dict[str, Any]


class Habits(NamedTuple):
    """How the bot plays: the run that it sets up, the AI that fights for it, and the tag that it collects."""

    difficulty: str
    path: str = ""
    level: str = "normal"
    build: str = ""


def autoplay(campaign: Campaign, seeds: range, habits: Habits, workers: int) -> Iterator[Summary]:
    """As each run ends, so in no set order. Raises ScenarioError."""
    if min(workers, len(seeds)) > 1:
        return _in_workers(campaign, seeds, habits, workers)
    return (_play(campaign, seed, habits) for seed in seeds)


def _play(campaign: Campaign, seed: int, habits: Habits) -> Summary:
    journey = start(campaign, seed, habits.difficulty, path=habits.path)
    try:
        CampaignBot(journey, habits.level, habits.build).finish()
    except ScenarioError as error:
        raise ScenarioError(
            m._replace(message=f"{m.message} (seed {seed})") for m in error.mistakes
        ) from None
    except Exception as error:
        problem = f"seed {seed}: a fault in Fivefold stopped the run: {type(error).__name__}: {error}"
        raise refuse(campaign.name, problem) from error
    run = journey.run
    return {
        "seed": seed,
        "won": journey.step == Ending(won=True),
        "act": len(run.trail),
        "stops": sum(map(len, run.trail)),
        "level": journey.profile(0).level,
        "lanterns": run.lanterns,
        "fights": run.totals.won + run.totals.lost + run.totals.escaped,
        "deaths": sum(hero.deeds.deaths for hero in run.heroes),
        "orders": sum(each.orders for each in run.fought),
        "losses": [
            {"act": each.act + 1, "floor": each.floor + 1, "stop": each.stop}
            for each in run.fought
            if each.result == "lost"
        ],
    }


def _in_workers(campaign: Campaign, seeds: range, habits: Habits, size: int) -> Iterator[Summary]:
    play = partial(_load_and_play, json.encode(plain(campaign.document)), campaign.name, habits)
    with closing(Workers(size)) as executor:
        running = {executor.submit(partial(play, seed), f"playing seed {seed}") for seed in seeds}
        while running:
            for job in executor.poll(1):
                running.remove(job)
                yield job.result()


def _load_and_play(document: bytes, name: str, habits: Habits, seed: int) -> Summary:
    return _play(_load(document, name), seed, habits)


@lru_cache(maxsize=1)
def _load(document: bytes, name: str) -> Campaign:
    return load_embedded(json.decode(document), name, name)
