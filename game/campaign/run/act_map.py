"""Draws a run's map from its seed."""

from collections import Counter
from random import Random

from game.campaign.model import models
from game.campaign.model.campaign import Campaign
from game.campaign.model.state import Stop


def draw_map(campaign: Campaign, seed: int) -> list[list[list[Stop]]]:
    chance, uses = Random(f"map {seed}"), Counter[str]()
    return [_draw_act(campaign, act, chance, uses) for act in campaign.file.act]


def _draw_act(campaign: Campaign, act: models.Act, chance: Random, uses: Counter[str]) -> list[list[Stop]]:
    floors: list[list[Stop]] = []
    for wanted in act.floors:
        floor = []
        for entry in chance.sample(wanted, len(wanted)):
            pool = campaign.pool(act, entry)
            # A stop comes again only when its kind has no fresh one left.
            key = min(chance.sample(pool, len(pool)), key=lambda key: uses[key])
            uses[key] += 1
            floor.append(Stop(key, []))
        if floors:
            _join(floors[-1], len(floor), chance)
        floors.append(floor)
    return floors


def _join(above: list[Stop], below: int, chance: Random) -> None:
    """Stairs from the first lanes to the last, so that none cross and every stop is reached and left."""
    upper = lower = 0
    above[0].onward.append(0)
    while (upper, lower) != (len(above) - 1, below - 1):
        ahead = (upper + 1) * below - (lower + 1) * len(above)
        if lower == below - 1 or (
            upper < len(above) - 1 and (ahead < 0 or (not ahead and chance.random() < 0.5))
        ):
            upper += 1
        else:
            lower += 1
        above[upper].onward.append(lower)
