"""Shares a page between two pictures, side by side or one above the other, so that panels stay readable."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pygame import FRect

from game.ui.slides.arrangement import GAP, Size, arrange

RULE = 4
# At this scale a panel's figures are about 20 high. Below the second, the field gives up its room.
READABLE, _BEARABLE = 0.8, 0.7
# The largest scales tried, with a field and without.
_ROOMY, _ALONE = 0.86, 1.3
_LEAST_FIELD = 280, 190
_LABEL, _STACKED_LABEL = 42, 32


class HalfContents(NamedTuple):
    sizes: Sequence[Size]
    has_field: bool


class Half(NamedTuple):
    label: FRect
    picture: FRect
    field: FRect | None
    places: list[FRect]
    scale: float


def halves_of(rect: FRect, is_stacked: bool) -> list[FRect]:
    half = rect.move_to(h=(rect.h - RULE) / 2) if is_stacked else rect.move_to(w=(rect.w - RULE) / 2)
    return [half, half.move_to(bottomright=rect.bottomright)]


def _shelved(sizes: Sequence[Size], width: float, scale: float) -> list[FRect]:
    """As words fill lines, each line centred on 0."""
    lines: list[list[FRect]] = []
    for w, h in sizes:
        if lines and lines[-1][-1].right + GAP + w * scale <= width:
            lines[-1].append(FRect(lines[-1][-1].right + GAP, lines[-1][-1].y, w * scale, h * scale))
        else:
            top = max(place.bottom for place in lines[-1]) + GAP if lines else 0
            lines.append([FRect(0, top, w * scale, h * scale)])
    return [place.move(-line[-1].right / 2, 0) for line in lines for place in line]


def _packed(sizes: Sequence[Size], room: Size, largest: float) -> tuple[float, list[FRect]]:
    """In rows or in columns, at the largest scale that fits."""
    scale = largest
    while True:
        turned = _shelved([(h, w) for w, h in sizes], room[1], scale)
        for places in _shelved(sizes, room[0], scale), [FRect(p.y, p.x, p.h, p.w) for p in turned]:
            span = places[0].unionall(places)
            if (span.w <= room[0] and span.h <= room[1]) or scale < 0.1:
                return scale, places
        scale -= 0.02


def _moved(places: Sequence[FRect], **goal: tuple[float, float]) -> tuple[list[FRect], FRect]:
    """All together, and the room that they take."""
    span = places[0].unionall(places)
    moved = span.move_to(**goal)
    return [place.move(moved.x - span.x, moved.y - span.y) for place in places], moved


def _ways(rect: FRect, contents: HalfContents, is_stacked: bool) -> Iterator[Half]:
    """The usual arrangement, then with the least field, then with none."""
    label, (sizes, has_field) = rect.move_to(h=_STACKED_LABEL if is_stacked else _LABEL), contents
    picture = FRect(label.bottomleft, (rect.w, rect.h - label.h))
    usual, places = arrange(picture, sizes, has_field)
    scale = min((place.w / size[0] for place, size in zip(places, sizes, strict=True)), default=1)
    # Panels above their own size would take room that the field needs more.
    if not (has_field and sizes) or (usual.h >= _LEAST_FIELD[1] and scale <= 1.1):
        yield Half(label, picture, usual if has_field else None, places, scale)
    if not sizes:
        return
    room = picture.inflate(-GAP / 2, -GAP / 2)
    if has_field:
        scale, places = _packed(sizes, (room.w, room.h - _LEAST_FIELD[1]), _ROOMY)
        places, span = _moved(places, midbottom=room.midbottom)
        yield Half(label, picture, picture.move_to(h=picture.h - span.h - GAP), places, scale)
        scale, places = _packed(sizes, (room.w - _LEAST_FIELD[0], room.h), _ROOMY)
        places, span = _moved(places, midright=room.midright)
        yield Half(label, picture, picture.move_to(w=picture.w - span.w - GAP), places, scale)
    scale, places = _packed(sizes, room.size, _ALONE)
    yield Half(label, picture, None, _moved(places, center=room.center)[0], scale)


def share_out(rect: FRect, contents: Sequence[HalfContents]) -> tuple[bool, list[Half]]:
    """Whether they are stacked, and each one's places. Side by side wins unless stacking reads better."""

    def merit(half: Half, own: HalfContents) -> float:
        scale = min(half.scale, READABLE)
        return scale if half.field or not own.has_field else scale * _BEARABLE / READABLE

    def best(is_stacked: bool) -> tuple[float, bool, list[Half]]:
        halves = [
            max(_ways(part, own, is_stacked), key=lambda half: merit(half, own))
            for part, own in zip(halves_of(rect, is_stacked), contents, strict=True)
        ]
        return min(map(merit, halves, contents)) - 0.03 * is_stacked, is_stacked, halves

    return max(best(False), best(True), key=lambda way: way[0])[1:]
