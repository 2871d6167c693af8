"""A part's knobs: what turning and comparing them gives, and a row of buttons for one."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.demos.knobs import Setting, value_names
from game.scenario.validate.models import Knob
from game.ui.kit.canvas import Canvas, Target
from game.ui.kit.palette import GOLD
from game.ui.kit.toggles import chip
from game.ui.slides.talk_pages import Section

_SIZE, _ARROW = 14, 30


def _with(setting: Setting, knob: int, place: int) -> Setting:
    return *setting[:knob], place, *setting[knob + 1 :]


def turned(section: Section, knob: int, place: int, beside: bool = False) -> Section:
    """`beside` turns the right of a comparison. Sides that would be the same change places."""
    left, right = section.setting, section.against
    if beside and right:
        new = _with(right, knob, place)
        return section._replace(setting=right if new == left else left, against=new)
    new = _with(left, knob, place)
    return section._replace(setting=new, against=left if new == right else right)


def stepped(section: Section, knob: int, beside: bool = False) -> Section:
    """On to the knob's next value, past any that would make a comparison's sides the same."""
    ours, theirs = section.setting, section.against
    if beside and theirs:
        ours, theirs = theirs, ours
    count = len(section.demo.knobs[knob].values)
    places = [(ours[knob] + distance) % count for distance in range(1, count)]
    place = next((n for n in places if _with(ours, knob, n) != theirs), (ours[knob] + 1) % count)
    return turned(section, knob, place, beside)


def compared(section: Section, before: Setting | None = None) -> Section:
    """Beside the setting `before`, or else the first knob's next value. If it was a comparison, it ends."""
    if section.against and section.outcomes is None:
        return section._replace(against=None)
    against = section.against or (before if before != section.setting else None)
    return section._replace(against=against or stepped(section, 0).setting, outcomes=None)


def tabled(section: Section) -> Section:
    """Each knob's outcomes in turn, and then the captions again."""
    knob = 0 if section.outcomes is None else section.outcomes + 1
    return section._replace(outcomes=knob if knob < len(section.demo.knobs) else None)


def paint_values(
    canvas: Canvas, row: FRect, name: str, knob: Knob, chosen: int, choose: Callable[[int], object],
    color: str = GOLD,
) -> None:  # fmt: skip
    """Every value if they fit, and otherwise the chosen one between arrows."""
    names = value_names(knob)
    widths = [canvas.measure(each, _SIZE, "medium") + 13 for each in names]
    spare = min(40, (row.width - sum(widths)) / len(names))
    cells = [(each, place, widths[place] + spare) for place, each in enumerate(names)]
    if spare < 0:
        before, after = (chosen - 1) % len(names), (chosen + 1) % len(names)
        cells = [("←", before, _ARROW), (names[chosen], chosen, row.width - 2 * _ARROW), ("→", after, _ARROW)]
    x = row.x
    for label, place, width in cells:
        cell = FRect(x, row.y, round(width) - 3, row.height)
        chip(
            canvas,
            Target(f"{name}:{place}:{label}", cell, partial(choose, place)),
            label,
            place == chosen,
            color,
        )
        x += width
