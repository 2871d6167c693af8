"""Heroes made to try out a campaign's perks: each with little else, and then all together."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle, islice
from typing import Any, NamedTuple

from game.campaign.file.references import perks
from game.campaign.heroes.party import new_hero, ready_party
from game.campaign.heroes.profile import Profile
from game.campaign.model.campaign import Campaign
from game.campaign.model.perks import Weapon
from game.campaign.model.state import Hero
from game.registry import rule_names
from game.scenario.read.lines import Path


class TrialHero(NamedTuple):
    # What is being tried, and the rule sets in which it could go wrong.
    path: Path
    rules: tuple[str, ...]
    hero: Hero


def _hero(campaign: Campaign, **choices: Any) -> Hero:
    hero = new_hero(campaign, replace(ready_party(campaign)[0], **choices))
    hero.items = []
    return hero


def beginners(campaign: Campaign) -> Iterator[TrialHero]:
    for key in campaign.file.calling:
        yield TrialHero(("class", key), tuple(rule_names()), _hero(campaign, calling=key))


def one_by_one(campaign: Campaign) -> Iterator[TrialHero]:
    file = campaign.file
    for path, perk in perks(file):
        kind, key = str(path[0]), str(path[1])
        choice = {"calling" if kind == "class" else kind: key} if kind in ("class", "race", "origin") else {}
        if isinstance(perk, Weapon) and perk.classes:
            choice = {"calling": perk.classes[0]}
        hero = _hero(campaign, **choice)
        hero.exp = (getattr(perk, "level", 1) - 1) * file.house.exp_a_level
        hero.uncovered = "upgraded" in path
        hero.talents = {int(path[3]): int(path[5])} if path[2:3] == ("talents",) else {}
        if kind == "suit":
            Profile(campaign, hero).put_on_suit(key)
        elif kind == "gift":
            hero.worn[file.gift[key].slot] = key
        elif kind == "weapon":
            hero.weapon = key
        hero.tolls, hero.conditions = [key] if kind == "toll" else [], [key] if kind == "condition" else []
        yield TrialHero(
            path, (*perk.sheet, "zobo") if kind in ("suit", "gift", "toll") else (*perk.sheet,), hero
        )
    for key in file.item:
        hero = _hero(campaign)
        hero.items = [key]
        yield TrialHero(("item", key, "rows"), ("rows",), hero)
    for key, calling in file.calling.items():
        numbers = range(len(calling.finishers))
        stages: list[tuple[int, int, list[tuple[int, bool]]]] = [(n, n, []) for n in numbers]
        stages += [(n, n + 1, [(n, lowered)]) for n in numbers[:-1] for lowered in (False, True)]
        for tried, current, demoted in stages:
            hero = _hero(campaign, calling=key)
            hero.finisher, hero.demoted = current, demoted
            yield TrialHero(("class", key, "finishers", tried, "attack"), ("finisher",), hero)


def veterans(campaign: Campaign) -> Iterator[TrialHero]:
    """With everything at once, since two perks that are each sound may clash."""
    file = campaign.file
    tables = [[*file.calling], [*file.race], [*file.origin], [*file.suit]]
    weapons = [(key, each.classes) for key, each in file.weapon.items()]
    mixes = islice(
        zip(*map(cycle, tables), cycle(weapons), strict=False), max(*map(len, tables), len(weapons))
    )
    for number, (calling, race, origin, suit, (weapon, wielders)) in enumerate(mixes):
        calling = calling if calling in (wielders or [calling]) else wielders[0]
        hero = _hero(campaign, calling=calling, race=race, origin=origin)
        hero.exp, hero.uncovered, hero.weapon = file.house.top_level * file.house.exp_a_level, True, weapon
        hero.tolls, hero.conditions = list(file.toll), list(file.condition) if number % 2 else []
        hero.worn = {gift.slot: key for key, gift in list(file.gift.items())[:: 1 if number % 2 else -1]}
        hero.talents = {n: number % len(each.options) for n, each in enumerate(file.calling[calling].talents)}
        hero.finisher = max(0, len(file.calling[calling].finishers) - 1)
        hero.demoted = [(n, bool(number % 2)) for n in range(hero.finisher)]
        Profile(campaign, hero).put_on_suit(suit)
        yield TrialHero(("class", calling), tuple(rule_names()), hero)
