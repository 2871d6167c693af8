"""Making the heroes with which a run starts."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from game.campaign.heroes.profile import Profile
from game.campaign.model.campaign import Campaign
from game.campaign.model.state import Hero
from game.load.namesakes import distinct_names


@dataclass
class HeroDraft:
    name: str
    figure: str
    calling: str
    race: str
    origin: str
    stats: dict[str, int]


def ready_party(campaign: Campaign, company: str = "") -> list[HeroDraft]:
    return [
        HeroDraft(
            hero.name,
            hero.figure,
            hero.calling,
            hero.race,
            hero.origin,
            (hero.stats or campaign.file.calling[hero.calling].stats).model_dump(),
        )
        for hero in (campaign.file.company[company] if company else campaign.file).party
    ]


def drafts_of(heroes: Sequence[Hero]) -> list[HeroDraft]:
    """A run's heroes, as they set out."""
    return [HeroDraft(h.name, h.figure, h.calling, h.race, h.origin, dict(h.stats)) for h in heroes]


def points_left(campaign: Campaign, draft: HeroDraft) -> int:
    return campaign.file.house.stat_points - sum(draft.stats.values())


def why_not_change(campaign: Campaign, draft: HeroDraft, stat: str, by: int) -> str:
    least, most = campaign.file.house.stat_range
    if by < 0:
        return f"a stat starts at {least} or more" if draft.stats[stat] + by < least else ""
    if draft.stats[stat] + by > most:
        return f"a stat starts at {most} or less"
    return "no points are left; lower another stat first" if points_left(campaign, draft) < by else ""


def new_heroes(campaign: Campaign, drafts: Sequence[HeroDraft]) -> list[Hero]:
    """Any that share a name are numbered, for the whole run."""
    names = distinct_names([draft.name for draft in drafts])
    return [new_hero(campaign, replace(draft, name=name)) for draft, name in zip(drafts, names, strict=True)]


def new_hero(campaign: Campaign, draft: HeroDraft) -> Hero:
    calling = campaign.file.calling[draft.calling]
    hero = Hero(
        draft.name, draft.figure, draft.calling, draft.race, draft.origin, dict(draft.stats), calling.weapon
    )
    hero.items = list(calling.items)
    Profile(campaign, hero).put_on_suit(calling.suit)
    return hero
