"""Runs that are over, and what they unlock."""

from collections.abc import Sequence

from msgspec import Struct

from game.campaign.model import models
from game.campaign.model.campaign import Campaign
from game.campaign.model.state import Ending
from game.campaign.run.situation import Situation
from systems.core.text import count


class FinishedRun(Struct, frozen=True):
    """The user's progress holds exactly this: rename nothing, and give any new field a default."""

    campaign: str
    seed: int
    path: str
    difficulty: str
    ordeals: tuple[str, ...]
    party: tuple[str, ...]
    won: bool
    # The act reached, from 1.
    act: int
    level: int
    seconds: int
    given_up: bool = False


def finished(now: Situation) -> FinishedRun:
    run = now.run
    return FinishedRun(
        now.campaign.name, run.seed, run.path, run.difficulty, tuple(run.ordeals),
        tuple(hero.name for hero in run.heroes), run.steps[-1] == Ending(won=True), len(run.trail),
        now.profile(0).level, int(run.totals.seconds), run.steps[-1] == Ending(won=False, given_up=True),
    )  # fmt: skip


def lacking(campaign: Campaign, needs: models.Needs, runs: Sequence[FinishedRun]) -> str:
    """What is still to be done to meet some needs, in words. Empty once they are met."""
    file, grades = campaign.file, list(campaign.file.difficulty)
    hard_enough = grades[grades.index(needs.difficulty) :] if needs.difficulty else grades
    counted = [
        run
        for run in runs
        if run.campaign == campaign.name and needs.path in (None, run.path) and run.difficulty in hard_enough
    ]
    where = f" on {file.path[needs.path].name}" if needs.path else ""
    if needs.difficulty:
        where += f" at {file.difficulty[needs.difficulty].name}{' or harder' if hard_enough[1:] else ''}"
    for verb, wanted, done in (
        ("Win", needs.wins, sum(run.won for run in counted)),
        ("Finish", needs.runs, sum(not run.given_up for run in counted)),
    ):
        if done < wanted:
            return f"{verb} {count(wanted - done, 'more run' if done else 'run')}{where}"
    return ""
