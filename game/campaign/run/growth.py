"""The choices by which a hero grows: a Toll on revival, and a new Finisher."""

from collections.abc import Iterator
from functools import partial

from game.campaign.model.state import BARS, WHOLE, AnyStep, NewFinisher, Regift, Revival
from game.campaign.run.situation import Option, Situation

MOST_TOLLS_OFFERED = 3


def die(now: Situation, hero: int, causes: list[str], source: str, words: str) -> Revival:
    record = now.run.heroes[hero]
    record.shares["hp"] = 0
    record.deeds.deaths += 1
    return Revival(hero, [*causes, "any"], source, words)


def tolls_owed(now: Situation, step: Revival) -> list[str]:
    """Those that this death earns and the hero lacks: one of each kind first, and `any` last."""
    owed = [
        key
        for key, toll in now.file.toll.items()
        if key not in now.run.heroes[step.hero].tolls
        and (step.source in toll.sources or set(toll.causes) & set(step.causes))
    ]
    owed.sort(key=lambda key: "any" in now.file.toll[key].causes)
    firsts = {now.file.toll[key].kind: key for key in reversed(owed)}.values()
    return sorted(owed, key=lambda key: key not in firsts)[:MOST_TOLLS_OFFERED]


def revival_options(now: Situation, step: Revival) -> Iterator[Option]:
    hero = now.run.heroes[step.hero]

    def revive(*tolls: str) -> list[AnyStep]:
        hero.tolls += tolls
        hero.conditions.clear()
        for bar in BARS:
            hero.shares[bar] = max(
                hero.shares[bar], WHOLE * (100 if step.whole else now.house.revival) // 100
            )
        return [Regift(step.hero)] if hero.worn or hero.stored else []

    for key in (owed := tolls_owed(now, step)):
        toll = now.file.toll[key]
        yield Option("toll", toll.name, partial(revive, key), step.hero, key, toll.text)
    if not owed:
        yield Option("onward", "Rise", revive, text="This death has already paid all its Tolls.")


def finisher_options(now: Situation, step: NewFinisher) -> Iterator[Option]:
    profile = now.profile(step.hero)
    hero, old = profile.hero, profile.calling.finishers[profile.hero.finisher]

    def learn(lowered: bool) -> None:
        hero.demoted.append((hero.finisher, lowered))
        hero.finisher = step.finisher

    level, lower = old.attack["level"], now.house.lowered_level
    text = f"{old.name} becomes a Special of level {level}. Above level 10 it costs extra Mana."
    yield Option("demote", "Learn it, and demote the old one", partial(learn, False), step.hero, text=text)
    text = f"{old.name} becomes a Special of level {lower}: weaker, and cheaper."
    refusal = f"{old.name} is no higher than level {lower}" if level <= lower else ""
    yield Option(
        "lower", "Learn it, and lower the old one", partial(learn, True), step.hero, "", text, refusal
    )
    yield Option("leave", f"Keep {old.name}", lambda: None, text="The new Finisher is not offered again.")
