"""Whole runs by the bot, on several cores. A run depends on its seed alone, not on who plays it."""

from collections.abc import Iterator
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any

from game.campaign.bot.choices import CampaignBot
from game.campaign.file.load import load_embedded
from game.campaign.model.campaign import Campaign
from game.campaign.model.state import Ending
from game.campaign.run.journey import start
from game.errors import Mistake, ScenarioError, refuse
from game.platform.workers import Worker, interrupts_held, readable
from game.scenario.validate.validation import plain

Summary = dict[str, Any]


def autoplay(
    campaign: Campaign, seeds: range, difficulty: str, level: str, workers: int
) -> Iterator[Summary]:
    """As each run ends, so in no set order. Raises ScenarioError."""
    if min(workers, len(seeds)) > 1:
        return _share_out(campaign, seeds, difficulty, level, min(workers, len(seeds)))
    return (_play(campaign, seed, difficulty, level) for seed in seeds)


def _play(campaign: Campaign, seed: int, difficulty: str, level: str) -> Summary:
    journey = start(campaign, seed, difficulty)
    try:
        CampaignBot(journey, level).finish()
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
    }


def _share_out(campaign: Campaign, seeds: range, difficulty: str, level: str, size: int) -> Iterator[Summary]:
    workers: list[Worker] = []
    waiting, playing = iter(seeds), dict[Connection, int]()

    def give(pipe: Connection) -> None:
        if (seed := next(waiting, None)) is not None:
            playing[pipe] = seed
            # If the worker has died, reading from it says so.
            with suppress(OSError):
                pipe.send(seed)

    try:
        for _ in range(size):
            workers.append(_start(plain(campaign.document), campaign.name, difficulty, level))
            give(workers[-1].pipe)
        while playing:
            for pipe in readable(playing, timeout=1):
                summary = _receive(pipe, playing.pop(pipe))
                give(pipe)
                yield summary
    finally:
        with interrupts_held():
            for worker in workers:
                worker.kill()


def _start(*arguments: object) -> Worker:
    try:
        return Worker(_serve, *arguments)
    except OSError as error:
        raise refuse("a worker", f"could not be started: {error.strerror}; try fewer workers") from None


def _receive(pipe: Connection, seed: int) -> Summary:
    try:
        outcome: Summary | list[Mistake] = pipe.recv()
    except (EOFError, OSError):
        raise refuse("a worker died", f"it was playing seed {seed}; memory may have run out") from None
    if isinstance(outcome, list):
        raise ScenarioError(outcome)
    return outcome


def _serve(pipe: Connection, document: dict[str, Any], name: str, difficulty: str, level: str) -> None:
    campaign = load_embedded(document, name, name)
    while True:
        try:
            pipe.send(_play(campaign, pipe.recv(), difficulty, level))
        except ScenarioError as error:
            pipe.send(error.mistakes)
