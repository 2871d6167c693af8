"""Fits a user's picture, of any size and shape, into the frames that shipped figures are drawn in."""

import io
import math
from collections.abc import Sequence
from functools import lru_cache, partial

import pygame
from PIL import Image, ImageChops, ImageDraw

from game.scenario.art.pictures import picture_named
from game.scenario.art.raster import FRAME_NOTE, PIXEL_ART, RIG_NOTE
from game.scenario.art.rigs import DETAIL, TALLEST, WIDEST, read_rig
from game.ui.kit import raster
from game.ui.kit.cutouts import Cutout
from game.ui.kit.figures import OwnFigure
from game.ui.kit.rig import Matrix, Rig

# Of a figure's frame: where a picture stands.
_GROUND = 126 / 136


@raster.remembered(24)
def _whole(data: bytes) -> tuple[Image.Image, bool]:
    """The picture, and whether it was drawn in the shipped figures' own frame."""
    image = Image.open(io.BytesIO(data)).convert("RGBA")
    if FRAME_NOTE in image.info:
        return image, True
    image = _trimmed(image)
    if max(image.size) <= PIXEL_ART:
        image = image.resize((image.width * 8, image.height * 8), Image.Resampling.NEAREST)
    return (_card(image) if _is_opaque(image) else image), False


def _is_opaque(image: Image.Image) -> bool:
    return image.getchannel("A").getextrema() == (255, 255)


def _trimmed(image: Image.Image) -> Image.Image:
    # Haze too faint to see must not count as the figure's edge.
    return image.crop(image.getchannel("A").point(lambda alpha: 255 if alpha > 12 else 0).getbbox())


def _card(image: Image.Image) -> Image.Image:
    """A picture with no transparency stands as a card with round corners."""
    mask = Image.new("L", image.size)
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, *image.size), min(image.size) // 9, 255)
    image.putalpha(ImageChops.darker(mask, image.getchannel("A")))
    return image


def _fitted(image: Image.Image, width: float, height: float) -> pygame.Surface:
    scale = min(width / image.width, height / image.height)
    size = max(1, round(image.width * scale)), max(1, round(image.height * scale))
    return pygame.image.frombytes(image.resize(size, Image.Resampling.LANCZOS).tobytes(), size, "RGBA")


def standing(data: bytes, width: int, height: int) -> pygame.Surface:
    image, is_framed = _whole(data)
    frame = pygame.Surface((max(1, width), max(1, height)), pygame.SRCALPHA)
    if is_framed:
        frame.blit(_fitted(image, width, height))
    else:
        figure = _fitted(_trimmed(image), width * WIDEST, height * TALLEST)
        frame.blit(figure, figure.get_rect(midbottom=(width // 2, round(height * _GROUND))))
    return frame


def lying(data: bytes, width: int, height: int) -> pygame.Surface:
    """A picture with no transparency covers the square, so that neighbours meet. Any other lies within it."""
    image, size = Image.open(io.BytesIO(data)).convert("RGBA"), (max(1, width), max(1, height))
    if _is_opaque(image):
        blend = (
            Image.Resampling.NEAREST if max(image.size) <= min(PIXEL_ART, *size) else Image.Resampling.LANCZOS
        )
        return pygame.image.frombytes(image.resize(size, blend).tobytes(), size, "RGBA")
    frame = pygame.Surface(size, pygame.SRCALPHA)
    picture = _fitted(_trimmed(_whole(data)[0]), width * WIDEST, height * WIDEST)
    frame.blit(picture, picture.get_rect(center=frame.get_rect().center))
    return frame


def face(data: bytes, size: int) -> pygame.Surface:
    """The top of a tall picture, where its head should be; the middle of a card; all of any other."""
    image = _trimmed(_whole(data)[0])
    (width, height), alpha = image.size, image.getchannel("A")
    is_card = alpha.histogram()[255] > 0.95 * width * height
    if is_card or height > 1.2 * width:
        side = min(width, height) if is_card else max(1, min(width, round(height * 0.55)))
        left, _, right, _ = alpha.crop((0, 0, width, max(1, side // 2))).getbbox() or (0, 0, width, 0)
        x = max(0, min(width - side, (left + right - side) // 2))
        image = image.crop((x, 0, x + side, side))
    room = size if is_card else size * 0.92
    frame, picture = pygame.Surface((max(1, size),) * 2, pygame.SRCALPHA), _fitted(image, room, room)
    place = picture.get_rect(center=frame.get_rect().center)
    if height > 1.2 * width:
        place.bottom = size
    frame.blit(picture, place)
    return frame


def _cutout(note: str) -> Cutout:
    rig = read_rig(note)

    @lru_cache(maxsize=2)
    def shrunk(scale: float) -> list[Image.Image]:
        """Turning a layer samples only its nearest pixels, so it is first brought to size."""
        images = (layer.image().convert("RGBA") for layer in rig.layers)
        share = min(1, 1.5 * scale / DETAIL)
        return [
            image.resize(
                (math.ceil(image.width * share), math.ceil(image.height * share)), Image.Resampling.LANCZOS
            )
            for image in images
        ]

    sizes = [layer.image().size for layer in rig.layers]

    def draw(view: Matrix, placed: Sequence[Matrix], size: tuple[int, int]) -> pygame.Surface:
        page = Image.new("RGBA", size)
        for layer, image, (wide, tall) in zip(rig.layers, shrunk(view.d), sizes, strict=True):
            own = Matrix(wide / image.width / DETAIL, 0, 0, tall / image.height / DETAIL, layer.x, layer.y)
            whole = view.after(placed[layer.piece]).after(own)
            xs, ys = zip(
                *(whole.point(x, y) for x in (0, image.width) for y in (0, image.height)), strict=True
            )
            left, top = max(0, int(min(xs))), max(0, int(min(ys)))
            room = min(size[0], int(max(xs)) + 1) - left, min(size[1], int(max(ys)) + 1) - top
            if min(room) > 0 and abs(whole.a * whole.d - whole.b * whole.c) > 1e-9:
                a, b, c, d, e, f = whole.inverse().after(Matrix(e=left, f=top))
                turned = image.transform(
                    room, Image.Transform.AFFINE, (a, c, e, b, d, f), Image.Resampling.BILINEAR
                )
                page.alpha_composite(turned, (left, top))
        return pygame.image.frombytes(page.tobytes(), size, "RGBA").convert_alpha()

    return Cutout(Rig(rig.pieces, rig.faces), draw)


@lru_cache(maxsize=32)
def _rig_of(data: bytes) -> Cutout | None:
    note = Image.open(io.BytesIO(data)).info.get(RIG_NOTE)
    return _cutout(note) if note else None


def own_figure(name: str) -> OwnFigure | None:
    if not (data := picture_named(name)):
        return None
    return OwnFigure(partial(standing, data), partial(lying, data), partial(face, data), _rig_of(data))
