"""What a player should know before a fight: its spoils and stakes, its foes, and who suits it."""

from collections.abc import Iterator
from contextlib import suppress

from game.campaign.heroes.sheets import bars_of, hero_unit, numbers_shown, sheet_number
from game.campaign.heroes.staging import setting, spoils_of
from game.campaign.heroes.wounds import points
from game.campaign.model.state import WHOLE, Muster
from game.campaign.model.stops import Outcome
from game.campaign.model.unit_keys import Keys
from game.campaign.run.journey import Journey
from game.errors import ScenarioError
from game.scenario.scenario import Scenario
from game.ui.battle.scene.briefing import goals_of
from game.ui.battle.views import view_module
from game.ui.kit.palette import ALARM, ALLY, DIM, GOLD, SP
from game.ui.screens.campaign import words
from systems.core.text import capitalized


def spoils_words(journey: Journey, key: str) -> str:
    if journey.act_number == len(journey.acts) - 1 and key in (s.id for s in journey.run.map[-1][-1]):
        return "the way out"
    return words.outcome_words(journey, spoils(journey, key))


def spoils(journey: Journey, key: str) -> Outcome:
    try:
        return spoils_of(journey.campaign, key)
    except ScenarioError:
        return Outcome()


def has_bonus(journey: Journey, key: str) -> bool:
    try:
        return bool(setting(journey.campaign, key).get("bonus"))
    except ScenarioError:
        return False


def bonus_pay(journey: Journey) -> str:
    return words.outcome_words(journey, journey.act.bonus) or "nothing"


def goals(journey: Journey, scenario: Scenario) -> Iterator[tuple[str, str, str]]:
    """An icon, a colour and a line for each that the fight names."""
    for goal in goals_of(scenario):
        if goal.kind == "bonus":
            yield "star", GOLD, f"Bonus: {goal.text}. It earns {bonus_pay(journey)}"
        elif goal.kind == "win":
            yield "objective", ALLY, f"To win: {goal.text}"
        else:
            yield "skull", ALARM, f"Lost if {goal.text}"


def bar_sizes(journey: Journey, key: str, number: int) -> dict[str, int]:
    """Of a hero's bars that carry into a fight, as they will be there."""
    rules, profile = journey.file.fight[key].rules, journey.profile(number)
    mix = [name for each in journey.ordeals for name in each.fights.get(rules, {}).get("mix", ())]
    with suppress(ScenarioError):
        mix += setting(journey.campaign, key).get("mix", ())
    unit, own = hero_unit(profile, rules), bars_of(rules)
    return {
        bar: sheet_number(unit, rules, name) if bar in own else journey.bars(number).maximum(bar)
        for bar, name in bars_of(rules, mix).items()
    }


def _share_words(journey: Journey, step: Muster) -> str:
    """Why the most hurt hero's HP is not what the map showed."""
    number = min(step.chosen, key=lambda each: journey.run.heroes[each].shares["hp"])
    hero, bars = journey.run.heroes[number], journey.bars(number)
    most = bar_sizes(journey, step.stop, number)["hp"]
    if most == bars.maximum("hp"):
        return ""
    before, here = f"{bars.value('hp')}/{bars.maximum('hp')}", f"{points(hero.shares['hp'], most)}/{most}"
    return f"These rules have their own HP, and wounds carry as a share: {before} is {here} here"


def _listed(unit: Keys, key: str) -> list[str]:
    value = unit.get(key, [])
    return [each.lower() for each in (value if isinstance(value, list) else [value]) if isinstance(each, str)]


def foe_facts(foe: Keys, rules: str) -> str:
    factors = foe["resist"] if isinstance(foe.get("resist"), dict) else {}
    weak = _listed(foe, "weak") + [color for color, factor in factors.items() if factor > 1]
    # Only on the grid does a foe's level bear on the fight; elsewhere it would be read against the party's.
    facts = (
        f"{foe.get('hp')} HP" if "hp" in foe else "",
        f"level {foe.get('level')}" if rules == "zobo" and "level" in foe else "",
        ", ".join(_listed(foe, "types")).title(),
        f"weak to {', '.join(weak).title()}" if weak else "",
        "comes late" if foe.get("arrives") or foe.get("summoned") else "",
    )
    return " · ".join(filter(None, facts))


def stakes(
    journey: Journey, step: Muster, foes: list[Keys], is_guided: bool
) -> Iterator[tuple[str, str, str]]:
    """An icon, a colour and a line, which may be empty."""
    fight = journey.file.fight[step.stop]
    going, lanterns = [journey.run.heroes[number] for number in step.chosen], journey.run.lanterns
    yield "trophy", GOLD, capitalized(spoils_words(journey, step.stop))
    loss = f"A loss costs one of your {lanterns} lanterns" + (
        ", and the fight must be fought again" if fight.boss else ""
    )
    yield ("lantern", DIM, loss) if lanterns > 1 else ("lantern", ALARM, "A loss ends the run")
    yield "question", DIM, "A guide will help with these rules" if is_guided else ""
    yield "heart", DIM, _share_words(journey, step)
    bars = [bar for bar in ("hp", "sp") if bar in bar_sizes(journey, step.stop, step.chosen[0])]
    if "sp" in bars and "sp" not in bars_of(fight.rules):
        yield "mind", SP, "This fight has Sanity: the party's SP carries into it, and out again"
    low = [bar.upper() for bar in bars if any(hero.shares[bar] < WHOLE * 0.6 for hero in going)]
    hurt = f"The party is low on {' and '.join(low)}. A hero's sheet has every remedy"
    yield "warning", ALARM, hurt if low else ""
    if fight.rules == "zobo" and foes:
        level = max(foe.get("level", 1) for foe in foes)
        if weak := sum(hero.suit_level < level for hero in going):
            suits = f"{weak} of your suits {'are' if weak > 1 else 'is'} below level {level}"
            yield "suit", ALARM, f"{suits}: such a foe deals 50% more for each level of difference"
    if fight.heroes < len(journey.run.heroes):
        weaknesses = {each for foe in foes for each in _listed(foe, "weak")}
        for number in journey.party:
            spells = _listed(hero_unit(journey.profile(number), fight.rules), "spells")
            if telling := [spell for spell in spells if spell in weaknesses]:
                name = journey.run.heroes[number].name
                yield "spell", ALLY, f"{name} can cast {telling[0].title()}, a weakness here"
                break


def duellist_tip(journey: Journey, step: Muster, number: int) -> str:
    profile, rules = journey.profile(number), journey.file.fight[step.stop].rules
    unit, numbers = hero_unit(profile, rules), numbers_shown(profile, rules)
    lists = ((key, _listed(unit, key)) for key in ("types", "spells", "weak"))
    return words.lines(
        f"{profile.hero.name} in {view_module(rules).TITLE}",
        " · ".join(f"{words.sheet_label(key)} {value}" for key, value in numbers.items() if key != "level"),
        *(f"{key.title()}: {', '.join(names).title()}" for key, names in lists if names),
    )
