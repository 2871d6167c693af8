"""Draws a run's map from its seed."""

from collections import Counter
from collections.abc import Collection
from random import Random

from game.campaign.model import models
from game.campaign.model.campaign import Campaign
from game.campaign.model.state import Stop


def draw_map(
    campaign: Campaign, seed: int, path: str = "", won: Collection[str] = ()
) -> list[list[list[Stop]]]:
    """`won` is the fights that the player has won in earlier runs."""
    chance, uses = Random(f"map {seed}"), Counter[str]()
    return [_draw_act(campaign, act, won, chance, uses) for act in campaign.acts(path)]


def _draw_act(
    campaign: Campaign, act: models.Act, won: Collection[str], chance: Random, uses: Counter[str]
) -> list[list[Stop]]:
    floors: list[list[Stop]] = []
    for wanted in act.floors:
        floor = []
        # The first lane is always kept, so that a floor keeps its purpose.
        others = chance.randint(min(act.least_lanes, len(wanted)), len(wanted)) - 1
        lanes = [wanted[0], *chance.sample(wanted[1:], others)]
        for entry in chance.sample(lanes, len(lanes)):
            if entry in won and (fight := campaign.file.fight.get(entry)) and fight.instead:
                entry = fight.instead if campaign.pool(act, fight.instead) else entry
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
        ups, downs = len(above) - 1 - upper, below - 1 - lower
        if chance.randrange(ups + downs) < ups:
            upper += 1
        else:
            lower += 1
        above[upper].onward.append(lower)
