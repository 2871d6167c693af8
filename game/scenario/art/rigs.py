"""A user's SVG as cut-out layers. They travel as a note in its PNG, and so in recordings too."""

import io
import math
from collections.abc import Sequence
from typing import Annotated, Literal

import msgspec
from PIL import Image

from game.scenario.art.parts import BODY, MOST_LAYERS, PARTS, Piece

# Of a figure's frame: the most that a picture of another shape may fill.
WIDEST, TALLEST = 0.86, 0.8
# A layer's pixels to a unit of the shipped figures' frame.
DETAIL = 3
_MOST_PIXELS = 3_000_000
_USUALLY_INSIDE = {"weapon": "arm", "jaw": "head", "eyes": "head"}
# The pieces of these share one pivot. Those of a leg or a flame each have their own.
_SINGLE = ("head", "jaw", "arm", "weapon", "off-arm")
Point = tuple[float, float]
Place = Annotated[float, msgspec.Meta(ge=-1000, le=1000)]


class Layer(msgspec.Struct):
    piece: int
    x: Place
    y: Place
    png: bytes

    def image(self) -> Image.Image:
        return Image.open(io.BytesIO(self.png), formats=["PNG"])


class OwnRig(msgspec.Struct):
    faces: Literal["", "left", "right", "front"]
    pieces: list[Piece]
    layers: list[Layer]


class Cuttings(msgspec.Struct):
    """As they are drawn: each layer is a whole page, and all lengths are its pixels."""

    rig: OwnRig
    # Inkscape's centre of rotation, from the middle of each piece that has one.
    centres: dict[int, Point]


def read_rig(note: str) -> OwnRig:
    """Raises ValueError if it is not as `fitted_rig` writes it."""
    try:
        rig = msgspec.json.decode(note, type=OwnRig)
        sizes = [layer.image().size for layer in rig.layers[:MOST_LAYERS]]
        is_sound = (
            len(sizes) == len(rig.layers)
            and 1 < len(rig.pieces) <= 2 * MOST_LAYERS
            and rig.faces != ""
            and rig.pieces[0].part == BODY
            and all(piece.part in PARTS and 0 <= piece.parent < n for n, piece in enumerate(rig.pieces) if n)
            and all(abs(n) <= 1e7 for p in rig.pieces for n in (*(p.pivot or ()), p.points or 0, p.turns))
            and all(0 <= layer.piece < len(rig.pieces) for layer in rig.layers)
            and sum(width * height for width, height in sizes) <= _MOST_PIXELS
            and max(map(max, sizes)) <= 200 * DETAIL
        )
        for layer in rig.layers if is_sound else ():
            layer.image().load()
    except (msgspec.DecodeError, Image.DecompressionBombError, SyntaxError, OSError, ValueError):
        is_sound = False
    if not is_sound:
        raise ValueError("has moving parts that are damaged or too large")
    return rig


def fitted_rig(cuttings: bytes, page: Image.Image, is_framed: bool) -> str:
    """In the shipped figures' frame, where the flat picture stands, and with every pivot known."""
    cut = msgspec.json.decode(cuttings, type=Cuttings)
    if is_framed:
        scale, left, top = 132 / page.width, -16.0, -12.0
    else:
        alpha = page.getchannel("A")
        box = alpha.point(lambda level: 255 if level > 12 else 0).getbbox() or (0, 0, *page.size)
        scale = min(132 * WIDEST / (box[2] - box[0]), 136 * TALLEST / (box[3] - box[1]))
        left, top = 50 - scale * (box[0] + box[2]) / 2, 114 - scale * box[3]
    layers, spots = [], [list[Point]() for _ in cut.rig.pieces]
    for layer in cut.rig.layers:
        image = layer.image().convert("RGBA")
        if used := image.getchannel("A").getbbox():
            width, height = (max(1, round((used[n + 2] - used[n]) * scale * DETAIL)) for n in (0, 1))
            image, png = image.crop(used).resize((width, height), Image.Resampling.LANCZOS), io.BytesIO()
            image.save(png, "PNG")
            x, y = round(left + used[0] * scale, 2), round(top + used[1] * scale, 2)
            layers.append(Layer(layer.piece, x, y, png.getvalue()))
            spots[layer.piece] += _spots(image, x, y)
    pieces = []
    for number, piece in enumerate(cut.rig.pieces):
        if piece.pivot:
            piece = piece._replace(pivot=(left + piece.pivot[0] * scale, top + piece.pivot[1] * scale))
        elif (off := cut.centres.get(number)) and (held := _held(cut.rig.pieces, spots, number)):
            x, y = _within(held, 0.5, 0.5)
            piece = piece._replace(pivot=(x + off[0] * scale, y + off[1] * scale))
        pieces.append(piece)
    faces = cut.rig.faces or _facing(pieces, spots)
    pieces = _with_pivots(pieces, spots, faces)
    return msgspec.json.encode(_nested(OwnRig(faces, pieces, layers))).decode()


def _spots(image: Image.Image, x: float, y: float) -> list[Point]:
    """Where it has paint, every two units."""
    small = image.getchannel("A").reduce(2 * DETAIL)
    levels = small.tobytes()
    least = max(levels) / 2
    return [
        (x + n % small.width * 2 + 1, y + n // small.width * 2 + 1)
        for n, level in enumerate(levels)
        if level >= least
    ]


def _held(pieces: Sequence[Piece], spots: Sequence[list[Point]], number: int) -> list[Point]:
    """The spots of a piece, and of all that is inside it."""
    inner = (n for n, piece in enumerate(pieces) if n > number == piece.parent)
    return spots[number] + [spot for n in inner for spot in _held(pieces, spots, n)]


def _within(spots: Sequence[Point], across: float, down: float) -> Point:
    xs, ys = zip(*spots, strict=True)
    return min(xs) + (max(xs) - min(xs)) * across, min(ys) + (max(ys) - min(ys)) * down


def _facing(pieces: Sequence[Piece], spots: Sequence[list[Point]]) -> Literal["left", "right", "front"]:
    """The side that its weapon is on."""
    held = [spot for piece, own in zip(pieces, spots, strict=True) if piece.part == "weapon" for spot in own]
    if not held:
        return "front"
    return "left" if _within(held, 0.5, 0)[0] < _within(spots[0] or [(50, 0)], 0.5, 0)[0] else "right"


def _with_pivots(pieces: Sequence[Piece], spots: Sequence[list[Point]], faces: str) -> list[Piece]:
    """Guesses those that are not given, and the way that the weapon points."""
    trunk, forward = spots[0] or [(50, 70)], -1 if faces == "left" else 1
    of_part = {
        part: [spot for piece, own in zip(pieces, spots, strict=True) if piece.part == part for spot in own]
        for part in _SINGLE
    }
    known = {piece.part: piece.pivot for piece in reversed(pieces) if piece.pivot}

    def pivot(part: str, own: Sequence[Point]) -> Point:
        match part:
            case "head" | "flame":
                return _within(own, 0.5, 0.95)
            case "leg-near" | "leg-far":
                return _within(own, 0.5, 0.08)
            case "jaw":
                return _within(own, 0.5 - 0.4 * forward, 0.2)
            case "eyes" | "wheel" | "road-wheel":
                return _within(own, 0.5, 0.5)
        root = _within(trunk, 0.5, 0.2 if part in ("arm", "off-arm") else 0.5)
        if part == "weapon" and (arm := of_part["arm"]):
            shoulder = known.get("arm") or pivot("arm", arm)
            root = max(arm, key=lambda spot: math.dist(spot, shoulder))
        return min(own, key=lambda spot: math.dist(spot, root))

    found = list(pieces)
    for number, piece in enumerate(pieces):
        own = of_part.get(piece.part) or _held(pieces, spots, number)
        if number and own and not piece.pivot:
            shared = known.get(piece.part) if piece.part in _SINGLE else None
            found[number] = piece._replace(pivot=shared or pivot(piece.part, own))
    part = "weapon" if of_part["weapon"] else "arm"
    grip = next((piece.pivot for piece in found if piece.part == part), None)
    if grip and of_part[part] and all(piece.points is None for piece in found):
        x, y = max(of_part[part], key=lambda spot: math.dist(spot, grip))
        points = round(math.degrees(math.atan2(grip[1] - y, (x - grip[0]) * forward)))
        found = [piece._replace(points=points) if piece.part == "arm" else piece for piece in found]
    return found


def _nested(rig: OwnRig) -> OwnRig:
    """A weapon, a jaw or eyes on a layer of their own go with the arm or the head all the same."""
    parents = [piece.parent for piece in rig.pieces]

    def line(number: int) -> list[int]:
        return [*line(parents[number]), number] if number else []

    for number, piece in enumerate(rig.pieces):
        hosts = (n for n, host in enumerate(rig.pieces) if host.part == _USUALLY_INSIDE.get(piece.part))
        if not piece.parent:
            parents[number] = next((n for n in hosts if number not in line(n)), 0)
    order = sorted(range(len(parents)), key=lambda number: len(line(number)))
    return OwnRig(
        rig.faces,
        [rig.pieces[number]._replace(parent=order.index(parents[number])) for number in order],
        [msgspec.structs.replace(layer, piece=order.index(layer.piece)) for layer in rig.layers],
    )
