"""Attacks, abilities and passives in words."""

import re
from collections.abc import Iterable, Mapping

from components.effects import ONE, Conditions, Passive
from components.grid import COLORS, Ability, Attack, Weapon
from game.ui.battle.shared.effect_words import effects_text
from systems.core.arithmetic import number_text, plain
from systems.core.text import count, titled
from systems.objectives.base import HOLDER, Words, clause
from systems.zobo.board import GridUnit
from systems.zobo.readiness import barred, cooldowns

# When a passive fires, and who its plain target is then.
_MOMENTS = {
    "fight-start": ("as it joins the fight", ""),
    "turn-start": ("as a turn starts", ""),
    "turn-end": ("as a turn ends", ""),
    "hit": ("when it hits", "its target"),
    "hurt": ("when hurt", "the attacker"),
    "fall": ("as it falls", ""),
}
_TILE_MOMENTS = {
    "enter": ("when entered", ""),
    "turn-end": ("as a turn ends on it", ""),
    "fall": ("as it breaks or runs out", ""),
}
_ASPECTS = {"front": " from the front", "flank": " from a flank", "back": " from behind", None: ""}
# The words in which an author's text may state a number.
_SPELT = {
    "0": "nothing|no", "0.5": "half|halve[sd]", "50": "half", "1.5": "half as much again",
    "0.8": "a fifth less", "2": "two|twice|doubles?|second|next turn", "3": "three|third", "4": "four",
    "5": "five", "6": "six", "7": "seven", "8": "eight", "9": "nine", "10": "ten",
}  # fmt: skip


def _listed(facts: Iterable[str], between: str = "; ") -> str:
    return between.join(filter(None, facts))


def unless_said(text: str, facts: str) -> str:
    """The facts, unless there is an author's text and it has all their numbers."""
    numbers = set(re.findall(r"\d+(?:\.\d+)?", facts)) - {"1"}
    ways = ("|".join(filter(None, (re.escape(number), _SPELT.get(number)))) for number in numbers)
    return "" if text and all(re.search(rf"\b({way})\b", text, re.IGNORECASE) for way in ways) else facts


def with_facts(text: str, facts: str) -> str:
    """An author's text, and after it what the rules will do."""
    return f"{text} ({facts})".strip() if facts else text


def words_for(unit: GridUnit, units: Mapping[str, GridUnit]) -> Words:
    """For what a unit holds, among the units of its fight."""
    return Words({**{name: other.name for name, other in units.items()}, HOLDER: unit.name})


def _only_if(conditions: Conditions, words: Words) -> str:
    return f"only if {clause(conditions, words)}" if conditions else ""


def resistances(unit: GridUnit) -> str:
    factors = zip(COLORS, unit.sheet.resist, strict=True)
    return " · ".join(f"{color.title()} ×{number_text(plain(factor))}" for color, factor in factors)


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
        f"leaves {titled(None, attack.leaves)}" if attack.leaves else "",
    )
    return _listed(facts, ", ")


def attack_facts(attack: Attack, words: Words, said: str = "") -> str:
    """`said` is the author's text, if it is shown too."""
    return _listed((attack_text(attack), unless_said(said, effects_text(attack.effects, words))))


def weapon_text(weapon: Weapon, words: Words) -> str:
    least, most = weapon.wind_up
    extra = f", +{weapon.per_charge} for each extra" if weapon.per_charge else ""
    speed = {
        "slow": f"slow: {least} to {most} Wind Ups{extra}",
        "fast": f"fast: a Flurry has up to {weapon.flurry} hits"
        if weapon.flurry < 6
        else "fast: it can Flurry",
    }
    return _listed((attack_facts(weapon.attack, words, weapon.text), speed.get(weapon.speed, "")))


def _move_text(move: Ability) -> str:
    text = f"a {'leap' if move.leap else 'move'} of {count(move.distance, 'square')}"
    if not move.impact:
        return text
    recoil = ", and takes that itself" if move.recoil else ""
    return f"{text} that deals {move.impact.damage} {move.impact.color.title()} to what stops it{recoil}"


def is_told(attack: Attack, tells: str) -> bool:
    """`tells` is the fight's option."""
    return tells == "all" or (tells == "some" and attack.tell)


def telling(attack: Attack, tells: str) -> str:
    return "told" if is_told(attack, tells) else "no tell"


def ability_text(
    unit: GridUnit, ability: Ability, turn: int, words: Words, is_at_hand: bool = True, tells: str = "some"
) -> str:
    """One that is not `is_at_hand` belongs to a later form, so nothing is said of when it is ready."""
    wait = cooldowns(unit, turn).get(ability.id) if is_at_hand and not ability.tier else None
    is_barred = is_at_hand and bool(ability.conditions) and ability.id in dict(barred(unit, turn))
    strike = ability.attack or ability.impact
    facts = (
        "Overdrive, on a full Drive gauge" if ability.tier == "overdrive" else "",
        f"Finisher, at Morale ±{ability.threshold}" if ability.tier == "finisher" else "",
        attack_facts(ability.attack, words, ability.text) if ability.attack else "",
        _move_text(ability) if ability.kind == "move" else "",
        unless_said(ability.text, effects_text(ability.effects, words)),
        f"free, at the turn's {ability.timing}" if ability.kind == "skill" else "",
        f"fires by itself every {count(ability.every, 'turn')}" if ability.every else "",
        count(ability.wind_up, "Wind Up") if ability.wind_up else "",
        f"once in {count(ability.cooldown, 'turn')}" if ability.cooldown > 1 else "",
        f"ready in {count(wait, 'turn')}" if wait else "",
        _only_if(ability.conditions, words) + (", so not now" if is_barred else ""),
        telling(strike, tells) if strike and unit.side == "enemy" else "",
    )
    return with_facts(ability.text, _listed(facts))


def _firing(passive: Passive, words: Words, on_tile: bool) -> str:
    if not passive.when:
        return ""
    moment, target = (_TILE_MOMENTS if on_tile else _MOMENTS).get(passive.when, (passive.when, ""))
    if passive.once:
        moment += ", once" if passive.every == 1 else f", once in all, after {passive.every} times"
    elif passive.every > 1:
        moment += f", one time in {passive.every}"
    return f"{moment}: {effects_text(passive.effects, words, target)}"


def passive_facts(passive: Passive, words: Words, on_tile: bool = False) -> str:
    color = f" {passive.damage.title()}" if passive.damage else ""
    source = _ASPECTS[passive.hit_from] + ("" if passive.against is None else " from some foes")
    facts = (
        _firing(passive, words, on_tile),
        f"{passive.dealt:+}{color} damage" if passive.dealt else "",
        f"takes ×{number_text(plain(passive.taken))}{color}{source}" if passive.taken != ONE else "",
        f"an attacker loses {passive.reflects}% of the HP that its hit took" if passive.reflects else "",
        f"{'+' if passive.actions > 0 else '−'}{count(abs(passive.actions), 'action')}"
        if passive.actions
        else "",
        "cannot move" if passive.holds else "",
        "gives no orders" if passive.stuns else "",
        f"at {passive.below}% HP or less" if passive.below < 100 else "",
        _only_if(passive.conditions, words),
    )
    return _listed(facts)
