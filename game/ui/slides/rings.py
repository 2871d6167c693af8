"""Rings the numbers that differ between two pictures, going by the text that each has drawn."""

from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from pygame import FRect

from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import GOLD, INK
from game.ui.kit.writing import Written


class Region(NamedTuple):
    """A field or a panel as it was painted. Its writing is measured from its own corner."""

    place: FRect
    writing: Sequence[Written]


class Ring(NamedTuple):
    text: str
    rect: FRect
    radius: float


def differing(ours: Sequence[Written], theirs: Sequence[Written]) -> list[list[Written]]:
    """Each one's numbers that the other has neither in the same spot nor at the same turn in its writing."""
    left, right = (
        [each for each in own if each not in other] for own, other in ((ours, theirs), (theirs, ours))
    )
    matcher = SequenceMatcher(None, [w.text for w in left], [w.text for w in right], autojunk=False)
    changes = [change for change in matcher.get_opcodes() if change[0] != "equal"]
    found = (
        [each for _, a, end, _, _ in changes for each in left[a:end]],
        [each for _, _, _, b, end in changes for each in right[b:end]],
    )
    return [[each for each in side if any(map(str.isdecimal, each.text))] for side in found]


def rings_of(canvas: Canvas, sides: Sequence[Mapping[str, Region]]) -> list[Ring]:
    """Each number with its ring's place. A region that only one side has is set against nothing."""
    rings = []
    for name in (name for name in sides[0] if name in sides[1]):
        regions = [side[name] for side in sides]
        for region, found in zip(regions, differing(*(each.writing for each in regions)), strict=True):
            for text, area, is_pill in found:
                ring = FRect([side / canvas.scale for side in area]).move(region.place.topleft)
                if region.place.collidepoint(ring.center):
                    # A pill's ring takes the place of its outline.
                    rect = ring.inflate((3, 3) if is_pill else (14, 8))
                    rings.append(Ring(text, rect, rect.height / 2 if is_pill else 8))
    return rings


def paint_ring(canvas: Canvas, ring: Ring) -> None:
    # The dark edge shows it on gold.
    canvas.box(ring.rect.inflate(2, 2), edge=INK, radius=ring.radius + 1, line=5)
    canvas.box(ring.rect, edge=GOLD, radius=ring.radius, line=3)
