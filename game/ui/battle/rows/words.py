"""Abilities, statuses and units in the player's words, and their icons."""

from collections.abc import Iterable, Iterator

from components.effects import Effect, Passive
from components.rows import LONG, Ability, Tool
from game.ui.battle.mechanics.table import describe_mechanics
from game.ui.battle.mechanics.widget import Badge
from game.ui.battle.stage.words import condition_text, whom_text, with_condition
from game.ui.kit.page import Passage, heading
from game.ui.kit.palette import ALARM, ALLY
from systems.core.amounts import amount_text
from systems.effects.passives import strongest
from systems.mechanics.momentum import written
from systems.rows.damage import DEFEND
from systems.rows.settled_effects import RowMove
from systems.rows.state import RowsUnit

WARD_ICONS = {"defend": "shield", "barrier": "barrier", "bubble": "bubble"}
WARD_TEXTS = {
    "defend": "less from each hit but Supreme, until its next turn",
    "barrier": "less from each hit, until the round and its next turn have both ended. Supreme destroys it",
    "bubble": "less from the next hit. Supreme destroys it",
}
_STATUS_ICONS = {
    "power": "power",
    "guard": "armor",
    "falter": "falter",
    "shatter": "shatter",
    "stalwart": "stalwart",
    "energize": "drive",
    "focus": "focus",
    "lucky": "luck",
    "toxin": "toxin",
    "burning": "fire",
    "shock": "shock",
}


def status_icon(status: str) -> str:
    return _STATUS_ICONS.get(status.rpartition("-")[2], "star")


def effect_text(effect: Effect) -> str:
    chance = f"{effect.chance}%: " if effect.chance < 100 else ""
    whom = "" if isinstance(effect, RowMove) else whom_text(effect)
    return f"{chance}{effect.describe()}{whom}"


def effects_text(effects: Iterable[Effect]) -> str:
    return ", ".join(map(effect_text, effects))


def ability_text(ability: Ability) -> str:
    facts = (
        f"a Finisher, at Morale ±{ability.threshold}" if ability.threshold else "",
        ability.kind if ability.kind != "other" else "",
        f"{ability.mp} MP" if ability.mp else "",
        f"{amount_text(ability.potency)} {ability.damage}" if ability.potency else "",
        f"{ability.cos} to hit" if ability.kind != "other" else "",
        f"{ability.targets} targets" if ability.targets > 1 else "",
        f"Scratch {ability.scratch}" if ability.scratch else "",
        condition_text(ability.conditions),
        effects_text(ability.effects),
        f"makes {written(ability.momentum, ability.momentum_bonus).title()}" if ability.momentum else "",
        *(f"with {kind.title()}: {effects_text(effects)}" for kind, effects in ability.combos),
    )
    return "; ".join(filter(None, facts))


def badges(unit: RowsUnit) -> Iterator[Badge]:
    """One for each ward and status."""
    stance = unit.stance
    wards = {"defend": DEFEND if stance.defending else 0, "barrier": stance.barrier, "bubble": stance.bubble}
    for ward, value in wards.items():
        if value:
            tip = f"{ward.title()}\nTakes {value} {WARD_TEXTS[ward]}."
            yield Badge(WARD_ICONS[ward], str(value), ALLY, tip)
    for status in strongest(unit):
        long = any(applied.status == status and applied.turns == LONG for applied in unit.passives.statuses)
        lasts = "Long: it lasts the battle." if long else "Short: it ends with the round."
        family = status.id[0].upper() if status.id[1:2] == "-" else ""
        tip = (
            f"{status.passive.name}\n{with_condition(status.passive.text, status.passive.conditions)} {lasts}"
        )
        mark = family + ("II" if status.power > 1 else "")
        yield Badge(status_icon(status.id), mark, ALARM if status.harmful else ALLY, tip)


def _defences(unit: RowsUnit) -> str:
    kit = unit.kit
    facts = (
        f"Armor {kit.armor}",
        f"shield {kit.shield}" if kit.shield else "",
        f"weak to {' and '.join(kit.weak).title()}" if kit.weak else "",
        f"resists {' and '.join(kit.resist).title()}" if kit.resist else "",
        f"protected from {', '.join(kit.protects).title()}" if kit.protects else "",
    )
    return " · ".join(filter(None, facts))


def _bars(unit: RowsUnit) -> str:
    kit, reserves = unit.kit, unit.reserves
    health = f"HP {unit.health.hp}/{unit.health.maximum}"
    return f"{health} · MP {reserves.mp}/{kit.max_mp} · LP {reserves.lp}/{kit.max_lp}"


def summary(unit: RowsUnit, round_number: int) -> str:
    lines = (
        unit.name,
        unit.kit.text,
        _bars(unit),
        " · ".join(f"{name} {text}" for name, text in describe_mechanics(unit, round_number)),
        _defences(unit),
        "Right-click or press I for the whole sheet.",
    )
    return "\n".join(filter(None, lines))


def _passive_text(passive: Passive) -> str:
    facts = [f"{n:+} {name.replace('_', ' ')}" for name, n in passive.bonuses]
    facts += [f"{passive.when}: {effects_text(passive.effects)}"] if passive.when else []
    return with_condition(passive.text or "; ".join(facts), passive.conditions)


def _tool_text(tool: Tool) -> str:
    facts = (
        amount_text(tool.potency) if tool.potency else "Implement",
        f"makes {tool.momentum.title()}" if tool.momentum else "",
        f"firearm, {tool.ammo} Ammo" if tool.ammo else "",
        *map(_passive_text, tool.properties),
    )
    return "; ".join(filter(None, facts))


def passages(unit: RowsUnit, round_number: int = 0) -> Iterator[Passage]:
    kit = unit.kit
    if kit.text:
        yield Passage(kit.text)
    yield Passage(_bars(unit), lead=f"Weight {unit.initiative.weight}")
    yield from (Passage(text, lead=name) for name, text in describe_mechanics(unit, round_number))
    yield Passage(_defences(unit), lead="Defences")
    for badge in badges(unit):
        name, _, text = badge.tip.partition("\n")
        yield Passage(text, lead=name)
    yield from (Passage(_tool_text(tool), lead=tool.name) for tool in (*kit.weapons[:-1], *kit.implements))
    yield from (Passage(_passive_text(passive), lead=passive.name) for passive in unit.passives.own)
    for slot in ("action", "quick", "overdrive", "dazed", "item"):
        if abilities := [ability for ability in (*kit.abilities, *kit.items) if ability.slot == slot]:
            yield heading("When Dazed" if slot == "dazed" else f"{slot}s")
            yield from (Passage(f"{a.text} ({ability_text(a)})".strip(), lead=a.name) for a in abilities)
    if kit.traits:
        yield heading("Class, race and gear")
        yield from (Passage(f"{text} ({kind})".strip(), lead=name) for kind, name, text in kit.traits)
