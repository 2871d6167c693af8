"""Who in the party could take a thing, whom it suits, and what it combines with."""

from collections.abc import Collection, Sequence

from game.campaign.model.perks import Gift, Suit, Weapon
from game.campaign.model.state import NOBODY, Find
from game.campaign.run.gear import find_options
from game.campaign.run.journey import Journey
from game.campaign.run.situation import Option
from game.ui.screens.campaign import words
from systems.core.text import listed

_MOST_NAMED = 3


def ways_to_take(journey: Journey, key: str, hero: int = NOBODY) -> list[Option]:
    """Each hero's way of putting it to use."""
    return [option for option in find_options(journey, Find(key, hero)) if option.verb == "equip"]


def best_taker(journey: Journey, key: str, ways: Sequence[Option]) -> Option | None:
    """The one who gives up least for it, and then who has most that shares its tags."""
    thing = journey.campaign.thing(key)

    def suits(way: Option) -> tuple[int, int]:
        profile = journey.profile(way.hero)
        given_up = 0
        if isinstance(thing, Gift):
            given_up = int(thing.slot in profile.hero.worn)
        elif isinstance(thing, Suit):
            given_up = profile.hero.suit_level
        elif isinstance(thing, Weapon):
            given_up = journey.file.weapon[profile.hero.weapon].might
        return -given_up, sum(profile.tags[tag] for tag in words.tags_of(thing))

    return max((way for way in ways if not way.refusal), key=suits, default=None)


def combinations(journey: Journey, tags: Sequence[str], replaced: Collection[str] = ()) -> str:
    """The party's perks that share a tag, in a sentence. Empty if there are none."""
    perks = (perk for hero in journey.party for perk in journey.profile(hero).perks)
    shared = (perk.name for perk in perks if set(tags) & set(perk.tags) and perk.name not in replaced)
    names = list(dict.fromkeys(shared))
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED:] = [f"{len(names) - _MOST_NAMED} more"]
    return f"Combines with {listed(names)}" if names else ""
