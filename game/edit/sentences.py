"""Effects, passives, conditions, triggers and phases as sentences, however unfinished they are."""

import re
from contextlib import suppress
from typing import Any

from game.edit.choices import name_of
from game.edit.nodes import Node, child
from game.edit.places import moment_words, place_of
from game.edit.revision import Revision
from game.edit.roles import (
    chooses_units,
    condition_keys,
    effect_class,
    has_own,
    has_recipient,
    recipient_of,
    role_of,
    standing_keys,
    stated_keys,
)
from game.edit.words import label_of, shown
from game.scenario.validate.validation import plain
from systems.core.text import capitalized, fold, listed, uncapitalized
from systems.objectives.base import Words

_SLOT = re.compile(r"\{(\w+)(?::([^}]*))?\}")
_OPTIONAL = re.compile(r"\[([^\]]*)\]")
_OUTCOMES = {"win": "Win", "lose": "Lose", "bonus": "A bonus"}


def sentence(fight: Revision, node: Node) -> str:
    """Empty for anything else."""
    say = _SAYERS.get(role_of(node.kind))
    return capitalized(shown(say(fight, node))) if say and isinstance(node.value, dict) else ""


def value_words(fight: Revision, node: Node) -> str:
    """With names in place of ids."""
    kind, value = node.kind, node.kind.default if node.value is None else node.value
    if kind.names and isinstance(value, str | list):
        ids = [value] if isinstance(value, str) else value
        return listed([name_of(fight, kind.names, fold(str(key))) for key in ids])
    return shown(value)


def whom(fight: Revision, effect: Node) -> str:
    place, table, on = place_of(fight, effect), effect.table, recipient_of(effect)
    chosen = {
        key: value_words(fight, child(fight, effect, key)) for key in chooses_units(effect) if table.get(key)
    }
    is_group = on not in ("target", "self")
    words = chosen.get("units") or ("everyone" if chosen and not is_group else place.words(on))
    if not words and effect.path[0] == "tile" and has_own(effect, "on"):
        words = "the tile"
    return (words or "(whom?)") + (f" in {chosen['zone']}" if "zone" in chosen else "")


def _effect(fight: Revision, node: Node) -> str:
    if (kind := effect_class(node)) is None:
        return "(do what?)"
    words = _filled(fight, node, kind.sentence) if kind.sentence else _described(fight, node)
    is_one = recipient_of(node) in ("target", "self") and not any(map(node.table.get, chooses_units(node)))
    if (radius := node.table.get("radius")) is not None and not (is_one or has_own(node, "radius")):
        words += f", within {shown(radius)} square{'' if radius == 1 else 's'}"
    chance = node.table.get("chance", 100)
    return words if chance == 100 else f"{words} ({shown(chance)}% of the time)"


def _filled(fight: Revision, node: Node, templates: str | tuple[str, ...]) -> str:
    def is_set(template: str) -> bool:
        keys = (child(fight, node, key) for key, _ in _SLOT.findall(template) if key != "whom")
        return all(each.kind.required or each.value not in (None, each.kind.default) for each in keys)

    def slot(found: re.Match[str]) -> str:
        words = whom(fight, node) if found[1] == "whom" else value_words(fight, child(fight, node, found[1]))
        if found[2] and words:
            return f"{words} {found[2]}{'' if words == '1' else 's'}"
        return words or f"(which {found[1]}?)"

    drafts = [templates] if isinstance(templates, str) else templates
    drafts = [_OPTIONAL.sub(lambda part: part[1] if is_set(part[1]) else "", each) for each in drafts]
    return _SLOT.sub(slot, next(filter(is_set, drafts), drafts[-1]))


def _described(fight: Revision, node: Node) -> str:
    """For a mod's effect that has no `sentence`."""
    model: Any = node.kind.model
    words = label_of(str(node.table["do"]))
    # It may be unfinished, and `describe` is a mod's code.
    with suppress(Exception):
        words = str(model.model_validate(plain(node.value)).compile_effect().describe())
    lacking = [key for key, kind in node.kinds.items() if kind.required and key not in node.table]
    words += "".join(f" (which {key}?)" for key in lacking)
    return f"{words} on {whom(fight, node)}" if has_recipient(node) else words


def _effects(fight: Revision, holder: Node) -> list[str]:
    effects = child(fight, holder, "effects")
    count = len(effects.value) if isinstance(effects.value, list) else 0
    return [_effect(fight, child(fight, effects, number)) for number in range(count)]


def _condition(fight: Revision, node: Node) -> str:
    names = {member.id: member.name for member in fight.members}
    words = Words(names, fight.format.turn_word)
    return (
        listed([_clause(node, key, words) for key in condition_keys(node) if key in node.table]) or "(what?)"
    )


def _clause(node: Node, key: str, words: Words) -> str:
    """One key by itself, so that a mistake in another does not hide it."""
    model: Any = node.kind.model
    table = node.kind.starter() | {key: plain(node.table[key])}
    # It may be unfinished, and `describe` may be a mod's code.
    with suppress(Exception):
        return str(model.model_validate(table).compile_conditions()[0].describe(words))
    return f"{uncapitalized(label_of(key))} (what?)"


def _if(fight: Revision, holder: Node) -> str:
    return _condition(fight, child(fight, holder, "if")) if holder.table.get("if") else ""


def _line(holder: Node) -> list[str]:
    return [f"say “{shown(holder.table['say'])}”"] if holder.table.get("say") else []


def _objective(fight: Revision, node: Node) -> str:
    joint = "if" if node.path[0] == "bonus" else "when"
    return f"{_OUTCOMES.get(str(node.path[0]), 'Holds')} {joint} {_condition(fight, node)}"


def _trigger(fight: Revision, node: Node) -> str:
    every, condition = node.table.get("every"), _if(fight, node)
    opening = f"When {condition}" if condition else "At once"
    if every:
        turn = fight.format.turn_word
        opening = f"Every {turn}" if every == 1 else f"Every {shown(every)} {turn}s"
        opening += f", if {condition}" if condition else ""
    return f"{opening}: {'; '.join(_effects(fight, node) + _line(node)) or '(add an effect)'}"


def _passive(fight: Revision, node: Node) -> str:
    table, parts = node.table, []
    if table.get("when") or table.get("effects"):
        opening = moment_words(node, table["when"]) if table.get("when") else "(When?)"
        opening += f", one time in {shown(table['every'])}" if table.get("every", 1) != 1 else ""
        opening += ", once" if table.get("once") else ""
        parts.append(f"{opening}: {'; '.join(_effects(fight, node)) or '(add an effect)'}")
    keys = sorted(standing_keys(node), key=lambda key: node.kinds[key].optional)
    if standing := [words for key in keys if (words := _standing(fight, child(fight, node, key)))]:
        parts.append(capitalized(", ".join(standing)))
    limits = [f"HP is {shown(table['below'])}% or less"] if table.get("below", 100) != 100 else []
    if limits := list(filter(None, (*limits, _if(fight, node)))):
        parts.append(f"Only while {listed(limits)}")
    if table.get("stacks", 1) != 1 and parts:
        parts.append(f"Up to {shown(table['stacks'])} stacks")
    return ". ".join(parts) or "It does nothing by itself"


def _standing(fight: Revision, node: Node) -> str:
    """One of a passive's keys that count for as long as it is held, or that limit those."""
    key, kind, value = str(node.path[-1]), node.kind, node.value
    if value in (None, kind.default):
        return ""
    label = uncapitalized(label_of(key))
    if kind.sort == "switch":
        return uncapitalized(kind.about.partition(". ")[0]) if value else ""
    if kind.sort == "choice" and "_" not in key:
        return f"only for {shown(value)}"
    if kind.sort != "number" or type(value) not in (int, float):
        return f"only {label} {value_words(fight, node) or 'nobody'}"
    if not kind.whole:
        return f"{label} ×{shown(value)}"
    number = f"{value:+}".replace("-", "−") if kind.least < 0 else value
    return f"{label} {number}{'%' if 'percentage' in kind.about else ''}"


def _phase(fight: Revision, node: Node) -> str:
    table = {key: node.table[key] for key in stated_keys(node)}
    own = ("below", "gate", "say", "effects", "name", "text", "drops")
    changed = [uncapitalized(label_of(key)) for key in table if key not in own]
    parts = [f"become {shown(table['name'])}"] if table.get("name") else []
    parts += [f"change its {listed(changed)}"] if changed else []
    parts += [f"lose {value_words(fight, child(fight, node, 'drops'))}"] if table.get("drops") else []
    parts += _effects(fight, node) + _line(node)
    return f"At {shown(table.get('below', '(what?)'))}% HP: {'; '.join(parts) or '(nothing changes yet)'}"


_SAYERS = {
    "effect": _effect, "passive": _passive, "condition": _condition, "objective": _objective,
    "trigger": _trigger, "phase": _phase,
}  # fmt: skip
