"""`fivefold campaign`"""

import json
import sys
from argparse import Namespace
from collections.abc import Collection
from statistics import mean
from typing import Any

from rich.progress import MofNCompleteColumn

from game.campaign.bot.autoplay import Habits, autoplay
from game.campaign.file.load import load_campaign
from game.campaign.file.references import perks
from game.campaign.model.campaign import Campaign
from game.errors import refuse
from game.platform.executor import cores
from systems.core.text import shorten, suggest
from tools.console import progress_bar
from tools.conventions import BAD_INPUT, OK


def run(options: Namespace) -> int:
    if options.autoplay is None and (options.json or options.player or options.workers or options.build):
        print(
            "fivefold campaign: --json, --player, --build and --workers go with --autoplay N", file=sys.stderr
        )
        return BAD_INPUT
    if options.autoplay is None:
        return _open(options)
    campaign = load_campaign(options.file)
    difficulty, path = _difficulty_and_path(campaign, options)
    tags = sorted({tag for _, perk in perks(campaign.file) for tag in perk.tags})
    habits = Habits(
        difficulty, path, options.player or "normal", _one_of(options, campaign, "build", tags) or ""
    )
    seeds, runs = range(options.seed or 0, (options.seed or 0) + options.autoplay), []
    with progress_bar(MofNCompleteColumn()) as progress:
        task = progress.add_task("Runs", total=len(seeds))
        for summary in autoplay(campaign, seeds, habits, options.workers or cores()):
            runs.append(summary)
            progress.update(task, advance=1, refresh=True)
    runs.sort(key=lambda each: each["seed"])
    won = sum(each["won"] for each in runs)
    report = {"campaign": campaign.name, "difficulty": difficulty, "won": won, "lost": len(runs) - won}
    report |= {"path": path} if path else {}
    print(json.dumps({**report, "runs": runs}) if options.json else _words(campaign, habits, runs))
    return OK


def _open(options: Namespace) -> int:
    # A bot's runs need no pygame.
    from game.ui.load_asking import load_asking
    from game.ui.screens.campaign.slots import open_campaign
    from tools.play import open_on

    campaign = load_asking(lambda: load_campaign(options.file))
    difficulty, path = _difficulty_and_path(campaign, options)
    return open_on(lambda app: open_campaign(app, campaign, options.seed, difficulty, path))


def _one_of(options: Namespace, campaign: Campaign, flag: str, known: Collection[str]) -> str | None:
    chosen: str | None = getattr(options, flag)
    if chosen and chosen not in known:
        raise refuse(
            options.file or campaign.name, f"has no {flag} '{shorten(chosen)}'{suggest(chosen, known)}"
        )
    return chosen


def _difficulty_and_path(campaign: Campaign, options: Namespace) -> tuple[str, str]:
    difficulty = _one_of(options, campaign, "difficulty", campaign.file.difficulty)
    path = _one_of(options, campaign, "path", campaign.file.path)
    return difficulty or campaign.middle_difficulty, path or campaign.first_path


def _words(campaign: Campaign, habits: Habits, runs: list[dict[str, Any]]) -> str:
    wins = [each for each in runs if each["won"]]
    chosen = ", ".join(filter(None, (campaign.file.title, habits.path, habits.difficulty)))
    lines = [f"{chosen}: the AI won {len(wins)} and lost {len(runs) - len(wins)}."]
    for number, act in enumerate(campaign.acts(habits.path), 1):
        lines.append(
            f"  Lost in {act.title}: {sum(not each['won'] and each['act'] == number for each in runs)}"
        )
    if wins:
        fights, deaths, level = (mean(each[key] for each in wins) for key in ("fights", "deaths", "level"))
        lines.append(f"  A won run, on average: {fights:.1f} fights, {deaths:.1f} deaths, level {level:.0f}")
    return "\n".join(lines)
