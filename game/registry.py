"""The rule sets and mechanics, by name. `game/ai` and `game/ui` each have a table of their own."""

from typing import Any

from game.mechanics import drive, momentum, morale, sanity
from game.mechanics.mechanic import with_mechanics
from game.scenario.finisher.format import FORMAT as FINISHER_FORMAT
from game.scenario.formats import RuleFormat
from game.scenario.highroll.format import FORMAT as HIGHROLL_FORMAT
from game.scenario.rows.format import FORMAT as ROWS_FORMAT
from game.scenario.tempo.format import FORMAT as TEMPO_FORMAT
from game.scenario.zobo.format import FORMAT as ZOBO_FORMAT
from systems.core.ruleset import RuleSet
from systems.finisher.rules import RULES as FINISHER
from systems.highroll.rules import RULES as HIGHROLL
from systems.rows.rules import RULES as ROWS
from systems.tempo.rules import RULES as TEMPO
from systems.zobo.rules import RULES as ZOBO

_RULE_SETS: dict[str, tuple[RuleSet[Any], RuleFormat]] = {
    "finisher": (FINISHER, FINISHER_FORMAT),
    "highroll": (HIGHROLL, HIGHROLL_FORMAT),
    "rows": (ROWS, ROWS_FORMAT),
    "tempo": (TEMPO, TEMPO_FORMAT),
    "zobo": (ZOBO, ZOBO_FORMAT),
}
# What a fight may borrow with `mix`.
MECHANICS = {"drive": drive.MOD, "momentum": momentum.MOD, "morale": morale.MOD, "sanity": sanity.MOD}
_FORMATS = {name: with_mechanics(name, form, MECHANICS.values()) for name, (_, form) in _RULE_SETS.items()}


def rule_names() -> list[str]:
    return list(_RULE_SETS)


def rule_set(name: str) -> RuleSet[Any]:
    return _RULE_SETS[name][0]


def rule_format(name: str) -> RuleFormat:
    return _FORMATS[name]


def borrowable(rules: str) -> list[str]:
    return [name for name, mod in MECHANICS.items() if mod.is_for(rules)]
