"""A boss's phases in words: which one it is in, and what each later one changes."""

from collections.abc import Iterator

from game.ui.battle.shared.effect_words import effects_text
from game.ui.battle.zobo.panels.wording import ability_text, passive_facts, resistances, weapon_text
from game.ui.kit.page import LEAD_WIDTH, Passage, heading
from game.ui.kit.palette import DIM, GOLD
from systems.core.text import capitalized, count, listed
from systems.objectives.base import Words
from systems.zobo.board import GridUnit
from systems.zobo.damage import threshold
from systems.zobo.phases import in_form


def phase_label(unit: GridUnit) -> str:
    return f"Phase {unit.phases.begun + 1}/{len(unit.phases.later) + 1}" if unit.phases else ""


def thresholds_ahead(unit: GridUnit) -> list[int]:
    """In HP."""
    return [threshold(unit, phase) for phase in unit.phases.later[unit.phases.begun :]] if unit.phases else []


def phase_summary(unit: GridUnit) -> str:
    assert unit.phases
    if unit.phases.taken < unit.phases.begun:
        return "It changes form as the next turn starts."
    return next((f"The next begins at {hp} HP." for hp in thresholds_ahead(unit)), "This is its last.")


def _names(unit: GridUnit) -> list[str]:
    return [*(each.name for each in unit.sheet.abilities), *(each.name for each in unit.passives.own)]


def _changes(old: GridUnit, new: GridUnit, words: Words) -> Iterator[str]:
    was, now = old.sheet, new.sheet
    if new.name != old.name:
        yield f"Becomes {new.name}"
    figures = (
        (f"level {new.level}", new.level != old.level),
        (f"at most {new.max_hp} HP", new.max_hp != old.max_hp),
        (f"size {now.size[0]}×{now.size[1]}", now.size != was.size),
        (count(now.actions, "action"), now.actions != was.actions - was.extra_actions),
        ("flies" if now.flies else "no longer flies", now.flies != was.flies),
        (f"takes {resistances(new)}", now.resist != was.resist),
        ("a new pattern of attacks", now.habit.pattern != was.habit.pattern),
    )
    if changed := [text for text, differs in figures if differs]:
        yield capitalized("; ".join(changed))
    if now.weapon != was.weapon:
        yield f"{now.weapon.attack.name}: {weapon_text(now.weapon, words)}"
    for ability in now.abilities:
        if ability not in was.abilities:
            yield f"{ability.name}: {ability_text(new, ability, 0, words, is_at_hand=False)}"
    for passive in new.passives.own:
        if passive not in old.passives.own:
            yield f"{passive.name}: {passive_facts(passive, words) or passive.text}"
    if lost := [name for name in _names(old) if name not in _names(new)]:
        yield f"Loses {listed(lost)}"


def phase_passages(unit: GridUnit, words: Words) -> Iterator[Passage]:
    if not (phases := unit.phases):
        return
    yield from (Passage(""), heading("Phases"), Passage(phase_summary(unit), GOLD, lead=phase_label(unit)))
    form = unit
    for number, phase in enumerate(phases.later[phases.taken :], start=phases.taken + 2):
        if number - 2 < phases.begun:
            when = "It has begun."
        else:
            gate = (
                " Damage stops there until its form changes, as the next turn starts." if phase.gate else ""
            )
            when = f"At {threshold(form, phase)} HP ({phase.below}%).{gate}"
            when += f" At once: {effects_text(phase.effects, words)}." if phase.effects else ""
        yield Passage(when, lead=f"Phase {number}")
        form, last = in_form(unit, number), form
        yield from (Passage(change, DIM, indent=LEAD_WIDTH) for change in _changes(last, form, words))
