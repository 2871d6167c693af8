"""Effects and triggers as sentences: what an effect says of itself, with its chance and whom it is for."""

from collections.abc import Iterable

from components.effects import Effect
from components.objectives import Trigger
from systems.core.text import count, titled
from systems.effects.resolver import PERCENTILE, audience
from systems.effects.shared import GiveStatus
from systems.objectives.base import Words, clause
from systems.objectives.effects import Spawn

_GROUPS = {
    "self": "itself", "allies": "its side", "others": "its allies", "foes": "its foes",
    "another": "another foe", "everyone": "everyone", "heroes": "the heroes", "monsters": "the monsters",
}  # fmt: skip


def recipients(effect: Effect, words: Words, target: str = "") -> str:
    """Whom it is for. Empty if the effect's own words say all there is to say."""
    units, zone, radius = audience(effect)
    if units:
        return words.listed(units)
    if zone:
        return f"{_GROUPS.get(effect.on, 'everyone')} in {titled(None, zone)}"
    if effect.on == "self" and effect.reaches_fallen:
        return ""
    whom = _GROUPS.get(effect.on, target)
    return f"{whom} within {radius}" if whom and radius is not None else whom


def effect_text(effect: Effect, words: Words, target: str = "") -> str:
    """`target` is what to call the effect's plain target, where that is not obvious."""
    chance = f"{effect.chance}% chance: " if effect.chance < PERCENTILE else ""
    place = f" at {titled(None, effect.zone)}" if isinstance(effect, Spawn) and effect.zone else ""
    lasting = f" for {count(effect.duration, words.turn)}" if isinstance(effect, GiveStatus) else ""
    whom = recipients(effect, words, target)
    return f"{chance}{effect.describe()}{lasting}{place}{f' ({whom})' if whom else ''}"


def effects_text(effects: Iterable[Effect], words: Words, target: str = "") -> str:
    return ", ".join(effect_text(effect, words, target) for effect in effects)


def trigger_time(trigger: Trigger, words: Words) -> str:
    condition = clause(trigger.conditions, words)
    if not trigger.every:
        return f"When {condition}" if condition else "As the fight starts"
    period = words.turn if trigger.every == 1 else count(trigger.every, words.turn)
    return f"Every {period}, if {condition}" if condition else f"Every {period}"
