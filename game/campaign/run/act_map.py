"""Draws a run's map from its seed."""

from collections import Counter
from collections.abc import Collection
from random import Random

from game.campaign.model import models
from game.campaign.model.campaign import Campaign
from game.campaign.model.state import Stop


def draw_map(campaign: Campaign, seed: int, path: str = "") -> list[list[list[Stop]]]:
    """One with no shop is drawn again, as its gold would buy nothing."""
    chance, acts, shops = Random(f"map {seed}"), campaign.acts(path), campaign.file.shop
    lanes = [(act, lane) for act in acts for floor in act.floors for lane in floor]
    can_have_one = any(key in shops for act, lane in lanes for key in campaign.pool(act, lane))
    while True:
        uses = Counter[str]()
        drawn = [_draw_act(campaign, act, chance, uses) for act in acts]
        if not can_have_one or any(key in shops for key in uses if uses[key]):
            return drawn


def skip_openers(
    campaign: Campaign, seed: int, path: str, acts: list[list[list[Stop]]], won: Collection[str]
) -> list[Stop]:
    """Replaces the fights with an `instead` that earlier runs have won, and returns their stops.

    It is done on a finished map, so that all the rest is the same for everyone with that seed.
    """
    chance, skipped = Random(f"instead {seed}"), []
    uses = Counter(stop.id for floors in acts for floor in floors for stop in floor)
    for act, floors in zip(campaign.acts(path), acts, strict=True):
        for lanes, floor in zip(act.floors, floors, strict=True):
            for stop in floor:
                fight = campaign.file.fight.get(stop.id) if stop.id in won and stop.id in lanes else None
                if fight and fight.instead and (pool := campaign.pool(act, fight.instead)):
                    stop.id = _freshest(pool, chance, uses)
                    skipped.append(stop)
    return skipped


def _freshest(pool: list[str], chance: Random, uses: Counter[str]) -> str:
    """A stop comes again only when its kind has no fresh one left."""
    key = min(chance.sample(pool, len(pool)), key=lambda key: uses[key])
    uses[key] += 1
    return key


def _draw_act(campaign: Campaign, act: models.Act, chance: Random, uses: Counter[str]) -> list[list[Stop]]:
    floors: list[list[Stop]] = []
    for wanted in act.floors:
        # The first lane is always kept, so that a floor keeps its purpose.
        others = chance.randint(min(act.least_lanes, len(wanted)), len(wanted)) - 1
        lanes = [wanted[0], *chance.sample(wanted[1:], others)]
        pools = [campaign.pool(act, entry) for entry in chance.sample(lanes, len(lanes))]
        floor = [Stop(_freshest(pool, chance, uses), []) for pool in pools]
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
