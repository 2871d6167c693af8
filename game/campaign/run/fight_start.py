"""Choosing who fights, and starting the fight."""

from collections.abc import Iterator
from functools import partial

from game.campaign.heroes.staging import stage
from game.campaign.model.state import AnyStep, Fighting, Muster
from game.campaign.run.situation import Option, Situation
from game.scenario.scenario import Scenario
from game.scenario.validate.validation import plain


def muster(now: Situation, stop: str) -> Muster:
    """Picks the least hurt heroes."""
    fittest = sorted(now.party, key=lambda hero: -now.run.heroes[hero].shares["hp"])
    return Muster(stop, sorted(fittest[: now.file.fight[stop].heroes]))


def strength(now: Situation, stop: str) -> int:
    """Of the foes, as a percentage: the act's at this floor, times every other that counts."""
    first, last = now.act.strength
    floor = first + (last - first) * max(0, len(now.run.trail[-1]) - 1) // max(1, len(now.act.floors) - 1)
    for ordeal in now.ordeals:
        floor = floor * ordeal.strength // 100
    return floor * now.file.fight[stop].strength * now.difficulty.strength // 10_000


def muster_options(now: Situation, step: Muster) -> Iterator[Option]:
    def send(hero: int) -> None:
        step.chosen = [*step.chosen[1:], hero]

    for hero in now.party:
        if hero not in step.chosen:
            yield Option("send", f"Send {now.run.heroes[hero].name}", partial(send, hero), hero, stays=True)
    yield Option("fight", "Fight", partial(_begin, now, step))


def staged(now: Situation, step: Muster) -> Scenario:
    """The fight as it would begin now. Raises ScenarioError."""
    heroes = {number: now.run.heroes[number] for number in sorted(step.chosen)}
    is_new = now.file.fight[step.stop].rules not in now.run.taught
    return stage(now.campaign, step.stop, heroes, strength(now, step.stop), is_new, now.ordeals)


def _begin(now: Situation, step: Muster) -> list[AnyStep]:
    scenario = staged(now, step)
    if scenario.rules not in now.run.taught:
        now.run.taught.append(scenario.rules)
    return [Fighting(step.stop, sorted(step.chosen), now.roll(1_000_000), plain(scenario.portable()))]
