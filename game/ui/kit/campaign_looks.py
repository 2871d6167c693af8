"""The icons, colours and short labels of the campaign's rules."""

from game.campaign.model.perks import Perk
from game.campaign.model.state import Die
from game.ui.kit.palette import ALARM, ALLY, DIM, FAINT, GOLD, HP, MADNESS, SP
from systems.zobo.stats import STATS

STAT_ICONS = {"fortitude": "heart", "prudence": "mind", "temperance": "speech", "justice": "rush"}
CHECK_ICONS = {"physical": "fist", "mental": "mind", "social": "speech"}
TOLL_ICONS = {"body": "heart", "resist": "shield", "skill": "skill"}
BAR_COLORS = {"hp": HP, "sp": SP, "mp": MADNESS, "lp": GOLD}
VERDICTS = {
    "success": ("Success", "check", ALLY),
    "failure": ("Failure", "close", DIM),
    "death": ("Death", "skull", ALARM),
    "madness": ("Madness", "madness", MADNESS),
}


def signed(number: float) -> str:
    return f"{number:+g}".replace("-", "−")


def slot_name(slot: str) -> str:
    return {"head-1": "Top of head", "head-2": "Side of head"}.get(slot) or slot.replace(
        "-", " "
    ).capitalize()


def numbers_of(perk: Perk) -> str:
    keys = (*STATS, "might", "guard", "weight")
    return ", ".join(f"{signed(getattr(perk, key))} {key.title()}" for key in keys if getattr(perk, key))


def die_color(die: Die) -> str:
    return FAINT if die.void else ALLY if die.passed else ALARM
