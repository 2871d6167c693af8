"""The one dial that makes a draft harder or easier. At strength 0 its foes are as drafted."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from game.edit.roster import entries
from game.registry import rule_format

Keys = dict[str, Any]
# What each step of strength multiplies, by rule set. Fractions come out the same on every machine.
_GROWTH = {
    "zobo": {"hp": Fraction("1.03")},
    "rows": {"hp": Fraction("1.02")},
    "highroll": dict.fromkeys(("hp", "pa", "ma"), Fraction("1.02")),
    "finisher": dict.fromkeys(("hp", "power", "magic"), Fraction("1.015")),
    "tempo": dict.fromkeys(("hp", "attack"), Fraction("1.02")),
}
# Where damage belongs to each attack, a passive adds to it: its key, how much for each step, and its text.
_PASSIVES = {
    "zobo": ("dealt", Fraction("0.5"), "Deals {amount} {more} with each hit."),
    "rows": ("potency", Fraction("0.4"), "Its attacks have {amount} {more} potency."),
}


def foe_entries(rules: str) -> dict[str, Keys]:
    return entries(rules, rule_format(rules).units["enemy"][0])


def strengths(rules: str) -> range:
    """Any weaker, and the grid's monsters would do no harm at all."""
    return range(-16, 51) if rules == "zobo" else range(-40, 41)


def at_strength(draft: Mapping[str, Any], strength: int) -> Keys:
    rules = draft["rules"]
    targets = [key for win in draft.get("win", ()) for key in win.get("fallen", ())]

    def scaled(unit: Keys) -> Keys:
        if unit["side"] == "enemy":
            return _scaled(rules, unit, strength)
        # Heroes can go straight for a thing that must be broken, so the monsters' HP counts for little.
        return _scaled(rules, unit, strength * 3 // 2) if unit["id"] in targets else unit

    return {**draft, "unit": list(map(scaled, draft["unit"]))}


def _scaled(rules: str, unit: Keys, strength: int) -> Keys:
    whole, scaled = foe_entries(rules).get(unit.get("from", ""), {}) | unit, dict(unit)
    for key, growth in _GROWTH[rules].items():
        if (value := max(1, round(whole[key] * growth**strength))) != whole[key]:
            scaled[key] = value
    if rules in _PASSIVES and unit["side"] == "enemy":
        key, step, text = _PASSIVES[rules]
        if amount := int(step * strength):
            name, more = ("fierce", "more") if amount > 0 else ("weary", "less")
            passive = {"text": text.format(amount=abs(amount), more=more), key: amount}
            scaled["passives"] = {**unit.get("passives", {}), name: passive}
    return scaled
