"""Loads every fight and every kind of sheet, so that no mistake waits for a player to reach it."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle, islice
from typing import Any

from game.campaign.campaign import Campaign
from game.campaign.party import new_hero, ready_party
from game.campaign.profile import Profile
from game.campaign.references import perks
from game.campaign.sheets import hero_unit
from game.campaign.staging import as_scenario, stage
from game.campaign.state import Hero
from game.scenario.formats import rule_names
from game.scenario.lines import Path
from game.scenario.mistakes import Mistake, ScenarioError
from game.scenario.source import Table, tabulate

_AT_ONCE = 100
Trial = tuple[Path, Profile]


def rehearse(campaign: Campaign) -> None:
    """Raises ScenarioError. Later rounds would only repeat an earlier one's mistakes, so they wait for it."""
    party = [new_hero(campaign, draft) for draft in ready_party(campaign)]
    for trials in (_beginners(campaign), _one_by_one(campaign), _veterans(campaign)):
        listed = list(trials)
        if found := [each for rules in rule_names() for each in _try_sheets(campaign, rules, listed)]:
            raise ScenarioError(found)
    for key, fight in campaign.file.fight.items():
        try:
            for strength in _strengths(campaign, fight.strength):
                stage(campaign, key, dict(enumerate(party[: fight.heroes])), strength, teaches=True)
        except ScenarioError as error:
            found += error.mistakes
    if found:
        raise ScenarioError(found)


def _strengths(campaign: Campaign, own: int) -> tuple[int, int]:
    acts = [end for act in campaign.file.act for end in act.strength]
    grades = [grade.strength for grade in campaign.file.difficulty.values()]
    return own * min(acts) * min(grades) // 10_000, own * max(acts) * max(grades) // 10_000


def _hero(campaign: Campaign, **choices: Any) -> Hero:
    return new_hero(campaign, replace(ready_party(campaign)[0], **choices))


def _beginners(campaign: Campaign) -> Iterator[Trial]:
    for key in campaign.file.calling:
        yield ("class", key), Profile(campaign, _hero(campaign, calling=key))


def _one_by_one(campaign: Campaign) -> Iterator[Trial]:
    file = campaign.file
    for path, perk in perks(file):
        kind, key = str(path[0]), str(path[1])
        choice = {"calling" if kind == "class" else kind: key} if kind in ("class", "race", "origin") else {}
        hero = _hero(campaign, **choice)
        hero.exp, hero.uncovered = (
            (getattr(perk, "level", 1) - 1) * file.house.exp_a_level,
            "upgraded" in path,
        )
        profile = Profile(campaign, hero)
        if kind == "suit":
            profile.put_on_suit(key)
        elif kind == "gift":
            hero.worn[file.gift[key].slot] = key
        hero.weapon = key if kind == "weapon" else hero.weapon
        hero.tolls, hero.conditions = [key] * (kind == "toll"), [key] * (kind == "condition")
        yield path, profile
    for key in file.item:
        hero = _hero(campaign)
        hero.items = [key]
        yield ("item", key), Profile(campaign, hero)


def _veterans(campaign: Campaign) -> Iterator[Trial]:
    """With everything at once, since two perks that are each sound may clash."""
    file = campaign.file
    tables = [[*file.calling], [*file.race], [*file.origin], [*file.suit], [*file.weapon]]
    mixes = islice(zip(*map(cycle, tables), strict=False), max(map(len, tables)))
    for number, (calling, race, origin, suit, weapon) in enumerate(mixes):
        hero = _hero(campaign, calling=calling, race=race, origin=origin)
        hero.exp, hero.uncovered, hero.weapon = file.house.top_level * file.house.exp_a_level, True, weapon
        hero.tolls, hero.conditions = list(file.toll), list(file.condition)
        hero.worn = {gift.slot: key for key, gift in list(file.gift.items())[:: 1 if number % 2 else -1]}
        hero.finisher = max(0, len(file.calling[calling].finishers) - 1)
        hero.demoted = [(n, bool(number % 2)) for n in range(hero.finisher)]
        profile = Profile(campaign, hero)
        profile.put_on_suit(suit)
        yield ("class", calling), profile


def _try_sheets(campaign: Campaign, rules: str, trials: list[Trial]) -> Iterator[Mistake]:
    document = campaign.document
    for start in range(0, len(trials), _AT_ONCE):
        units = [tabulate({"id": "foe", "side": "enemy"}, document.origin)]
        for number, (path, profile) in enumerate(trials[start : start + _AT_ONCE]):
            unit = hero_unit(profile, rules, f"{str(path[1])[:34]}.{number}")
            units.append(tabulate(unit, document.locate((*path, "sheet", rules))))
        table = Table(document.origin)
        table.put("rules", rules, document.origin)
        table.put("unit", units, document.origin)
        try:
            as_scenario(table, campaign.name)
        except ScenarioError as error:
            for mistake in error.mistakes:
                problem = mistake.message.partition("': ")[2] or mistake.message
                yield mistake._replace(message=f"in a hero's {rules} sheet, {problem}")
