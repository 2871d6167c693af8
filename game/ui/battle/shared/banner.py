"""A line that stops the fight to be read: a trigger's, or a goal's as it ends the fight."""

from typing import NamedTuple

from pygame import FRect

from game.ui.battle.shared.motion import is_calm
from game.ui.kit.canvas import Canvas, leading
from game.ui.kit.easing import ease
from game.ui.kit.palette import ALARM, ALLY, GOLD, INK, PANEL, TEXT, mix
from game.ui.kit.widgets import portrait
from systems.core.events import Event
from systems.objectives.events import GoalMet, TriggerFired

_TO_NOTICE, _PER_LETTER, _LONGEST, _SLIDE_TIME = 1.1, 0.05, 9.0, 0.15
_WIDEST, _MOST_LINES = 560, 6
_GOALS = {
    "win": ("Objective met", ALLY, "objective"),
    "lose": ("Objective lost", ALARM, "skull"),
    "bonus": ("Bonus", GOLD, "star"),
}


class Banner(NamedTuple):
    heading: str
    text: str
    color: str
    icon: str
    # The figure and the side of whoever speaks, if anyone does.
    face: tuple[str, str] | None = None

    @property
    def lasts(self) -> float:
        return min(_LONGEST, _TO_NOTICE + _PER_LETTER * len(self.text))


def banner_of(event: Event) -> Banner | None:
    """A trigger with no line and no name shows only by what it does."""
    if isinstance(event, GoalMet):
        heading, color, icon = _GOALS[event.kind]
        return Banner(heading, event.text, color, icon)
    if isinstance(event, TriggerFired):
        name = "" if event.name == f"Trigger {event.trigger}" else event.name
        if name or event.say:
            return Banner(name, event.say, GOLD, "speech" if event.say else "trigger")
    return None


def paint_banner(canvas: Canvas, banner: Banner, area: FRect, since: float, at_foot: bool = False) -> None:
    """At the top of an area, or at its foot."""
    if not 0 <= since < banner.lasts:
        return
    indent = 82 if banner.face else 56
    words = max(canvas.measure(banner.text, 19), canvas.measure(banner.heading.upper(), 18, "display"))
    width = round(min(_WIDEST, area.width - 24, indent + words + 26))
    lines = min(_MOST_LINES, len(canvas.wrap(banner.text, width - indent - 18, 19))) if banner.text else 0
    height = max(74 if banner.face else 54, 22 + (24 if banner.heading else 0) + lines * leading(19))
    rect = FRect(0, 0, width, height).move_to(midtop=(area.centerx, area.y + 40))
    if at_foot:
        rect.bottom = area.bottom - 16
    if not is_calm():
        rect.y += 14 * (1 - ease(since / _SLIDE_TIME))
    canvas.stamp(_paint, rect, banner, indent, lines)


def _paint(canvas: Canvas, rect: FRect, banner: Banner, indent: int, lines: int) -> None:
    canvas.panel(rect, banner.color, mix(banner.color, PANEL, 0.8), INK, 10, 2)
    if banner.face:
        portrait(canvas, *banner.face, FRect(12, rect.centery - 27, 54, 54), banner.color)
    else:
        canvas.icon(banner.icon, 29, rect.centery, 28, banner.color)
    room = rect.width - indent - 18
    y = rect.centery - ((24 if banner.heading else 0) + lines * leading(19)) / 2
    if banner.heading:
        canvas.text(banner.heading.upper(), indent, y + 11, 18, banner.color, "display", room=room)
        y += 24
    if lines:
        canvas.paragraph(banner.text, indent, y, room, 19, TEXT, lines)
