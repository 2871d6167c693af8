"""Effects, statuses and units of any bout in the player's words, and their icons."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from components.bouts import BoutAbility
from components.effects import Effect, Passive
from game.ui.battle.mechanics.table import describe_mechanics
from game.ui.battle.mechanics.widget import Badge
from game.ui.battle.stage.words import condition_text, whom_text, with_condition
from game.ui.kit.page import Passage, heading
from game.ui.kit.palette import ALARM, ALLY, TEXT
from systems.bouts.effects import Advance, Delay
from systems.bouts.state import BoutState, BoutUnit
from systems.core.text import count
from systems.effects.shared import Cleanse, Damage, GiveStatus, Heal, Kill
from systems.objectives.effects import Count, Spawn

_EFFECT_ICONS: dict[type, str] = {
    Heal: "heart",
    Advance: "clock-forward",
    Delay: "clock-back",
    Cleanse: "purify",
    Kill: "skull",
    Spawn: "spawn",
    Count: "plus",
}
# For a bonus that raises its number, and for one that lowers it.
_BONUS_ICONS = {
    "speed": ("clock-forward", "clock-back"),
    "accuracy": ("target", "eye"),
    "evasion": ("dodge", "target"),
    "critical": ("luck", "luck"),
    "defense": ("armor", "shatter"),
    "taken": ("shatter", "armor"),
}


class Fact(NamedTuple):
    """Something about a unit that bears on attacking it."""

    icon: str
    text: str
    color: str = TEXT


def status_icon(passive: Passive) -> str:
    """From what it does, so that a designer's own status has one too."""
    if passive.holds:
        return "lock"
    for name, value in passive.bonuses:
        return _BONUS_ICONS.get(name, ("power", "falter"))[value < 0]
    return next(
        ("toxin" if isinstance(e, Damage) else _EFFECT_ICONS.get(type(e), "star") for e in passive.effects),
        "star",
    )


def ability_icon(state: BoutState[Any], ability: BoutAbility) -> str:
    """Of one that does no damage."""
    for effect in ability.effects:
        if isinstance(effect, GiveStatus):
            return status_icon(state.status(effect.status).passive)
        return _EFFECT_ICONS.get(type(effect), "skill")
    return "skill"


def effect_text(state: BoutState[Any], effect: Effect, in_full: bool = False) -> str:
    whom = whom_text(effect)
    if not isinstance(effect, GiveStatus):
        text = effect.describe() + whom
    elif in_full:
        passive = state.status(effect.status).passive
        text = f"{passive.name}{whom} for {count(effect.duration, 'turn')}"
        text += f": {passive_text(state, passive).rstrip('.')}"
    else:
        text = state.status(effect.status).passive.name + whom
    return f"{effect.chance}% {text}" if effect.chance < 100 else text


def effects_text(state: BoutState[Any], effects: Iterable[Effect], in_full: bool = False) -> str:
    return ("; " if in_full else ", ").join(effect_text(state, effect, in_full) for effect in effects)


def passive_text(state: BoutState[Any], passive: Passive) -> str:
    facts = (
        *(f"{value:+} {name}" for name, value in passive.bonuses),
        "loses its turns" if passive.holds else "",
        passive.when and f"{passive.when}: {effects_text(state, passive.effects)}",
    )
    return with_condition(passive.text or "; ".join(filter(None, facts)), passive.conditions)


def badges(state: BoutState[Any], unit: BoutUnit) -> Iterator[Badge]:
    for applied in unit.passives.statuses:
        passive = applied.status.passive
        # A turn is counted off as it starts, and the status holds until it ends.
        turns = max(1, applied.turns) if state.markers.acting == unit.id else applied.turns
        tip = f"{passive.name}\n{passive_text(state, passive)}\nLasts {count(turns, 'more turn')} of its own."
        yield Badge(status_icon(passive), str(turns), ALARM if applied.status.harmful else ALLY, tip)


def summary(state: BoutState[Any], unit: BoutUnit, stats: str, facts: Iterable[Fact]) -> str:
    lines = (
        unit.name,
        unit.info.text,
        f"HP {unit.health.hp}/{unit.health.maximum} · {stats}",
        " · ".join(f"{name} {text}" for name, text in describe_mechanics(unit, state.markers.round)),
        " · ".join(fact.text for fact in facts),
        "Right-click or press I for the whole sheet.",
    )
    return "\n".join(filter(None, lines))


def passages(
    state: BoutState[Any],
    unit: BoutUnit,
    stats: str,
    facts: Iterable[Fact],
    abilities: Iterable[tuple[BoutAbility, str]],
) -> Iterator[Passage]:
    """`abilities` has each with its numbers in words."""
    if unit.info.text:
        yield Passage(unit.info.text)
    yield Passage(f"HP {unit.health.hp}/{unit.health.maximum} · {stats}", lead=f"Level {unit.identity.level}")
    yield from (Passage(text, lead=name) for name, text in describe_mechanics(unit, state.markers.round))
    if known := " · ".join(fact.text for fact in facts):
        yield Passage(known, lead="Of note")
    for badge in badges(state, unit):
        name, *rest = badge.tip.split("\n")
        yield Passage(" ".join(rest), badge.color, lead=name)
    yield from (Passage(passive_text(state, passive), lead=passive.name) for passive in unit.passives.own)
    for number, (ability, numbers) in enumerate(abilities):
        if not number:
            yield heading("Can use")
        uses = f"{count(ability.uses, 'use')} a fight" if ability.uses else ""
        effects = effects_text(state, ability.effects, in_full=True)
        details = "; ".join(filter(None, (numbers, uses, condition_text(ability.conditions), effects)))
        yield Passage(f"{ability.text} ({details})".strip() if details else ability.text, lead=ability.name)
