"""Paints a shot: the scenery, the figures and their blows, and what is written by them."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pygame import FRect

from game.ui.battle.shared.banner import paint_banner
from game.ui.battle.shared.cut_in import paint_cut_in
from game.ui.battle.shared.staging import paint_light
from game.ui.battle.stage.actors import Actor, Cast, Emphasis
from game.ui.battle.stage.figures import paint_figures
from game.ui.battle.stage.layout import paint_backdrop
from game.ui.battle.stage.moments import paint_aim, paint_strikes, stand_in
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import BACKGROUND, GOLD, INK
from game.ui.slides.marks import Chip
from game.ui.slides.pacing import AT_REST
from game.ui.slides.stage.camera import CHIP_LINE, GIRTH, HEADROOM, PLATE, RISE, FigurePlace, StageShot
from game.ui.slides.stage.plates import callouts, paint_callouts, paint_plate
from game.ui.slides.stage.subject import StageSubject

_SCENERY = FRect(0, 0, 1280, 530)
# From the foot of the scenery up to where feet stand.
_GROUND = 110


class Spots(NamedTuple):
    figure: FRect
    plate: FRect
    callouts: FRect


def spots_of(shot: StageShot, rect: FRect, actor: Actor, chips: int) -> Spots:
    place, height, scale = shot.places[actor.who.id], actor.height * shot.zoom, shot.lettering
    feet = rect.x + place.x * rect.width, rect.bottom - shot.ground - place.lift
    figure = FRect(0, 0, height * GIRTH, height * RISE).move_to(midbottom=feet)
    plate = FRect(0, 0, PLATE[0] * scale, PLATE[1] * scale)
    words = FRect(0, 0, plate.width, HEADROOM * scale)
    if not place.plate:
        plate.midtop, words.midbottom = (feet[0], feet[1] + 6), figure.midtop
    else:
        plate.centerx = feet[0] + place.plate * ((figure.width + plate.width) / 2 + 4)
        lowest = feet[1] + 14 - plate.height - chips * CHIP_LINE * scale
        plate.y = max(rect.y + words.height + 4, min(lowest, figure.centery))
        words.midbottom = plate.centerx, plate.y - 4
    return Spots(figure, plate, words)


def paint_scenery(canvas: Canvas, rect: FRect, subject: StageSubject, shot: StageShot) -> None:
    """Being far off, it pans but keeps one size, as it is slow to draw."""
    size = math.ceil(max(1.5, rect.width / _SCENERY.width, rect.height / _SCENERY.height) * 2) / 2
    area = FRect(0, 0, _SCENERY.width * size, _SCENERY.height * size)
    lift = max((place.lift for place in shot.places.values()), default=0)
    area.x = min(rect.x, max(rect.right - area.width, rect.centerx - shot.pan * area.width))
    area.bottom = min(rect.y + area.height, rect.bottom + max(0, _GROUND * size - shot.ground - lift))
    canvas.fill(rect, BACKGROUND)
    paint_backdrop(canvas, area, subject.scene.fight.scenario)
    canvas.fill(rect, INK, 0.3)


def _staged(cast: Cast, shot: StageShot, rect: FRect) -> Cast:
    """In the units of a canvas that the shot has zoomed. A unit that has left stays, to be talked of."""
    staged = {}
    for name, actor in cast.items():
        place = shot.places.get(name, FigurePlace(-9 if actor.who.side == "player" else 9, 0))
        feet = place.x * rect.width / shot.zoom, (rect.height - shot.ground - place.lift) / shot.zoom
        actor = actor._replace(feet=feet, opacity=place.opacity)
        if actor.state == "gone" and actor.health.hp > 0:
            actor = actor._replace(state="up", opacity=place.opacity / 2)
        staged[name] = actor._replace(state="slumped") if actor.state == "gone" else actor
    return staged


def paint_shot(
    canvas: Canvas,
    rect: FRect,
    subject: StageSubject,
    shot: StageShot,
    cast: Cast,
    chips: Mapping[str, Sequence[Chip]],
) -> None:
    stage, time, staged = subject.stage, subject.view.time, _staged(cast, shot, rect)
    area = canvas.pixels(rect).clip(canvas.surface.get_rect())
    close = Canvas(canvas.surface.subsurface(area), canvas.scale * shot.zoom)
    pointed = [name for name in subject.step.points if name in shot.places]
    halos = dict.fromkeys(pointed if len(pointed) < len(shot.places) else (), GOLD)
    if not subject.has_landed:
        paint_light(close, close.rect, stage.staged, time, stand_in(staged))
    # A picture that is held shows every figure at rest.
    paint_figures(close, stage, staged, time + (AT_REST if subject.has_landed else 0), 0, Emphasis(halos))
    if not subject.has_landed:
        paint_strikes(close, stage, staged, time)
    elif (use := subject.use) and use.unit in shot.places:
        for target in (name for name in subject.targets if name in shot.places):
            paint_aim(close, staged[use.unit].chest, staged[target].chest, GOLD)
    for name in shot.places if shot.is_legible else ():
        spots = spots_of(shot, rect, cast[name], len(chips[name]))
        paint_plate(canvas, spots.plate, subject, cast[name], chips[name])
        paint_callouts(canvas, spots.callouts, *callouts(subject, name, chips[name]))
    if not subject.has_landed:
        _paint_announcements(canvas, rect, subject, cast)


def _paint_announcements(canvas: Canvas, rect: FRect, subject: StageSubject, cast: Cast) -> None:
    stage, time = subject.stage, subject.view.time
    area = canvas.pixels(rect).clip(canvas.surface.get_rect())
    whole = Canvas(canvas.surface.subsurface(area), canvas.scale * min(rect.width / 900, rect.height / 380))
    if cut_in := stage.cut_in:
        who = cast[cut_in.unit].who
        paint_cut_in(whole, whole.rect, cut_in, time, who.figure, who.side)
    if stage.banner:
        paint_banner(whole, stage.banner[1], whole.rect, time - stage.banner[0])
