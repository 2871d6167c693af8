"""The row of buttons that says who controls a side."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from components.units import Side
from game.ai import LEVELS
from game.ui.battle.views import view_module
from game.ui.fight import HUMAN
from game.ui.kit.canvas import Canvas, Target
from game.ui.kit.palette import side_color
from game.ui.kit.toggles import chip

# Round a button's word, in letters.
_MARGIN = 2
_LEVELS = {
    "random": "The computer gives legal orders at random.",
    "easy": "The computer plays simply, and makes mistakes.",
    "casual": "The computer plays as a newcomer would.",
    "normal": "The computer plays a sound game.",
    "hard": "The computer plays as well as it can.",
}


def controller_text(rules: str, side: Side, who: str) -> str:
    if who == HUMAN:
        return "A person gives this side's orders."
    own = view_module(rules).OPPONENTS if side == "enemy" else {}
    return own.get(who) or _LEVELS.get(who, "The computer gives this side's orders.")


def paint_controllers(
    canvas: Canvas, strip: FRect, rules: str, side: Side, current: str, hand_to: Callable[[str], object],
    only_levels: bool = False,
) -> None:  # fmt: skip
    """With `only_levels`, a person is not on offer, and a button's id is just its level."""
    everyone: Sequence[str] = LEVELS if only_levels else (HUMAN, *LEVELS)
    # A longer word gets a wider button, so that six fit a narrow strip at one size of type.
    a_letter, x = (strip.width + 3) / sum([len(who) + _MARGIN for who in everyone]), strip.x
    for who in everyone:
        pitch = a_letter * (len(who) + _MARGIN)
        cell, name = FRect(x, strip.y, pitch - 3, strip.height), f"{side}:{who}"
        x += pitch
        tip = controller_text(rules, side, who)
        target = Target(who if only_levels else name, cell, partial(hand_to, who), tip=tip)
        chip(canvas, target, who.title(), who == current, side_color(side))
