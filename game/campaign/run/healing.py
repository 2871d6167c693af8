"""What heroes can do for one another between fights: Field healing, Endurance and items."""

from collections.abc import Iterator, Sequence
from functools import partial

from game.campaign.model.perks import FieldHeal, Remedy
from game.campaign.model.state import BARS
from game.campaign.run.rewards import free_slots
from game.campaign.run.situation import Option, Situation


def field_options(now: Situation, hero: int) -> Iterator[Option]:
    """All that can be done to one hero, by anyone."""
    bars, name = now.bars(hero), now.run.heroes[hero].name
    unhurt = "" if bars.missing("hp") else f"{name} has full HP"
    if gain := now.profile(hero).calling.endurance:
        refusal = unhurt or ("" if bars.value("lp") else f"{name} has no LP")
        text = f"1 LP for {gain} HP"
        yield Option("endure", "Endurance", partial(_endure, now, hero), hero, "", text, refusal, True)
    for caster in now.party:
        profile = now.profile(caster)
        for number, spell in enumerate(profile.calling.field):
            if spell.level <= profile.level:
                targets = now.party if spell.everyone else [hero]
                refusal = "" if any(now.bars(each).missing("hp") for each in targets) else unhurt
                if now.bars(caster).value("mp") < spell.mp:
                    refusal = f"{profile.hero.name} needs {spell.mp} MP"
                text = f"{profile.hero.name}: {spell.mp} MP for {spell.heal} HP"
                if spell.everyone:
                    text += " each"
                cast = partial(_cast, now, caster, spell, targets)
                yield Option("field", spell.name, cast, hero, f"{caster}.{number}", text, refusal, True)
    yield from sorted(_item_options(now, hero), key=lambda option: option.verb == "carry")


def _item_options(now: Situation, hero: int) -> Iterator[Option]:
    bars, record = now.bars(hero), now.run.heroes[hero]
    for key, item in now.file.item.items():
        carriers = [number for number in (hero, *now.party) if key in now.run.heroes[number].items]
        if carriers and (remedy := item.field):
            helps = [getattr(remedy, bar) and bars.missing(bar) for bar in BARS]
            refusal = "" if any(helps) or (remedy.cures and record.conditions) else "it would do nothing now"
            use = partial(_use, now, carriers[0], key, remedy, hero)
            yield Option("use", item.name, use, hero, key, remedy_words(remedy), refusal, True)
        if others := [number for number in carriers if number != hero]:
            refusal = f"{record.name} has no free item slot" if free_slots(now, hero) < 1 else ""
            text = f"From {now.run.heroes[others[0]].name}"
            hand = partial(_hand_over, now, others[0], key, hero)
            yield Option("carry", f"Carry {item.name}", hand, hero, key, text, refusal, True)


def remedy_words(remedy: Remedy) -> str:
    gains = [f"+{getattr(remedy, bar)} {bar.upper()}" for bar in BARS if getattr(remedy, bar)]
    return ", ".join([*gains, "cures Conditions"] if remedy.cures else gains)


def _endure(now: Situation, hero: int) -> None:
    now.bars(hero).change("lp", -1)
    now.bars(hero).change("hp", now.profile(hero).calling.endurance)


def _cast(now: Situation, caster: int, spell: FieldHeal, targets: Sequence[int]) -> None:
    now.bars(caster).change("mp", -spell.mp)
    for target in targets:
        now.bars(target).change("hp", spell.heal)


def _use(now: Situation, carrier: int, key: str, remedy: Remedy, hero: int) -> None:
    now.run.heroes[carrier].items.remove(key)
    if remedy.cures:
        now.run.heroes[hero].conditions.clear()
    for bar in BARS:
        now.bars(hero).change(bar, getattr(remedy, bar))


def _hand_over(now: Situation, carrier: int, key: str, hero: int) -> None:
    now.run.heroes[carrier].items.remove(key)
    now.run.heroes[hero].items.append(key)
