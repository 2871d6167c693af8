"""Plain words for the settings."""

from collections.abc import Mapping
from typing import NamedTuple

from game.edit.settings import Setting, Value
from game.scenario.validate.fields import titled


class Wording(NamedTuple):
    label: str
    icon: str
    # What the setting is for, said of any value that has no sentence of its own.
    about: str = ""
    # A value's name, and what it means.
    values: Mapping[Value, tuple[str, str]] = {}


_SCENERY = Wording(
    "Scenery", "eye", "Where the fight takes place. It changes the look, and none of the rules."
)
_SETTINGS = {
    "initiative": Wording(
        "Turn order",
        "hourglass",
        values={
            "weight": ("Weight", "Everyone adds a d6 to their Weight, and the lowest goes first."),
            "high-roll": (
                "High Roll",
                "Everyone rolls once for the whole fight, and the highest goes first.",
            ),
            "action-value": (
                "Action Value",
                "Speed sets the wait between turns, so the fast act more often.",
            ),
            "listed": ("As listed", "No dice: units act in the order in which the set-up lists them."),
        },
    ),
    "stage": _SCENERY,
    "theme": _SCENERY,
    "choose_rows": Wording(
        "Starting rows",
        "swap",
        values={
            False: ("Usual", "Every hero starts in their usual row, front or back."),
            True: ("Chosen", "Each hero is asked for a row before the fight begins."),
        },
    ),
    "black_counts": Wording(
        "Black damage",
        "black",
        values={
            "twice": ("Counts twice", "A monster without SP takes both halves of Black damage on its HP."),
            "once": ("Counts once", "A monster without SP takes only one half of Black damage on its HP."),
        },
    ),
    "weaker_monsters": Wording(
        "Weak monsters",
        "suit",
        values={
            "halve": ("Halve", "Each level that a monster is below a hero's suit halves its damage."),
            "subtract": (
                "Subtract",
                "Each level below the suit takes 50% off; a hit still deals at least 1.",
            ),
        },
    ),
    "max_rounds": Wording(
        "Round limit", "clock", "A fight that is still undecided after this many rounds ends in a draw."
    ),
}


def wording(setting: Setting) -> Wording:
    """An option that is not listed here is explained by the description of its model's field."""
    name = setting.key[-1]
    return _SETTINGS.get(name) or Wording(titled(None, name).capitalize(), "sliders", setting.about)


def value_words(setting: Setting, value: Value) -> tuple[str, str]:
    words = wording(setting)
    plainly = ("On" if value else "Off") if isinstance(value, bool) else titled(None, str(value))
    return words.values.get(value, (plainly, words.about))
