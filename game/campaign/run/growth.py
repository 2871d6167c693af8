"""The choices by which a hero grows: a Toll on revival, a talent, and a new Finisher."""

from collections.abc import Iterator
from functools import partial

from game.campaign.model.state import BARS, WHOLE, AnyStep, NewFinisher, NewTalent, Note, Regift, Revival
from game.campaign.run.situation import Option, Situation
from systems.core.text import count

MOST_TOLLS_OFFERED = 3


def die(now: Situation, hero: int, causes: list[str], source: str, words: str) -> Revival:
    record = now.run.heroes[hero]
    record.shares["hp"] = 0
    record.deeds.deaths += 1
    return Revival(hero, [*causes, "any"], source, words)


def price_of_death(now: Situation) -> list[Note]:
    """For a death outside a lost fight, so that dying for Tolls does not pay. It spares the last lantern."""
    run, due = now.run, now.house.deaths_a_lantern
    if not due or run.lanterns == 1:
        return []
    run.deaths_owed += 1
    if run.deaths_owed < due:
        return [
            Note(
                "lantern", f"A lantern flickers: {count(due - run.deaths_owed, 'more death')} will put it out"
            )
        ]
    run.deaths_owed, run.lanterns = 0, run.lanterns - 1
    return [
        Note(
            "lantern", f"The deaths put a lantern out: {run.lanterns} left", bad=True, picture="dead-lantern"
        )
    ]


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


def talent_options(now: Situation, step: NewTalent) -> Iterator[Option]:
    profile = now.profile(step.hero)
    for number, perk in enumerate(profile.calling.talents[step.number].options):
        learn = partial(profile.hero.talents.__setitem__, step.number, number)
        yield Option("talent", perk.name, learn, step.hero, str(number), perk.text)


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
