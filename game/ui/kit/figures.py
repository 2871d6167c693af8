"""Characters and props as sprites: shaded, outlined, and posed about their feet."""

import math
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NamedTuple

import pygame

import assets
from game.ui.kit import tasks
from game.ui.kit.clips import clip
from game.ui.kit.cutouts import Cutout, shipped_cutout
from game.ui.kit.palette import INK, PANEL
from game.ui.kit.raster import artwork, filled, glass, gradient, render
from game.ui.kit.reels import Key, Reels, Sprite
from game.ui.kit.rig import Matrix
from game.ui.kit.store import kept

# A figure's viewBox is 132×136, with the feet at this share of it.
ASPECT = 132 / 136
FEET = (66 / 132, 126 / 136)
# A screen shows one face at many small sizes, and shrinking it costs far less than rasterising each.
_BUST_SIZE = 160
_RAMP = ("#ffffff", "#f4f0f8", "#b4acd0")
# Of a figure's height: the room round its frame for a small movement, and for a weapon at full stretch.
_NEAR, _FAR = 0.1, 0.42
# The frames of a clip that are drawn ahead of need, and how far back one may stand in for a late one.
_AHEAD, _BEHIND = 3, 4
# Over this many pixels tall, a loop has half of its frames, or they would not all be kept.
_VERY_TALL = 450


class Pose(NamedTuple):
    facing: str = ""
    halo: str = ""
    # A single colour laid over the figure: a ghost when `wash` is partial, a flash when it is whole.
    paint: str = ""
    wash: bool = False
    # Percent taller, and degrees clockwise.
    stretch: int = 0
    lean: int = 0
    # A figure with a rig shows this frame of a clip instead of stretching and leaning.
    clip: str = ""
    frame: int = 0


@cache
def _facts() -> dict[str, Any]:
    return assets.read_toml("figures", "figures.toml")


class OwnFigure(NamedTuple):
    """Draws a user's picture: standing or lying at a width and a height, or its face at a size."""

    standing: Callable[[int, int], pygame.Surface]
    lying: Callable[[int, int], pygame.Surface]
    face: Callable[[int], pygame.Surface]
    cutout: Cutout | None = None


# The router sets this. The title draws shipped figures only, and opens sooner without the loader or Pillow.
find_own: Callable[[str], OwnFigure | None]


def _own_picture(name: str) -> OwnFigure | None:
    return find_own(name) if "." in name else None  # noqa: F821


def _silhouette(surface: pygame.Surface, color: str) -> pygame.Surface:
    flat = surface.copy()
    flat.fill((0, 0, 0), special_flags=pygame.BLEND_RGB_MULT)
    flat.fill(color, special_flags=pygame.BLEND_RGB_ADD)
    return flat


def _outlined(surface: pygame.Surface, color: str, radius: float) -> pygame.Surface:
    result, stamp = pygame.Surface(surface.size, pygame.SRCALPHA), _silhouette(surface, color)
    angles = (n * math.pi / 6 for n in range(12))
    for at in {(round(radius * math.cos(a)), round(radius * math.sin(a))) for a in angles}:
        result.blit(stamp, at)
        tasks.may_pause()
    result.blit(surface, (0, 0))
    return result


@kept
def _ramp(width: int, height: int) -> pygame.Surface:
    ramp = pygame.Surface((1, len(_RAMP)), pygame.SRCALPHA)
    for y, color in enumerate(_RAMP):
        ramp.set_at((0, y), color)
    return pygame.transform.smoothscale(ramp, (width, height))


@kept
def _inked(name: str, height: int) -> pygame.Surface:
    width = round(height * ASPECT)
    if own := _own_picture(name):
        # Unshaded, so that it keeps the colours that its artist chose.
        return _outlined(own.standing(width, height), INK, max(1, height / 130))
    figure = artwork(f"figures/{name}", width, height).copy()
    figure.blit(_ramp(*figure.size), (0, 0), special_flags=pygame.BLEND_RGB_MULT)
    return _outlined(figure, INK, max(1, height / 130))


def cutout_of(name: str) -> Cutout | None:
    """None for a figure that is all of one piece."""
    own = _own_picture(name)
    return own.cutout if own else shipped_cutout(name, fact(name, "faces") or "front")


def fact(name: str, key: str) -> str:
    """What figures.toml says of a shipped figure, if anything."""
    return str(_facts().get(name, {}).get(key, ""))


def moves() -> set[str]:
    """The bosses' own clips."""
    return {facts["move"] for facts in _facts().values() if "move" in facts}


def _trimmed(surface: pygame.Surface, feet: pygame.Vector2, margin: int) -> Sprite:
    """The clear margin is about half of the picture, and would be blended in every frame."""
    used = surface.get_bounding_rect().inflate(2 * margin, 2 * margin).clip(surface.get_rect())
    used = used or surface.get_rect()
    return surface.subsurface(used).copy(), feet - used.topleft


def _dressed(surface: pygame.Surface, height: int, pose: Pose) -> pygame.Surface:
    if pose.paint and pose.wash:
        surface = pygame.transform.grayscale(surface)
        surface.fill("#606060", special_flags=pygame.BLEND_RGB_ADD)
        surface.fill((*pygame.Color(pose.paint)[:3], 185), special_flags=pygame.BLEND_RGBA_MULT)
    elif pose.paint:
        surface = _silhouette(surface, pose.paint)
    return _outlined(surface, pose.halo, max(1.5, height / 85)) if pose.halo else surface


@kept
def _whole(name: str, height: int, pose: Pose) -> Sprite:
    if pose.lean or pose.stretch:
        upright, feet = _whole(name, height, pose._replace(stretch=0, lean=0))
        taller = 1 + pose.stretch / 100
        surface = pygame.transform.smoothscale(upright, (upright.width, round(upright.height * taller)))
        feet = (pygame.Vector2(feet.x, feet.y * taller) - pygame.Vector2(surface.size) / 2).rotate(pose.lean)
        surface = pygame.transform.rotozoom(surface, -pose.lean, 1) if pose.lean else surface
        return surface, feet + pygame.Vector2(surface.size) / 2
    surface = _inked(name, height)
    if (cutout := cutout_of(name)) and pose.facing == cutout.rig.mirrored_when:
        surface = pygame.transform.flip(surface, True, False)
    feet = pygame.Vector2(surface.width * FEET[0], surface.height * FEET[1])
    return _trimmed(_dressed(surface, height, pose), feet, 1)


def _jointed(name: str, height: int, look: Pose, clip_name: str, frame: int) -> Sprite:
    if look.paint or look.halo:
        surface, feet = reels.drawn(name, height, Pose(look.facing), clip_name, frame)
        return _dressed(surface, height, look), feet
    cutout = cutout_of(name)
    assert cutout
    stance = cutout.rig.narrowed(clip(clip_name).frames[frame])
    scale, room = height / 136, round(height * (_NEAR if clip_name in ("idle", "blink") else _FAR))
    size = round(height * ASPECT) + 2 * room, height + room + room // 3
    feet = pygame.Vector2(round(height * ASPECT) / 2 + room, height * FEET[1] + room)
    way = -1 if look.facing == cutout.rig.mirrored_when else 1
    view = Matrix(way * scale, 0, 0, scale, feet.x - 50 * way * scale, feet.y - 114 * scale)
    placed = cutout.rig.placed(stance, -way if look.facing == "left" else way)
    surface = cutout.draw(view, placed, size)
    tasks.may_pause()
    surface, feet = _trimmed(surface, feet, math.ceil(height / 50) + 2)
    if "." not in name:
        top = round(feet.y - height * FEET[1])
        surface.blit(_ramp(size[0], height), (0, top), special_flags=pygame.BLEND_RGB_MULT)
    return _outlined(surface, INK, max(1, height / 130)), feet


reels = Reels(_jointed)


@cache
def _reel(name: str, clip_name: str, is_halved: bool) -> Sequence[tuple[str, int]]:
    """For each frame, the first that looks the same on this figure. Empty if it has no rig."""
    if not (cutout := cutout_of(name)):
        return ()
    first: dict[object, tuple[str, int]] = {}
    for each in ("idle", clip_name):
        stances = map(cutout.rig.narrowed, clip(each).frames)
        reel = [first.setdefault(stance, (each, frame)) for frame, stance in enumerate(stances)]
    return [reel[frame & ~1] for frame in range(len(reel))] if is_halved and clip(clip_name).loops else reel


def sprite(name: str, height: int, pose: Pose) -> Sprite:
    """In the window, a frame that is not drawn yet is asked for, and the one before it stands in."""
    if not (pose.clip and (reel := _reel(name, pose.clip, height > _VERY_TALL))):
        return _whole(name, height, Pose(*pose[:6]))
    look, loops = Pose(*pose[:4]), clip(pose.clip).loops
    following = (pose.frame + 1) % len(reel) if loops else min(pose.frame + 1, len(reel) - 1)
    found = reels.ready((name, height, look, *reel[pose.frame]))
    if found and reels.ready((name, height, look, *reel[following])):
        return found

    def keys(frames: range) -> list[Key]:
        return [(name, height, look, *reel[n % len(reel)]) for n in frames if loops or 0 <= n < len(reel)]

    now, *coming = keys(range(pose.frame, pose.frame + 1 + _AHEAD))
    # A pose that is held may go into a picture that is never painted again.
    if not (tasks.are_spread() and (coming or pose.clip not in ("fall", "wind-up"))):
        return reels.drawn(*now)
    reels.wish([now, *coming])
    for key in keys(range(pose.frame, pose.frame - _BEHIND, -1)):
        # Painting a frame that is there costs little, and a flash cannot wait.
        if reels.ready(key) or reels.ready((name, height, Pose(pose.facing), *key[3:])):
            return reels.drawn(*key)
    return _whole(name, height, look)


@kept
def lying(name: str, width: int, height: int) -> pygame.Surface:
    """A user's picture, flat on a square of the floor."""
    own = _own_picture(name)
    return own.lying(width, height) if own else glass(width, height)


def _backing(size: int, color: str) -> pygame.Surface:
    return render(gradient(PANEL, color, 10) + filled("M-1 -1H11V11H-1Z", "url(#g)"), "0 0 10 10", size, size)


@kept
def _bust(name: str, size: int, backing: str) -> pygame.Surface:
    x, y, side = _facts().get(name, {}).get("portrait", (0, 14, 100))
    surface = _backing(size, backing)
    surface.blit(artwork(f"figures/{name}", size, size, f"{x} {y} {side} {side}"), (0, 0))
    return surface


@kept
def portrait(name: str, size: int, backing: str, faded: bool = False) -> pygame.Surface:
    if own := _own_picture(name):
        surface = _backing(size, backing)
        surface.blit(own.face(size), (0, 0))
    elif 0 < size < _BUST_SIZE:
        surface = pygame.transform.smoothscale(_bust(name, _BUST_SIZE, backing), (size, size))
    else:
        surface = _bust(name, size, backing)
    if faded:
        surface = pygame.transform.grayscale(surface)
        surface.fill("#70788c", special_flags=pygame.BLEND_RGB_MULT)
    return surface
