"""The page of controls for row battles."""

from game.ui.kit.page import Passage, heading

_CONTROLS = (
    (
        "Click, or ↑ ↓ and Enter",
        "Choose an action, then its target. A click on a target uses the highlighted action.",
    ),
    ("← →", "Change tab: Overdrive, Action, Quick, Item, Tactics. While aiming, change target."),
    ("1–9", "Choose that line of the menu"),
    ("Esc or right-click", "Stop aiming"),
    (
        "C · W · B · O",
        "Switch the combo · the weapon · how far markers move · whether Quicken or Slow is first",
    ),
    ("X · N", "Switch the status to lift · the second target"),
    ("D · R", "Defend · Reposition"),
    ("U", "When to be asked about Luck: when it is worthwhile, always, or never"),
    ("G · T", "Let the AI give this order · type it"),
    ("I, or right-click", "A unit's sheet"),
)


def controls() -> list[Passage]:
    return [heading("A turn of a row battle"), *(Passage(text, lead=keys) for keys, text in _CONTROLS)]
