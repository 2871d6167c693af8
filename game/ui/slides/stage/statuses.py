"""A status or a ward as it is given, lessened or lifted."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from game.ui.battle.bouts import words as bout_words
from game.ui.battle.rows.words import WARD_ICONS, status_icon
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import ALARM, ALLY, DIM, GOLD, TEXT
from game.ui.slides.marks import Chip, paint_block_arrow, paint_chip, strike_out
from game.ui.slides.slide import Panel
from game.ui.slides.stage.subject import StageSubject
from systems.core.events import Damaged, StatusGained, StatusLost
from systems.core.text import count
from systems.rows.events import Declared, StatusInflicted, StatusRemoved, WardChanged
from systems.rows.statuses import Inflict

_SIZE = (820, 104)


class StatusChange(NamedTuple):
    """Read from left to right: what there was, what befell it, and what there is."""

    start: Chip
    cause: str
    end: Chip
    is_lifted: bool = False


def _chip(status: str, name: str, power: int, long: bool, harmful: bool) -> Chip:
    words = f"{'Long' if long else 'Short'} {name.removesuffix(' II')}{' II' if power > 1 else ''}"
    return Chip(words, ALARM if harmful else ALLY, status_icon(status))


def _given(event: StatusInflicted) -> Chip:
    return _chip(event.status, event.name, event.power, event.long, event.harmful)


def _offers(subject: StageSubject, target: str) -> list[Inflict]:
    """The statuses of the ability in use that its target has Protection from."""
    use, units = subject.use, subject.stage.units
    if not (isinstance(use, Declared) and {use.unit, target} <= units.keys()):
        return []
    kit = units[use.unit].kit
    return [
        effect
        for ability in (*kit.abilities, *kit.items)
        if ability.id == use.ability
        for effect in (*ability.effects, *dict(ability.combos).get(use.combo, ()))
        if isinstance(effect, Inflict) and effect.status in units[target].kit.protects
    ]


def _offered(effect: Inflict, name: str, harmful: bool = True) -> Chip:
    return _chip(effect.status, name, effect.power, effect.duration == "long", harmful)


def change_of(subject: StageSubject) -> StatusChange | None:
    event, use, names = subject.step.event, subject.use, subject.scene.battle.names
    who = Chip(names.get(getattr(event, "unit", ""), ""))
    giver = use.name if use else ""
    match event:
        case Declared(targets=(target, *_)) if offers := _offers(subject, target):
            return StatusChange(_offered(offers[0], offers[0].status.title()), "Protection", Chip("?", GOLD))
        case StatusInflicted():
            for offer in _offers(subject, event.unit):
                if offer.status == event.status:
                    return StatusChange(
                        _offered(offer, event.name, event.harmful), "Protection", _given(event)
                    )
            return StatusChange(_given(event), "all fight" if event.long else "this round", who)
        case StatusRemoved():
            key = event.unit, event.status, event.long
            gifts = [e for e in subject.past if isinstance(e, StatusInflicted)]
            had = [_given(e) for e in gifts if (e.unit, e.status, e.long) == key]
            chip = had[-1] if had else Chip(event.name, TEXT, status_icon(event.status))
            is_lift = use and event.unit in use.targets
            return StatusChange(chip, giver if is_lift else "ends", Chip("Gone", DIM), True)
        case WardChanged(value=0):
            return StatusChange(
                Chip(event.ward.title(), ALLY, WARD_ICONS[event.ward]), "ends", Chip("Gone", DIM), True
            )
        case Damaged() if use:
            lost = [e for e in subject.turn if isinstance(e, WardChanged) and e.unit == event.unit]
            if wards := [e.ward.title() for e in lost if not e.value]:
                return StatusChange(Chip(", ".join(wards), ALLY), giver, Chip("Gone", DIM), True)
        case StatusGained():
            icon = bout_words.status_icon(subject.stage.state.status(event.status).passive)
            lasts = count(event.turns, "turn") if event.turns > 0 else ""
            return StatusChange(Chip(event.name, ALARM if event.harmful else ALLY, icon), lasts, who)
        case StatusLost():
            return StatusChange(Chip(event.name), "ends", Chip("Gone", DIM), True)
    return None


def change_panels(change: StatusChange | None, has_landed: bool) -> Sequence[Panel]:
    paint = partial(_paint, change, has_landed) if change else None
    return [Panel("statuses", _SIZE, paint, (change, has_landed))] if paint else []


def _paint(change: StatusChange, has_landed: bool, canvas: Canvas) -> None:
    rect = canvas.rect
    canvas.panel(rect)
    start = paint_chip(canvas, change.start, 170, rect.centery, 38, 316)
    canvas.text(change.cause, rect.centerx, 30, 30, GOLD, "medium", 0.5, 160)
    paint_block_arrow(canvas, (rect.centerx - 70, 66), (rect.centerx + 70, 66), width=11)
    if has_landed:
        paint_chip(canvas, change.end, rect.right - 170, rect.centery, 38, 316)
        if change.is_lifted:
            strike_out(canvas, start.inflate(8, 8))
