"""`fivefold campaign`"""

import json
import sys
from argparse import Namespace
from statistics import mean
from typing import Any

from rich.progress import MofNCompleteColumn

from game.campaign.bot.autoplay import autoplay
from game.campaign.file.load import load_campaign
from game.campaign.model.campaign import Campaign
from game.errors import refuse
from game.platform.executor import cores
from systems.core.orders import shorten, suggest
from tools.console import progress_bar
from tools.conventions import BAD_INPUT, OK


def run(options: Namespace) -> int:
    if options.autoplay is None and (options.json or options.player or options.workers):
        print("fivefold campaign: --json, --player and --workers go with --autoplay N", file=sys.stderr)
        return BAD_INPUT
    if options.autoplay is None:
        return _open(options)
    campaign = load_campaign(options.file)
    difficulty = _difficulty(campaign, options)
    seeds, runs = range(options.seed or 0, (options.seed or 0) + options.autoplay), []
    with progress_bar(MofNCompleteColumn()) as progress:
        task = progress.add_task("Runs", total=len(seeds))
        player, workers = options.player or "normal", options.workers or cores()
        for summary in autoplay(campaign, seeds, difficulty, player, workers):
            runs.append(summary)
            progress.update(task, advance=1, refresh=True)
    runs.sort(key=lambda each: each["seed"])
    won = sum(each["won"] for each in runs)
    report = {"campaign": campaign.name, "difficulty": difficulty, "won": won, "lost": len(runs) - won}
    print(json.dumps({**report, "runs": runs}) if options.json else _words(campaign, difficulty, runs))
    return OK


def _open(options: Namespace) -> int:
    # A bot's runs need no pygame.
    from game.ui.load_asking import load_asking
    from game.ui.screens.campaign.slots import open_campaign
    from tools.play import open_on

    campaign = load_asking(lambda: load_campaign(options.file))
    difficulty = _difficulty(campaign, options)
    return open_on(lambda app: open_campaign(app, campaign, options.seed, difficulty))


def _difficulty(campaign: Campaign, options: Namespace) -> str:
    difficulty = options.difficulty or campaign.middle_difficulty
    if difficulty not in campaign.file.difficulty:
        hint = suggest(difficulty, campaign.file.difficulty)
        raise refuse(options.file or campaign.name, f"has no difficulty '{shorten(difficulty)}'{hint}")
    return difficulty


def _words(campaign: Campaign, difficulty: str, runs: list[dict[str, Any]]) -> str:
    wins = [each for each in runs if each["won"]]
    lines = [f"{campaign.file.title}, {difficulty}: the AI won {len(wins)} and lost {len(runs) - len(wins)}."]
    for number, act in enumerate(campaign.file.act, 1):
        lines.append(
            f"  Lost in {act.title}: {sum(not each['won'] and each['act'] == number for each in runs)}"
        )
    if wins:
        fights, deaths, level = (mean(each[key] for each in wins) for key in ("fights", "deaths", "level"))
        lines.append(f"  A won run, on average: {fights:.1f} fights, {deaths:.1f} deaths, level {level:.0f}")
    return "\n".join(lines)
