"""Everything about a unit: in short for a tooltip, and in full on a page."""

from collections.abc import Iterator

from components.effects import Passive
from components.grid import COLORS, Ability, Attack, Weapon
from game.ui.battle.mechanics.table import describe_mechanics
from game.ui.battle.zobo.prediction.notes import MADNESS_TEXTS
from game.ui.kit.page import Passage, heading
from systems.core.arithmetic import number_text, plain
from systems.core.narration import count
from systems.zobo.board import GridUnit
from systems.zobo.legality import left
from systems.zobo.readiness import waits
from systems.zobo.stats import EX_ABOVE, STATS, stat_level

_EX_EFFECTS = (
    "survives one lethal step",
    "feels no fear",
    "rerolls a failed die in checks",
    "one more action",
)


def attack_text(attack: Attack) -> str:
    reach = attack.reach
    shape = "" if reach.shape == "line" else "area" if reach.shape == "drawn" else reach.shape
    facts = (
        f"{attack.damage} {attack.color.title()}" if attack.damage else "",
        shape,
        f"range {reach.range}" if reach.shape != "drawn" else "",
        count(reach.targets, "target") if reach.targets else "",
        "hits allies too" if reach.friendly_fire else "",
        "breaks structures" if reach.extreme else "",
    )
    return ", ".join(filter(None, facts))


def _weapon_text(weapon: Weapon) -> str:
    least, most = weapon.wind_up
    speed = {
        "slow": f"; slow: {least} to {most} Wind Ups, +{weapon.per_charge} for each extra",
        "fast": f"; fast: a Flurry has up to {weapon.flurry} hits"
        if weapon.flurry < 6
        else "; fast: it can Flurry",
    }
    return attack_text(weapon.attack) + speed.get(weapon.speed, "")


def ability_text(unit: GridUnit, ability: Ability, turn: int) -> str:
    wait = None if ability.tier else waits(unit, turn).get(ability.id)
    facts = (
        "Overdrive, on a full Drive gauge" if ability.tier == "overdrive" else "",
        f"Finisher, at Morale ±{ability.threshold}" if ability.tier == "finisher" else "",
        attack_text(ability.attack) if ability.attack else "",
        f"a move of {count(ability.distance, 'square')}" if ability.kind == "move" else "",
        f"free, at the turn's {ability.timing}" if ability.kind == "skill" else "",
        f"fires by itself every {count(ability.every, 'turn')}" if ability.every else "",
        count(ability.wind_up, "Wind Up") if ability.wind_up else "",
        f"once in {count(ability.cooldown, 'turn')}" if ability.cooldown > 1 else "",
        f"ready in {count(wait, 'turn')}" if wait else "",
        ("told" if ability.attack.tell else "no tell") if ability.attack and unit.side == "enemy" else "",
    )
    return f"{ability.text} ({'; '.join(filter(None, facts))})".strip()


def _passive_text(passive: Passive) -> str:
    whose = "" if passive.against is None else " from some foes"
    facts = (
        f"{passive.when}: {', '.join(effect.describe() for effect in passive.effects)}"
        if passive.when
        else "",
        f"{passive.dealt:+} damage" if passive.dealt else "",
        f"takes ×{number_text(plain(passive.taken))}{whose}" if plain(passive.taken) != 1 else "",
    )
    return passive.text or "; ".join(filter(None, facts))


def _resistances(unit: GridUnit) -> str:
    factors = zip(COLORS, unit.sheet.resist, strict=True)
    return " · ".join(f"{color.title()} ×{number_text(plain(factor))}" for color, factor in factors)


def _conditions(unit: GridUnit, turn: int) -> Iterator[tuple[str, str]]:
    yield from describe_mechanics(unit, turn)
    if unit.state == "insane":
        yield (
            "Insane",
            f"{MADNESS_TEXTS[unit.sheet.madness].capitalize()}. An ally's White hits cure it at full SP.",
        )
    for applied in unit.statuses:
        yield (
            applied.status.passive.name,
            f"{_passive_text(applied.status.passive)} ({count(applied.turns, 'turn')})",
        )


def summary(unit: GridUnit, turn: int) -> str:
    sheet = unit.sheet
    lines = [
        f"{unit.name}, level {unit.level}",
        sheet.text,
        f"{sheet.weapon.attack.name}: {_weapon_text(sheet.weapon)}",
    ]
    lines += [f"{count(sheet.actions, 'action')}, at most {count(left(sheet, ())[1], 'move')}"]
    lines += [f"Takes {_resistances(unit)}", *(f"{name}: {text}" for name, text in _conditions(unit, turn))]
    return "\n".join(filter(None, [*lines, "Right-click or press I for the whole sheet."]))


def passages(unit: GridUnit, turn: int) -> Iterator[Passage]:
    sheet, weapon = unit.sheet, unit.sheet.weapon
    if sheet.text:
        yield Passage(sheet.text)
    mind = "" if unit.sp is None else f" · SP {unit.sp} / {unit.max_sp}"
    yield Passage(f"HP {unit.hp} / {unit.max_hp}{mind}", lead=f"Level {unit.level}")
    _, moves, attacks = left(sheet, ())
    caps = f"at most {count(moves, 'move')} and {count(attacks, 'attack')}"
    yield Passage(
        f"{sheet.actions} a turn; {caps}{'; it yields to players' if sheet.yields else ''}", lead="Actions"
    )
    yield Passage(_resistances(unit), lead="Damage taken")
    for stat, value, effect in zip(STATS, sheet.stats, _EX_EFFECTS, strict=False):
        yield Passage(
            f"{value}, {f'EX: {effect}' if value > EX_ABOVE else f'level {stat_level(value)}'}",
            lead=stat.title(),
        )
    if sheet.stats:
        yield Passage(MADNESS_TEXTS[sheet.madness].capitalize(), lead="When insane")
    yield from (Passage(text, lead=name) for name, text in _conditions(unit, turn))
    yield from (Passage(""), heading("Attacks and abilities"))
    told = "; told" if weapon.attack.tell else ""
    yield Passage(f"{weapon.text} ({_weapon_text(weapon)}{told})".strip(), lead=weapon.attack.name)
    for special in weapon.specials:
        due = special.every - unit.ready.swings % special.every
        yield Passage(
            f"Every {special.every} attacks, next in {due}: {attack_text(special.attack)}",
            lead=special.attack.name,
        )
    yield from (Passage(ability_text(unit, ability, turn), lead=ability.name) for ability in sheet.abilities)
    yield from (Passage(_passive_text(passive), lead=passive.name) for passive in unit.passives.own)
    if sheet.gear:
        yield from (Passage(""), heading("Suit and gifts"))
    for kind, name, text in sheet.gear:
        slot = f"level {sheet.suit_level} suit" if kind == "suit" else kind.replace("-", " ")
        yield Passage(f"{text} ({slot})".strip(), lead=name)
