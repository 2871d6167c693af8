"""Flags, attacks and reactions in the player's words, with the fight's own house numbers."""

from collections import Counter

from components.finisher import Attack, FinisherRules
from game.ui.battle.shared.numbers import signed
from game.ui.kit.palette import ELEMENT, GOLD
from systems.finisher import attacks

FLAG_ICONS = {
    "power": "strong",
    "speed": "agile",
    "homing": "homing",
    "barrier-break": "shatter",
    "exhausted": "falter",
    "cripple": "boot",
    "psych": "psych",
    "quip": "quip",
    "banish": "banish",
    "purify": "purify",
    "barrage": "barrage",
    "bind-break": "chain",
    "splash": "splash",
}
REACTION_ICONS = {
    "accept": "accept",
    "dodge": "dodge",
    "brace": "shield",
    "counter": "counter",
    "cover": "cover",
}


def flag_name(flag: str) -> str:
    return flag.replace("-", " ").title()


def flag_text(flag: str, house: FinisherRules) -> str:
    return {
        "power": "Hits harder, and slower. Stacks",
        "speed": "Hits faster, and softer. Stacks",
        "homing": f"A Dodge keeps {house.broken_strength}% of its worth",
        "barrier-break": f"A Brace keeps {house.broken_strength}% of its worth",
        "exhausted": f"Weakens the target for {house.exhausted_turns} turns",
        "cripple": f"Weakens; {house.cripple_chance}% to do so badly",
        "psych": f"+{house.psych_morale} Morale on a hit",
        "quip": f"−{house.quip_morale} to the target's Morale",
        "banish": f"{house.banish_damage}% on the Darkness, else none",
        "purify": f"{house.purify_damage}% damage on the Darkness",
        "barrage": f"A d20 sets damage, from {house.barrage_least}%",
        "bind-break": f"Clears own debuffs; {house.bind_break_mana} Mana",
        "splash": f"Up to {house.splash_targets} targets, at {house.splash_damage}%",
    }[flag]


def flags_text(attack: Attack) -> str:
    return ", ".join(
        flag_name(flag) + (f" ×{n}" if n > 1 else "") for flag, n in Counter(attack.flags).items()
    )


def tier_name(attack: Attack) -> str:
    return "Demoted Finisher" if attack.demoted else attacks.TIER_NAMES[attack.tier]


def attack_icon(attack: Attack) -> tuple[str, str]:
    """And its colour."""
    if attack.tier == "finisher":
        return "finisher", GOLD
    icon = "spell" if attack.type == "magical" else "fist" if attack.reach == "melee" else "target"
    return icon, ELEMENT[attack.type]


def attack_text(attack: Attack, house: FinisherRules) -> str:
    facts = (
        f"{tier_name(attack)} of level {attack.level}",
        f"{attack.type} {attack.reach}",
        f"{attacks.mana(attack, house)} Mana",
        f"Speed {signed(attacks.speed(attack, house))}",
        f"Morale ±{attacks.threshold(attack, house)}" if attack.tier == "finisher" else "",
        flags_text(attack),
    )
    return "; ".join(filter(None, facts))


def reaction_text(reaction: str, house: FinisherRules, strength: int) -> str:
    def worth(amount: int) -> int:
        return amount * strength // 100

    return {
        "accept": f"Take it, and gain {worth(house.accept_mana)} Mana",
        "dodge": f"−{worth(house.dodge_chance)} to be hit",
        "brace": f"{worth(house.brace_damage)}% less damage",
        "counter": f"Strike back at level {worth(house.counter_level)}",
        "cover": f"An ally takes it, {worth(house.cover_damage)}% less",
    }[reaction]
