"""A hero's record as a unit of any rule set. The campaign's formulas and perks do most of it."""

from collections.abc import Callable, Collection, Mapping
from fractions import Fraction
from math import floor
from typing import Any, NamedTuple

from game.campaign.heroes.profile import Profile
from game.campaign.model import models
from game.campaign.model.perks import Gift, Perk, Suit
from game.campaign.model.unit_keys import Keys, add_keys, add_number, numbers_at
from game.edit.roster import entries
from game.load.catalog import BASE
from game.registry import rule_format
from game.scenario.validate.fields import ratio
from game.scenario.validate.validation import plain
from systems.core.pauses import may_pause
from systems.zobo.stats import STATS

# Each foe's figure, by its id.
Foes = Mapping[str, str]
# The keys of a row unit that hold traits, with the kind of entry that each names.
_TRAITS = {"class": "class", "race": "race", "attributes": "attribute", "gear": "gear"}


def hero_unit(profile: Profile, rules: str, key: str = "hero", foes: Foes | None = None) -> Keys:
    may_pause()
    unit: Keys = {"id": key, "side": "player", "name": profile.hero.name, "figure": profile.hero.figure}
    for perk in profile.perks:
        add_keys(unit, perk.sheet.get(rules, {}))
    figures = profile.figures
    for path, formula in (profile.file.sheet.get(rules) or models.SheetRules()).hero.items():
        weights = ((getattr(formula, name), value) for name, value in figures.items())
        weighed = sum(Fraction(*ratio(weight)) * value for weight, value in weights if weight)
        add_number(unit, path, max(formula.least, floor(weighed)))
    _extras_for(rules).add_keys_to(unit, profile, foes or {})
    return unit


def bars_of(rules: str, mix: Collection[str] = ()) -> Mapping[str, str]:
    """The bars that carry into a rule set with some borrowed mechanics, each with its name there."""
    return {**_extras_for(rules).bars, **({"sp": "sp"} if "sanity" in mix else {})}


def keys_of_the_record(rules: str) -> tuple[str, ...]:
    """The keys of a unit that a perk's `sheet` may not set."""
    return "id", "side", "at", "script", *_extras_for(rules).owns


def sheet_number(unit: Keys, rules: str, key: str) -> int:
    """One of a unit's numbers as the fight will have it, such as a bar's size."""
    return _extras_for(rules).read(unit, rules, key)


def numbers_shown(profile: Profile, rules: str) -> dict[str, int]:
    """The bars of a hero's sheet and whatever its formulas give, each under the last word of its key."""
    unit = hero_unit(profile, rules)
    shown = {name: sheet_number(unit, rules, name) for name in bars_of(rules).values()}
    for path in (profile.file.sheet.get(rules) or models.SheetRules()).hero:
        *tables, key = path.split(".")
        inner = [table[key] for table, _ in numbers_at(unit, [*tables, key])]
        shown.setdefault(key, sum(inner) if tables else sheet_number(unit, rules, key))
    return shown


def grid_blow(weapon: Perk) -> tuple[int, str] | None:
    """A weapon's damage and colour on the grid."""
    table = _as_table(weapon.sheet.get("zobo", {}).get("weapon"))
    if not isinstance(table, dict):
        return None
    table = entries("zobo", "weapon").get(str(table.get(BASE)), {}) | table
    return (table["damage"], table["color"]) if {"damage", "color"} <= table.keys() else None


def _own_number(unit: Keys, rules: str, key: str) -> int:
    value = unit.get(key, rule_format(rules).units["player"][1].model_fields[key].default)
    return value if type(value) is int else 0


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def _as_table(entry: Any) -> Any:
    return {BASE: entry} if isinstance(entry, str) else entry


def _built_on(thing: Suit | Gift) -> Keys:
    return {"name": thing.name, "text": thing.text} | ({BASE: thing.abilities} if thing.abilities else {})


def _add_grid_keys(unit: Keys, profile: Profile, foes: Foes) -> None:
    hero, perks = profile.hero, profile.perks
    suit = next(perk for perk in perks if isinstance(perk, Suit))
    unit |= {stat: profile.stat(stat) for stat in STATS}
    unit["suit"] = _built_on(suit) | {"level": hero.suit_level, "resist": dict(hero.resist)}
    # The stats above already count the gifts.
    unit["gifts"] = [
        _built_on(gift) | {"slot": gift.slot} | dict.fromkeys(STATS, 0)
        for gift in perks
        if isinstance(gift, Gift)
    ]
    for key, toll in zip(hero.tolls, profile.tolls, strict=True):
        against = [foe for foe, figure in foes.items() if figure in toll.sources]
        if toll.kind == "resist" and (toll.color or against):
            limit: Keys = {"color": toll.color} if toll.color else {"against": against}
            add_keys(
                unit, {"passives": {key: {"name": toll.name, "text": toll.text, "taken": toll.taken} | limit}}
            )


def _grid_number(unit: Keys, rules: str, key: str) -> int:
    return _own_number(unit, rules, {"hp": "fortitude", "sp": "prudence"}.get(key, key))


def _add_rows_keys(unit: Keys, profile: Profile, foes: Foes) -> None:
    # The campaign's weights stand in for the catalog's.
    unit["weight"] = profile.total("weight")
    for key in ("weapons", "implements", "gear", "attributes"):
        tables = map(_as_table, _as_list(unit.get(key)))
        unit[key] = [table | {"weight": 0} if isinstance(table, dict) else table for table in tables]
    items = ((key, profile.file.item[key]) for key in profile.hero.items)
    # After a slot is lost, what no longer fits is kept but cannot be reached in a fight.
    unit["items"] = [
        {"name": item.name, **plain(item.rows), "id": key} for key, item in items if item.rows is not None
    ][: _rows_number(unit, "rows", "item_slots")]


def _rows_number(unit: Keys, rules: str, key: str) -> int:
    total = _own_number(unit, rules, key)
    for holder, kind in _TRAITS.items():
        for trait in map(_as_table, _as_list(unit.get(holder))):
            if isinstance(trait, dict):
                value = (entries(rules, kind).get(str(trait.get(BASE)), {}) | trait).get(key)
                total += value if type(value) is int else 0
    return max(0, total)


def finisher_attack(profile: Profile, number: int, demoted: bool = False, lowered: bool = False) -> Keys:
    finisher = profile.calling.finishers[number]
    attack: Keys = {"id": f"finisher-{number + 1}", "name": finisher.name, "text": finisher.text}
    attack |= plain(finisher.attack) | {"tier": "finisher", "demoted": demoted}
    if lowered:
        attack["level"] = min(attack["level"], profile.file.house.lowered_level)
    return attack


def _add_finisher_keys(unit: Keys, profile: Profile, foes: Foes) -> None:
    hero = profile.hero
    former = [finisher_attack(profile, number, True, lowered) for number, lowered in hero.demoted]
    add_keys(
        unit, {"attacks": [*former, finisher_attack(profile, hero.finisher)] if profile.finisher else []}
    )


class _RuleSetExtras(NamedTuple):
    """What a rule set needs beyond formulas. One that needs nothing is not listed."""

    bars: Mapping[str, str] = {"hp": "hp"}
    add_keys_to: Callable[[Keys, Profile, Foes], None] = lambda unit, profile, foes: None
    read: Callable[[Keys, str, str], int] = _own_number
    owns: tuple[str, ...] = ()


_EXTRAS = {
    "zobo": _RuleSetExtras({"hp": "hp", "sp": "sp"}, _add_grid_keys, _grid_number, (*STATS, "suit", "gifts")),
    "rows": _RuleSetExtras(
        {"hp": "hp", "mp": "mp", "lp": "lp"}, _add_rows_keys, _rows_number, ("weight", "items")
    ),
    "finisher": _RuleSetExtras({"hp": "hp", "mp": "mana"}, _add_finisher_keys),
}


def _extras_for(rules: str) -> _RuleSetExtras:
    return _EXTRAS.get(rules) or _RuleSetExtras()
