"""Words and icons that every stage uses."""

from collections import defaultdict

from components.effects import Conditions, Effect
from systems.effects.odds import Odds
from systems.effects.resolver import audience
from systems.objectives.base import Words, clause
from systems.objectives.effects import FieldEffect

# A designer's own type of damage has a plain one.
DAMAGE_ICONS = defaultdict(
    lambda: "skill",
    {
        "physical": "attack",
        "magical": "spell",
        "status": "toxin",
        "heal": "heart",
        "light": "star",
        "dark": "moon",
        "white": "white",
        "black": "black",
        **{name: name for name in ("supreme", "fire", "water", "air", "earth", "ice", "thunder", "leaf")},
    },
)
WHOM = {
    "self": " (self)",
    "allies": " (all allies)",
    "others": " (other allies)",
    "foes": " (all foes)",
    "another": " (another foe)",
    "everyone": " (everyone else)",
    "heroes": " (all heroes)",
    "monsters": " (all monsters)",
}
_WORDS = Words(turn="round")


def whom_text(effect: Effect) -> str:
    """What follows an effect's own words."""
    if named := audience(effect)[0]:
        return f" ({_WORDS.listed(named)})"
    return "" if isinstance(effect, FieldEffect) else WHOM.get(effect.on, "")


def condition_text(conditions: Conditions) -> str:
    return f"only if {clause(conditions, _WORDS)}" if conditions else ""


def with_condition(text: str, conditions: Conditions) -> str:
    """A designer's own text may not mention the condition, so it is always added."""
    return f"{text} ({condition_text(conditions)})".strip() if conditions else text


def chance_text(odds: Odds, ending: str) -> str:
    """An estimate is marked as one, and never says never or always."""
    chance = percent(odds.of(ending))
    return f"{chance}%" if odds.exact else f"~{max(1, min(99, chance))}%"


def percent(chance: float) -> int:
    """Rounding must not turn a small chance into none, or a large one into certainty."""
    rounded = round(chance * 100)
    return rounded if chance < 1e-9 or chance > 1 - 1e-9 else max(1, min(99, rounded))
