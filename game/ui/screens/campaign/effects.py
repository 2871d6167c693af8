"""What a change does to a hero in each rule set: the hero's unit with it, against the unit without."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from typing import Any, NamedTuple

from msgspec.structs import replace

from components.effects import StatusBook
from game.battle import Battle
from game.campaign.heroes.profile import Profile
from game.campaign.heroes.sheets import hero_unit, numbers_shown
from game.campaign.model import models
from game.campaign.model.perks import Gift, Perk, Suit
from game.campaign.model.unit_keys import numbers_at
from game.campaign.run.journey import Journey
from game.campaign.run.situation import Option
from game.errors import ScenarioError
from game.load.scenario import load_document
from game.scenario.validate.validation import plain
from game.ui.battle.bouts import words as bout_words
from game.ui.battle.bouts.stage import BoutStage
from game.ui.battle.finisher.stage import FinisherStage
from game.ui.battle.highroll.stage import HighRollStage
from game.ui.battle.rows import words as row_words
from game.ui.battle.tempo.stage import TempoStage
from game.ui.battle.views import view_module
from game.ui.battle.zobo.panels import wording
from game.ui.kit.campaign_looks import signed
from game.ui.kit.page import Passage
from game.ui.screens.campaign import words
from systems.core.text import titled
from systems.highroll.calculations import HighRollState
from systems.rows.state import RowsState
from systems.zobo.observation import GridObservation
from systems.zobo.stats import STATS

_HERO = "hero"
_FIGURES = (*STATS, "might", "guard", "weight")
_CLAUSE_END = re.compile(r"; |, | · | \(|\)")


class _Sheet(NamedTuple):
    """A unit in words. Each entry is under its name."""

    numbers: dict[str, object]
    entries: dict[str, str]
    # What each status of its rule set does.
    statuses: tuple[tuple[str, str], ...] = ()


class Line(NamedTuple):
    name: str
    text: str
    is_loss: bool = False


class Effects(NamedTuple):
    # The changes of the numbers that count everywhere.
    figures: str
    # The names of what the hero gives up for it.
    replaces: list[str]
    by_rules: dict[str, list[Line]]
    # The meanings of the words that those use.
    notes: list[Line]


def _grid_sheet(seen: GridObservation) -> _Sheet:
    unit = seen.units[_HERO]
    sheet, names = unit.sheet, wording.words_for(unit, seen.units)
    # Without its own text, which would stand in for its effects.
    entries = {sheet.weapon.attack.name: wording.weapon_text(replace(sheet.weapon, text=""), names)}
    for special in sheet.weapon.specials:
        facts = wording.attack_facts(special.attack, names)
        entries[special.attack.name] = f"every {special.every} attacks: {facts}"
    for ability in sheet.abilities:
        _enter(entries, ability.name, wording.ability_text(unit, ability, 1, names, is_at_hand=False))
    for passive in unit.passives.own:
        facts = wording.unless_said(passive.text, wording.passive_facts(passive, names))
        _enter(entries, passive.name, wording.with_facts(passive.text, facts) if passive.text else facts)
    numbers: dict[str, object] = {"Actions": sheet.actions, "Suit level": sheet.suit_level}
    numbers |= dict(each.split() for each in wording.resistances(unit).split(" · "))
    return _Sheet(numbers | {"Madness": sheet.madness, "Flies": "yes" if sheet.flies else "no"}, entries)


def _enter(entries: dict[str, str], name: str, text: str) -> None:
    entries[name] = f"{entries[name]}; {text}" if name in entries else text


def _entries_of(passages: Iterable[Passage]) -> dict[str, str]:
    """Without the first, which holds the bars."""
    entries: dict[str, str] = {}
    for passage in [each for each in passages if each.lead][1:]:
        _enter(entries, passage.lead, passage.text)
    return entries


def _row_sheet(seen: RowsState) -> _Sheet:
    unit = seen.units[_HERO]
    # The traits come last, and repeat what they grant.
    passages = [*row_words.passages(unit)][: -len(unit.kit.traits) or None]
    entries = _entries_of(passages)
    entries |= {name: text for _, name, text in unit.kit.traits if text and name not in entries}
    entries.pop("Drive", None)
    entries["Defences"] = entries["Defences"].partition(" · ")[2]
    return _Sheet({"Armor": unit.kit.armor, "Drive gauge": unit.drive.maximum if unit.drive else 0}, entries)


def _bout_sheet(make_stage: Callable[[Any], BoutStage[Any]], seen: Any) -> _Sheet:
    stage, unit = make_stage(seen), seen.units[_HERO]
    # Mana is among the numbers already.
    facts = [fact for fact in stage.facts(unit) if fact.icon != "mana"]
    return _Sheet({}, _entries_of(bout_words.passages(seen, unit, "", facts, stage.abilities(unit))))


def _high_roll_sheet(seen: HighRollState) -> _Sheet:
    weapon = seen.units[_HERO].sheet.weapon
    numbers: dict[str, object] = {
        "Weapon PA": weapon.pa if weapon else 0,
        "Weapon MA": weapon.ma if weapon else 0,
    }
    return _bout_sheet(HighRollStage, seen)._replace(numbers=numbers)


_READERS: dict[str, Callable[[Any], _Sheet]] = {
    "zobo": _grid_sheet,
    "rows": _row_sheet,
    "highroll": _high_roll_sheet,
    "finisher": partial(_bout_sheet, FinisherStage),
    "tempo": partial(_bout_sheet, TempoStage),
}


@lru_cache(maxsize=256)
def _read(rules: str, units: str) -> _Sheet:
    scenario = load_document({"rules": rules, "unit": json.loads(units)}, "sheet", "sheet")
    with Battle(scenario, 0, advance=False) as battle:
        sheet = _READERS[rules](battle.observe("player"))
    books = (part for parts in scenario.entities for part in parts if isinstance(part, StatusBook))
    passives = (status.passive for book in books for status in book.statuses)
    return sheet._replace(statuses=tuple((each.name, each.text) for each in passives if each.text))


def _sheet_of(profile: Profile, rules: str) -> _Sheet:
    # A Toll against some monsters shows only when one of them is there.
    sources = dict.fromkeys(toll.sources[0] for toll in profile.tolls if toll.sources) or [""]
    foes = {f"foe-{number}": figure for number, figure in enumerate(sources)}
    unit = plain(hero_unit(profile, rules, _HERO, foes))
    # The passives that formulas make are told as numbers.
    for path in (profile.file.sheet.get(rules) or models.SheetRules()).hero:
        if path.startswith("passives."):
            for table, key in list(numbers_at(unit, path.split("."))):
                del table[key]
    if isinstance(passives := unit.get("passives"), dict):
        unit["passives"] = {key: passive for key, passive in passives.items() if passive}
    sheet = _read(rules, json.dumps([unit, *({"id": key, "side": "enemy"} for key in foes)]))
    shown = {words.sheet_label(key): value for key, value in numbers_shown(profile, rules).items()}
    return sheet._replace(numbers={**shown, **sheet.numbers})


def _changed(old: dict[str, Any], new: dict[str, Any]) -> str:
    def change(before: Any, after: Any) -> str:
        return signed(after - before) if isinstance(before, int) else f"{before} → {after}"

    return ", ".join(f"{name} {change(old[name], new[name])}" for name in old if old[name] != new[name])


def _difference(old: str, new: str) -> str:
    """Only the clauses that differ."""
    before, after = ([*filter(None, _CLAUSE_END.split(text))] for text in (old, new))
    lost = ", ".join(each for each in before if each not in after)
    gained = ", ".join(each for each in after if each not in before)
    return f"{lost} → {gained}" if lost and gained else gained or (lost and f"no longer {lost}")


def _lines(before: Profile, after: Profile, rules: str, replaced: Sequence[str]) -> Iterator[Line]:
    try:
        old, new = _sheet_of(before, rules), _sheet_of(after, rules)
    except ScenarioError as error:
        yield Line("A mistake in the campaign", error.mistakes[0].message, is_loss=True)
        return
    reworded = []
    for name, text in new.entries.items():
        if name not in old.entries:
            yield Line(name, text.replace(".; ", ". "))
        elif difference := _difference(old.entries[name], text):
            reworded.append(Line(name, difference))
    yield from reworded
    if changed := _changed(old.numbers, new.numbers):
        yield Line("", changed)
    if lost := [name for name in old.entries if name not in (*new.entries, *replaced)]:
        yield Line("", f"Loses {', '.join(lost)}", is_loss=True)


def _notes(profile: Profile, by_rules: dict[str, list[Line]]) -> list[Line]:
    """A word whose meaning differs between rule sets is told with the name of each."""
    glossary = [(titled(None, word), text) for word, text in profile.file.glossary.items()]
    meanings: dict[str, dict[str, str]] = {}
    for rules, lines in by_rules.items():
        if told := " ".join(line.text for line in lines if line.name and not line.is_loss):
            for word, meaning in (*_sheet_of(profile, rules).statuses, *glossary):
                if re.search(rf"(?<![\w-]){re.escape(word)}s?(?![\w-])", told, re.IGNORECASE):
                    meanings.setdefault(word, {}).setdefault(meaning, view_module(rules).TITLE)
    return [
        Line(f"{word} in {title}" if len(found) > 1 else word, meaning)
        for word, found in meanings.items()
        for meaning, title in found.items()
    ]


def compare(before: Profile, after: Profile, rule_sets: Sequence[str]) -> Effects:
    old, new = ({key.title(): each.figures[key] for key in _FIGURES} for each in (before, after))
    kept = {id(perk) for perk in after.perks}
    replaced = [perk.name for perk in before.perks if id(perk) not in kept]
    by_rules = {rules: list(_lines(before, after, rules, replaced)) for rules in rule_sets}
    return Effects(_changed(old, new), replaced, by_rules, _notes(after, by_rules))


def rule_sets_of(journey: Journey) -> list[str]:
    """Those that this run's map holds."""
    stops = (stop.id for act in journey.run.map for floor in act for stop in floor)
    return words.rule_sets(journey.campaign, stops)


def after_choosing(journey: Journey, *ids: str) -> Journey:
    """A copy of the run, in which those options have been taken in turn."""
    after = journey.imagined()
    for each in ids:
        after.choose(next(option for option in after.options() if option.id == each))
    return after


def effects_of(journey: Journey, option: Option) -> Effects:
    """On its hero."""
    after = after_choosing(journey, option.id).profile(option.hero)
    # A revival cures them, whichever Toll is taken.
    after.hero.conditions = journey.run.heroes[option.hero].conditions
    return compare(journey.profile(option.hero), after, rule_sets_of(journey))


class _WithPerks(Profile):
    def __init__(self, profile: Profile, perks: list[Perk]) -> None:
        super().__init__(profile.campaign, replace(profile.hero))
        self._perks = perks

    @property
    def perks(self) -> list[Perk]:
        return self._perks


def effects_of_perk(journey: Journey, hero: int, perk: Perk) -> Effects:
    """Of one that a hero has, or of a lesson to come or a stored gift."""
    profile = journey.profile(hero)
    others = [each for each in profile.perks if each is not perk]
    if isinstance(perk, Gift):
        others = [each for each in others if getattr(each, "slot", "") != perk.slot]
    without, having = _WithPerks(profile, others), _WithPerks(profile, [*others, perk])
    without.hero.tolls = [key for key in profile.hero.tolls if profile.file.toll[key] is not perk]
    if isinstance(perk, Suit):
        others.append(Suit(name="No suit", level=1))
        without.hero.suit_level, without.hero.resist = 1, dict.fromkeys(profile.hero.resist, 1.0)
    return compare(without, having, rule_sets_of(journey))._replace(replaces=[])
