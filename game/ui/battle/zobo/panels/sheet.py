"""Everything about a unit: in short for a tooltip, and in full on a page."""

from collections.abc import Iterator, Mapping

from components.effects import Applied, Passive
from game.ui.battle.mechanics.table import describe_mechanics
from game.ui.battle.zobo.panels.phase_notes import phase_label, phase_passages, phase_summary
from game.ui.battle.zobo.panels.wording import (
    ability_text,
    attack_facts,
    passive_facts,
    resistances,
    telling,
    unless_said,
    weapon_text,
    with_facts,
    words_for,
)
from game.ui.battle.zobo.prediction.notes import MADNESS_TEXTS
from game.ui.kit.page import Passage, heading
from systems.core.text import capitalized, count, titled
from systems.effects.passives import carried, unmet
from systems.objectives.base import Words
from systems.zobo.board import GridUnit
from systems.zobo.legality import left
from systems.zobo.stats import EX_ABOVE, STATS, stat_level

Units = Mapping[str, GridUnit]
_ALONE: Units = {}
_EX_EFFECTS = (
    "survives one lethal step",
    "feels no fear",
    "rerolls a failed die in checks",
    "one more action",
)


def minds_its_facing(unit: GridUnit) -> bool:
    return any(passive.hit_from for passive in carried(unit))


def _passive_text(unit: GridUnit, passive: Passive, words: Words) -> str:
    facts = passive_facts(passive, words)
    facts = f"{facts}, so not now" if unmet(unit, passive.conditions) else unless_said(passive.text, facts)
    return with_facts(passive.text, facts) if passive.text else capitalized(facts)


def _status_text(applied: Applied, words: Words) -> str:
    status, facts = applied.status, passive_facts(applied.status.passive, words)
    stacks = f"{status.stacks} of {status.most_stacks} stacks; " if status.most_stacks > 1 else ""
    # Its own text speaks of one stack.
    now = f"{facts}; " if status.stacks > 1 and status.passive.text and facts else ""
    return f"{status.passive.text or capitalized(facts)} ({stacks}{now}{count(applied.turns, 'turn')})"


def _nature(unit: GridUnit, units: Units, words: Words) -> Iterator[tuple[str, str]]:
    """What sets it apart from a plain hero or monster."""
    sheet = unit.sheet
    if unit.identity.npc:
        aim = f"makes for {titled(None, sheet.heads_for)}" if sheet.heads_for else "keeps out of harm's way"
        yield (
            "NPC",
            f"It takes no orders, and {aim} unless its script says otherwise. Its plan is on the timeline.",
        )
    if unit.side == "neutral":
        yield "Thing", "It gives no orders, blocks the way, and can be hit by both sides."
    if sheet.part_of:
        owner = words.name(sheet.part_of)
        shares = f" {owner} loses {sheet.shares}% of the HP that it loses." if sheet.shares else ""
        yield "Part", f"It moves and falls with {owner}.{shares}"
    if parts := [name for name, other in units.items() if other.sheet.part_of == unit.id and other.present]:
        yield "Parts", f"{words.listed(parts)}. Its move fails if a part is blocked."
    if sheet.flies:
        yield "Flies", "It crosses tiles that block walking, and sets off no tile."
    if minds_its_facing(unit):
        yield "Facing", f"{unit.pos.facing.title()}: the way that it last walked or attacked."
    if unit.side != "player" and sheet.pushable != (sheet.size == (1, 1) and not sheet.part_of):
        yield "Pushes", "It can be pushed and pulled." if sheet.pushable else "It cannot be pushed or pulled."


def _pool(unit: GridUnit) -> str:
    sheet = unit.sheet
    return f" (usually {sheet.actions - sheet.extra_actions})" if sheet.extra_actions else ""


def _conditions(unit: GridUnit, turn: int, words: Words) -> Iterator[tuple[str, str]]:
    yield from describe_mechanics(unit, turn)
    if unit.state == "insane":
        yield (
            "Insane",
            f"{MADNESS_TEXTS[unit.sheet.madness].capitalize()}. An ally's White hits cure it at full SP.",
        )
    for applied in unit.statuses:
        yield applied.status.passive.name, _status_text(applied, words)


def summary(unit: GridUnit, turn: int, units: Units) -> str:
    """`units` is everyone in its fight."""
    sheet, words = unit.sheet, words_for(unit, units)
    notes = [*_nature(unit, units, words), *_conditions(unit, turn, words)]
    if unit.phases:
        notes.insert(0, (phase_label(unit), phase_summary(unit)))
    if unit.side == "neutral":
        lines = [unit.name, sheet.text]
        notes += [(each.name, passive_facts(each, words)) for each in unit.passives.own if not sheet.text]
    else:
        lines = [
            f"{unit.name}, level {unit.level}",
            sheet.text,
            f"{sheet.weapon.attack.name}: {weapon_text(sheet.weapon, words)}",
            f"{count(sheet.actions, 'action')}{_pool(unit)}, at most {count(left(sheet, ())[1], 'move')}",
        ]
    lines += [f"Takes {resistances(unit)}", *(f"{name}: {text}" for name, text in notes)]
    return "\n".join(filter(None, [*lines, "Right-click or press I for the whole sheet."]))


def _attack_passages(unit: GridUnit, turn: int, words: Words, tells: str) -> Iterator[Passage]:
    weapon = unit.sheet.weapon
    told = f"; {telling(weapon.attack, tells)}" if unit.side == "enemy" else ""
    yield Passage(with_facts(weapon.text, weapon_text(weapon, words) + told), lead=weapon.attack.name)
    for special in weapon.specials:
        due = special.every - unit.ready.swings % special.every
        yield Passage(
            f"Every {special.every} attacks, next in {due}: {attack_facts(special.attack, words)}",
            lead=special.attack.name,
        )


def passages(unit: GridUnit, turn: int, units: Units = _ALONE, tells: str = "some") -> Iterator[Passage]:
    """`units` is everyone in its fight, and `tells` is that fight's option."""
    sheet, words, is_thing = unit.sheet, words_for(unit, units), unit.side == "neutral"
    if sheet.text:
        yield Passage(sheet.text)
    mind = "" if unit.sp is None else f" · SP {unit.sp} / {unit.max_sp}"
    yield Passage(f"HP {unit.hp} / {unit.max_hp}{mind}", lead="Health" if is_thing else f"Level {unit.level}")
    if not is_thing:
        _, moves, attacks = left(sheet, ())
        caps = f"at most {count(moves, 'move')} and {count(attacks, 'attack')}"
        yields = "; it yields to players" if sheet.yields else ""
        yield Passage(f"{sheet.actions} a turn{_pool(unit)}; {caps}{yields}", lead="Actions")
    yield Passage(resistances(unit), lead="Damage taken")
    for stat, value, effect in zip(STATS, sheet.stats, _EX_EFFECTS, strict=False):
        yield Passage(
            f"{value}, {f'EX: {effect}' if value > EX_ABOVE else f'level {stat_level(value)}'}",
            lead=stat.title(),
        )
    if sheet.stats:
        yield Passage(MADNESS_TEXTS[sheet.madness].capitalize(), lead="When insane")
    for name, text in (*_nature(unit, units, words), *_conditions(unit, turn, words)):
        yield Passage(text, lead=name)
    if not is_thing:
        yield from (
            Passage(""),
            heading("Attacks and abilities"),
            *_attack_passages(unit, turn, words, tells),
        )
    elif sheet.abilities or unit.passives.own:
        yield from (Passage(""), heading("What it does"))
    yield from (
        Passage(ability_text(unit, each, turn, words, tells=tells), lead=each.name)
        for each in sheet.abilities
    )
    yield from (Passage(_passive_text(unit, each, words), lead=each.name) for each in unit.passives.own)
    yield from phase_passages(unit, words)
    if sheet.gear:
        yield from (Passage(""), heading("Suit and gifts"))
    for kind, name, text in sheet.gear:
        slot = f"level {sheet.suit_level} suit" if kind == "suit" else kind.replace("-", " ")
        yield Passage(f"{text} ({slot})".strip(), lead=name)
