"""`fivefold campaign`"""

import json
import sys
from argparse import Namespace
from statistics import mean
from typing import Any

from rich.console import Console
from rich.progress import track

from game.campaign.campaign import Campaign
from game.campaign.journey import start
from game.campaign.load import load_campaign
from game.campaign.pilot import Pilot
from game.campaign.state import Ending
from game.scenario.mistakes import refuse
from systems.core.orders import suggest
from tools.cli import BAD_INPUT, OK


def run(options: Namespace) -> int:
    if options.autoplay is None and (options.json or options.player):
        print("fivefold campaign: --json and --player go with --autoplay N", file=sys.stderr)
        return BAD_INPUT
    campaign = load_campaign(options.file)
    difficulty = options.difficulty or campaign.middle_difficulty
    if difficulty not in campaign.file.difficulty:
        hint = suggest(difficulty, campaign.file.difficulty)
        raise refuse(options.file or campaign.name, f"has no difficulty '{difficulty}'{hint}")
    if options.autoplay is None:
        from game.ui.campaign.gate import open_campaign
        from tools.play import open_on

        return open_on(lambda app: open_campaign(app, campaign, options.seed, difficulty))
    seeds, console = range(options.seed or 0, (options.seed or 0) + options.autoplay), Console(stderr=True)
    runs = [
        _play(campaign, seed, difficulty, options.player or "normal")
        for seed in track(seeds, "Runs", console=console, transient=True, disable=not console.is_terminal)
    ]
    won = sum(each["won"] for each in runs)
    report = {"campaign": campaign.name, "difficulty": difficulty, "won": won, "lost": len(runs) - won}
    print(json.dumps({**report, "runs": runs}) if options.json else _words(campaign, difficulty, runs))
    return OK


def _play(campaign: Campaign, seed: int, difficulty: str, level: str) -> dict[str, Any]:
    journey = start(campaign, seed, difficulty)
    Pilot(journey, level).finish()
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
