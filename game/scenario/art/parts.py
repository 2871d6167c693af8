"""Finds the named parts of a figure's SVG, shipped or a user's. It needs the standard library alone."""

import math
import re
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element

BODY = "body"
PARTS = (
    "head", "jaw", "eyes", "arm", "weapon", "off-arm", "leg-near", "leg-far", "wing-near", "wing-far", "tail",
    "flame", "wheel", "road-wheel",
)  # fmt: skip
MOST_LAYERS = 48
INKSCAPE = "{http://www.inkscape.org/namespaces/inkscape}"
# Editors number copies in their own ways: "head-2", "Head 2", "head_2_", "head copy".
_NAME = re.compile(rf"({'|'.join(PARTS)})(?:-?\d+|-copy)*-?")
_DRAWN = {
    "g", "a", "svg", "switch", "use", "image", "text", "path", "rect", "circle", "ellipse", "line",
    "polyline", "polygon",
}  # fmt: skip


class Piece(NamedTuple):
    """A part, or one of several pieces of it. The first of a figure is its body."""

    part: str
    # The number of the piece that it moves with, which is always an earlier one.
    parent: int
    pivot: tuple[float, float] | None
    # Of an arm: the way that its weapon points at rest.
    points: float | None = None
    # The share of a clip's turns that it makes.
    turns: float = 1
    # Of a jaw: whether it is a mouth seen from the front, which opens without turning.
    gapes: bool = False


class Run(NamedTuple):
    """Shapes of one piece that are drawn one after another, each with the groups that it is in."""

    piece: int
    shapes: list[tuple[Element, ...]]


def part_of(element: Element) -> str:
    for written in (element.get(f"{INKSCAPE}label"), element.get("data-name"), element.get("id")):
        if found := _NAME.fullmatch(re.sub(r"[\s_-]+", "-", (written or "").strip().lower())):
            return found[1]
    return ""


def numbers(element: Element, key: str, count: int) -> list[float]:
    """Empty if it has no such attribute. Raises ValueError, with words that follow the picture's name."""
    written = element.get(key, "").strip()
    try:
        found = [float(word) for word in written.replace(",", " ").replace("−", "-").split()]
    except ValueError:
        found = [math.nan]
    if written and not (len(found) == count and all(abs(number) < 1e6 for number in found)):
        wanted = "a number" if count == 1 else f"{count} numbers"
        name, where = key.rpartition("}")[2], part_of(element) or "page"
        raise ValueError(f'has {name}="{written[:30]}" on its {where}; write {wanted}')
    return found


def _piece(element: Element, part: str, parent: int) -> Piece:
    pivot, points = numbers(element, "data-pivot", 2), numbers(element, "data-points", 1)
    return Piece(
        part,
        parent,
        (pivot[0], pivot[1]) if pivot else None,
        points[0] if points else None,
        (numbers(element, "data-turns", 1) or [1])[0],
        element.get("data-gapes", "").strip().lower() not in ("", "0", "false", "no"),
    )


def cut(root: Element) -> tuple[list[Piece], list[Run], list[Element]]:
    """The pieces; what they draw, back to front; and the element that is each piece."""
    pieces, elements = [Piece(BODY, 0, None)], [root]

    def shapes(path: tuple[Element, ...], piece: int) -> Iterator[tuple[int, tuple[Element, ...]]]:
        for child in path[-1] if path else root:
            tag, own = child.tag.rpartition("}")[2], piece
            if tag not in _DRAWN:
                continue
            if part := part_of(child):
                own = len(pieces)
                pieces.append(_piece(child, part, piece))
                elements.append(child)
            yield from shapes((*path, child), own) if tag in ("g", "a") else [(own, (*path, child))]

    runs: list[Run] = []
    for piece, shape in shapes((), 0):
        if not runs or runs[-1].piece != piece:
            runs.append(Run(piece, []))
        runs[-1].shapes.append(shape)
    # A piece with no pivot of its own shares that of its part.
    given = {piece.part: piece.pivot for piece in reversed(pieces) if piece.pivot}
    return [piece._replace(pivot=piece.pivot or given.get(piece.part)) for piece in pieces], runs, elements
