"""Makes the generated fights on a run's map. They join its campaign, so that a save holds them whole."""

from itertools import count

from game.campaign.file.load import load_embedded
from game.campaign.heroes.staging import made_fight
from game.campaign.model.campaign import STOPS, Campaign
from game.campaign.model.state import Stop
from game.scenario.validate.validation import plain


def with_fights_made(campaign: Campaign, seed: int, stops: list[Stop]) -> Campaign:
    """Each stop that is a fight with `generate` is given the id of a new fight."""
    fights = campaign.file.fight
    wanted = [stop for stop in stops if stop.id in fights and fights[stop.id].generate]
    if not wanted:
        return campaign
    document = plain(campaign.document)
    # An earlier run's are dropped.
    document["fight"] = {key: each for key, each in document["fight"].items() if not fights[key].made_from}
    taken = {key for kind in STOPS for key in document.get(kind, ())}
    free = (key for number in count(1) if (key := f"generated-{number}") not in taken)
    for number, (stop, key) in enumerate(zip(wanted, free, strict=False), start=1):
        document["fight"][key] = made_fight(campaign, stop.id, f"{seed}/{number}")
        stop.id = key
    return load_embedded(document, campaign.name, campaign.name)
