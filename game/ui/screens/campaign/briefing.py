"""What a player should know before a fight: its spoils and stakes, its foes, and who suits it."""

from collections.abc import Iterator

from game.campaign.heroes.sheets import bars_of, hero_unit, numbers_shown
from game.campaign.heroes.staging import spoils_of
from game.campaign.model.state import WHOLE, Muster
from game.campaign.model.unit_keys import Keys
from game.campaign.run.journey import Journey
from game.errors import ScenarioError
from game.ui.battle.views import view_module
from game.ui.kit.palette import ALARM, ALLY, DIM, GOLD
from game.ui.kit.scene import sentence
from game.ui.screens.campaign import words


def spoils_words(journey: Journey, key: str) -> str:
    if journey.act_number == len(journey.acts) - 1 and key in (s.id for s in journey.run.map[-1][-1]):
        return "the way out"
    try:
        return words.outcome_words(journey.campaign, spoils_of(journey.campaign, key))
    except ScenarioError:
        return ""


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


def stakes(journey: Journey, step: Muster, foes: list[Keys]) -> Iterator[tuple[str, str, str]]:
    """An icon, a colour and a line, which may be empty."""
    fight = journey.file.fight[step.stop]
    going, lanterns = [journey.run.heroes[number] for number in step.chosen], journey.run.lanterns
    yield "trophy", GOLD, sentence(spoils_words(journey, step.stop))
    loss = f"A loss costs one of your {lanterns} lanterns" + (
        ", and the fight must be fought again" if fight.boss else ""
    )
    yield ("lantern", DIM, loss) if lanterns > 1 else ("lantern", ALARM, "A loss ends the run")
    sheet = journey.file.sheet.get(fight.rules)
    is_new = fight.rules not in journey.run.taught and bool(sheet and sheet.guide)
    yield "question", DIM, "These rules are new to this run, so a guide will help" if is_new else ""
    bars = [bar for bar in ("hp", "sp") if bar in bars_of(fight.rules)]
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
