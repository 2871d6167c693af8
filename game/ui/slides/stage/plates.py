"""What is written by a figure on a slide. It has room of its own, and so covers no face."""

from collections.abc import Sequence

from pygame import FRect

from game.ui.battle.shared.motion import FLOAT_TIME, draining
from game.ui.battle.shared.numbers import signed
from game.ui.battle.stage.actors import Actor
from game.ui.battle.stage.animator import FLOURISH_TIME
from game.ui.battle.stage.moments import FLOURISHES
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import ALARM, ENEMY, GOLD, HP, INK, TEXT, mix, side_color
from game.ui.kit.widgets import bar
from game.ui.slides.marks import Chip, paint_chip
from game.ui.slides.stage.camera import CHIP_LINE, HEADROOM, PLATE
from game.ui.slides.stage.subject import StageSubject, units_in
from systems.core.events import BarsChanged
from systems.mechanics.morale import MoraleChanged
from systems.turn_order.events import TurnOpened

MOST_CHIPS = 4
_LARGE, _SMALL = 56, 24
# A caption is held less than this many seconds after its event.
_JUST_NOW = 0.7


def chips_of(actor: Actor, facts: Sequence[Chip]) -> list[Chip]:
    """Its badges by name. Those that there is no room for are counted."""
    chips = list(facts)
    for badge in actor.badges:
        name = badge.tip.partition("\n")[0]
        chips.append(
            Chip(f"{name} {badge.mark}" if badge.mark.isdecimal() else name, badge.color, badge.icon)
        )
    if len(chips) > MOST_CHIPS:
        chips[MOST_CHIPS - 1 :] = [Chip(f"{len(chips) - MOST_CHIPS + 1} more", TEXT, "plus")]
    return chips


def _shares_the_blow(subject: StageSubject, name: str) -> bool:
    blow, (_, own) = subject.event(BarsChanged), subject.stage.blows.get(name, (0, None))
    return bool(blow and own and own.label == blow.label and own in subject.turn)


def _risen(subject: StageSubject, name: str) -> tuple[Chip | None, Chip | None]:
    """A held picture keeps only what has to do with its caption."""
    stage, time, event = subject.stage, subject.view.time, subject.step.event
    fresh = [f for f in stage.floaters if f.unit == name and 0 <= time - f.time < FLOAT_TIME]
    if subject.has_landed:
        is_about_it = event and name in units_in(event) and not isinstance(event, TurnOpened)
        fresh = [f for f in fresh if is_about_it and time - f.time < _JUST_NOW]
        if not is_about_it and _shares_the_blow(subject, name):
            fresh = [f for f in stage.floaters if f.unit == name and f.big]
    large, small = (
        next((Chip(f.text, f.color, f.icon) for f in reversed(fresh) if f.big == big), None)
        for big in (True, False)
    )
    flourish = stage.flourish
    if flourish and name in flourish.targets and 0 <= time - flourish.time < FLOURISH_TIME:
        word = Chip(*FLOURISHES[flourish.kind])
        return (large, word) if large else (word, small)
    return large, small


def callouts(subject: StageSubject, name: str, chips: Sequence[Chip]) -> tuple[Chip | None, Chip | None]:
    """The large and the small words by a unit: what has just befallen it, or what it is using."""
    large, small = _risen(subject, name)
    if small and any(chip.text.startswith(small.text) for chip in chips):
        small = None
    # A change that the caption is about has a panel.
    if small and small.icon == "morale" and (swing := subject.event(MoraleChanged)) and swing.unit == name:
        small = None
    blows = subject.blows_on(name)
    if subject.has_landed and subject.step.is_summary:
        change = sum(blow.hp_change for blow in blows)
        return Chip(signed(change), HP if change > 0 else ALARM, "heart") if change else None, None
    if subject.has_landed and blows and not (subject.use and subject.use.name.startswith(blows[0].label)):
        return large, Chip(blows[0].label, GOLD) if blows[0].label else small
    action = subject.stage.action if subject.use or not subject.has_landed else None
    if action and action.unit == name and not (small and getattr(subject.step.event, "unit", "") == name):
        small = Chip(action.name, GOLD)
    return large, small


def paint_callouts(canvas: Canvas, rect: FRect, large: Chip | None, small: Chip | None) -> None:
    """Upward from the foot of `rect`, which is HEADROOM tall at full size."""
    scale, y = rect.height / HEADROOM, rect.bottom
    if large:
        size = _LARGE * scale * (0.9 if small else 1.15)
        size = min(size, rect.width / (canvas.measure(large.text, 40, "display") / 40 + 1))
        lead, y = size * 0.85 if large.icon else 0, y - size / 2
        color, x = mix(large.color, TEXT, 0.25), rect.centerx + lead / 2
        width = canvas.text(large.text, x, y, size, color, "display", 0.5, outlined=True)
        for tint, drop in ((INK, 2), (large.color, 0)) if large.icon else ():
            canvas.icon(large.icon, x - (width + lead) / 2 + drop, y + drop, size * 0.72, tint)
        y -= size / 2
    if small:
        size = (_SMALL if large else 30) * scale
        paint_chip(canvas, small, rect.centerx, y - size * 0.7 - (0 if large else 6), size, rect.width)


def paint_plate(
    canvas: Canvas, rect: FRect, subject: StageSubject, actor: Actor, chips: Sequence[Chip]
) -> None:
    """The chips hang under `rect`."""
    scale, health, who = rect.height / PLATE[1], actor.health, actor.who
    color, room = ENEMY if who.side == "enemy" else HP, rect.inflate(-20 * scale, 0)
    canvas.box(rect, INK, side_color(who.side), 6 * scale, 2, 0.92)
    y = rect.y + 22 * scale
    used = canvas.text(str(health.hp), room.right, y, 32 * scale, color, "display", 1, room.width / 2)
    canvas.text(who.name, room.x, y, 28 * scale, TEXT, "medium", room=max(1, room.width - used - 6 * scale))
    began, blow = subject.stage.blows.get(who.id, (0, None))
    lost = -blow.hp_change * min(1, draining(subject.view.time - began)) if blow else 0
    if subject.has_landed:
        # The loss that the caption is about stays on the bar.
        lost = -sum(each.hp_change for each in subject.blows_on(who.id))
    track = FRect(room.x, rect.y + 42 * scale, room.width, max(3, 16 * scale))
    bar(canvas, track, health.hp, health.maximum, color, 0, lost)
    for number, chip in enumerate(chips):
        y = rect.bottom + ((number + 0.5) * CHIP_LINE + 2) * scale
        paint_chip(canvas, chip, rect.centerx, y, 24 * scale, rect.width)
