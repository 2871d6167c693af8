"""The campaign's art on a canvas: things, places, and a hero in its gear."""

from collections.abc import Sequence
from functools import cache

from pygame import FRect

import assets
from game.campaign.model.campaign import Campaign
from game.campaign.model.state import Hero
from game.ui.kit import raster
from game.ui.kit.canvas import Canvas
from game.ui.kit.figures import Pose
from game.ui.kit.palette import EDGE, SP
from game.ui.kit.widgets import shadow

# Where each slot's gift sits, from the feet, in the units of a figure's viewBox; and its size.
_WORN_AT = {
    "left-back": (-24, -56, 40),
    "right-back": (24, -58, 30),
    "left-leg": (-11, -12, 16),
    "right-leg": (11, -12, 16),
    "torso": (2, -42, 16),
    "neck": (2, -54, 14),
    "left-arm": (-19, -38, 20),
    "right-arm": (21, -38, 15),
    "mouth": (13, -65, 13),
    "eyes": (9, -76, 16),
    "head-2": (-16, -88, 17),
    "head-1": (2, -103, 32),
}
# How far down a vignette its floor is.
_FLOOR = 430 / 480
GHOST = Pose(facing="right", paint=SP, wash=True)


@cache
def _drawn() -> list[str]:
    return assets.names("things", ".svg")


def paint_art(canvas: Canvas, name: str, x: float, y: float, size: float, opacity: float = 1) -> None:
    picture = raster.artwork(
        f"things/{name if name in _drawn() else 'parcel'}", canvas.px(size), canvas.px(size)
    )
    canvas.put_faded(picture, x - size / 2, y - size / 2, opacity)


def paint_thing(canvas: Canvas, campaign: Campaign, key: str, x: float, y: float, size: float) -> None:
    paint_art(canvas, campaign.thing(key).picture or key, x, y, size)


def paint_hero(
    canvas: Canvas, campaign: Campaign, hero: Hero, x: float, y: float, height: float, alive: bool = False
) -> None:
    """With its gifts on. The dead are ghosts."""
    shadow(canvas, x, y, height * 0.26)
    if not (alive or hero.shares["hp"]):
        canvas.figure(hero.figure, x, y, height, GHOST)
        return
    unit = height / 136
    for slot, (across, down, size) in _WORN_AT.items():
        if slot == "left-leg":
            canvas.figure(hero.figure, x, y, height, Pose(facing="right"))
        if slot in hero.worn:
            paint_thing(canvas, campaign, hero.worn[slot], x + across * unit, y + down * unit, size * unit)


def paint_vignette(
    canvas: Canvas,
    rect: FRect,
    picture: str,
    campaign: Campaign,
    heroes: Sequence[Hero],
    other: str | None = None,
) -> None:
    """A place, with heroes to the left and whoever they meet to the right. A low one lacks its top."""
    side = rect.width
    floor, middle = rect.bottom - side * (1 - _FLOOR), rect.x + side * (0.29 if other else 0.5)
    pitch, height = side * (0.11 if other else 0.2), side * (0.5 if len(heroes) < 2 else 0.37)
    with canvas.clipped(rect):
        art = raster.artwork(f"vignettes/{picture}", canvas.px(side), canvas.px(side))
        canvas.put(art, rect.x, rect.bottom - side)
        for number, hero in sorted(enumerate(heroes), key=lambda pair: pair[0] % 2):
            x = middle + (number - (len(heroes) - 1) / 2) * pitch
            paint_hero(canvas, campaign, hero, x, floor + number % 2 * 14, height)
        if other:
            shadow(canvas, rect.x + side * 0.74, floor, side * 0.14)
            canvas.figure(other, rect.x + side * 0.74, floor, side * 0.5, Pose(facing="left"))
    canvas.box(rect, edge=EDGE, radius=0, line=2)


def paint_scenery(canvas: Canvas, backdrop: str) -> None:
    """Cover the window, keeping the bottom."""
    cover = max(canvas.rect.width / 16, canvas.rect.height / 9)
    picture = raster.artwork(f"backdrops/{backdrop}", canvas.px(16 * cover) + 1, canvas.px(9 * cover) + 1)
    canvas.put(picture, canvas.rect.centerx - 8 * cover, canvas.rect.bottom - 9 * cover)


def stage_of(canvas: Canvas) -> FRect:
    """The part of a window of any shape that a screen is laid out in."""
    return FRect(round(canvas.rect.centerx - 640), round(canvas.rect.centery - 360), 1280, 720)
