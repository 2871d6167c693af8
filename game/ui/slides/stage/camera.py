"""Frames a few figures as large as they fit, with the empty floor between them left out."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pygame import FRect
from pygame.math import lerp

# A plate's size, and the pitch of the chips under it.
PLATE, CHIP_LINE = (236, 66), 38
# Kept for words and numbers over the heads.
HEADROOM = 84
# Of a figure's height: how wide it is, and how far it rises above its feet.
GIRTH, RISE = 0.9, 0.93
_TALLEST, _FLOOR_LABELS, _LARGEST_LETTERING = 400, 40, 1.3
# An empty place's width, in those of a figure's.
_EMPTY = 0.55


class FigurePlace(NamedTuple):
    """`x` is a share of the field's width."""

    x: float
    opacity: float = 1
    # Which side of the figure its plate is on: −1, 1, or 0 for beneath.
    plate: int = 0
    # Above the ground, for the far rank of a crowd.
    lift: float = 0


class StageShot(NamedTuple):
    places: Mapping[str, FigurePlace]
    zoom: float
    # From the foot of the field up to the feet.
    ground: float
    # The middle of the backdrop that is seen, as a share of its width.
    pan: float
    # Where each place of the line starts and ends, as shares of the width.
    columns: Sequence[tuple[float, float]]
    # How large plates and numbers are.
    lettering: float
    # False while figures pass one another, when writing would fall on a face.
    is_legible: bool = True


def frame(
    line: Sequence[str | None], rect: FRect, tallest: float, chips: int, pan: float, has_floor: bool
) -> StageShot:
    """`line` is the figures from left to right, with None for an empty place. A crowd takes two ranks."""
    whole = _rank(line, rect, tallest, chips, pan, has_floor)
    if has_floor or len(line) < 4:
        return whole
    half, names = rect.move_to(h=rect.height / 2), [name for name in line if name]
    first, rest = names[: (len(names) + 1) // 2], names[(len(names) + 1) // 2 :]
    near = _rank(first, half, tallest, chips, pan, False)
    if near.lettering < whole.lettering * 1.25:
        return whole
    far = {
        name: near.places[ahead]._replace(lift=half.height) for name, ahead in zip(rest, first, strict=False)
    }
    return near._replace(places={**near.places, **far})


def _rank(
    line: Sequence[str | None], rect: FRect, tallest: float, chips: int, pan: float, has_floor: bool
) -> StageShot:
    shares = [1 if name else _EMPTY for name in line]
    width = min(800, (rect.width - 16) / max(1, sum(shares)))
    floor = _FLOOR_LABELS if has_floor else 0
    # The lettering at which what is written by a figure would take the whole height.
    filling = (rect.height - floor - 20) / (HEADROOM + PLATE[1] + chips * CHIP_LINE)
    lettering = min(_LARGEST_LETTERING, (width - 6) / PLATE[0], rect.height / 380, filling * 0.65)
    aside = min(_LARGEST_LETTERING, width / 500, filling)
    under = floor + 12 + (PLATE[1] + chips * CHIP_LINE) * lettering
    stacked = min(_TALLEST, width / GIRTH, (rect.height - under - HEADROOM * lettering) / RISE)
    beside = min(_TALLEST, (width - (PLATE[0] + 40) * aside) / GIRTH, (rect.height - floor - 34) / RISE)
    is_beside = beside > stacked and aside > 0.85 * lettering
    height = max(24, beside if is_beside else stacked)
    places, columns, x = {}, [], (rect.width - width * sum(shares)) / 2
    for name, share in zip(line, shares, strict=True):
        middle = x + width * share / 2
        if name:
            side = 0 if not is_beside else -1 if middle < rect.width / 2 - 1 else 1
            spare = max(0, width - PLATE[0] * aside - height * GIRTH - 200) if len(line) == 2 else 0
            places[name] = FigurePlace((middle - side * (PLATE[0] * aside + spare) / 2) / rect.width, 1, side)
        columns.append((x / rect.width, (x + width * share) / rect.width))
        x += width * share
    ground = floor + 24 if is_beside else under
    # In a tall field the group stands nearer the middle.
    ground += 0 if has_floor else max(0, rect.height - ground - height - HEADROOM * lettering) * 0.3
    lettering = aside if is_beside else lettering
    return StageShot(places, height / tallest, ground, pan, columns, lettering)


def between(start: StageShot, goal: StageShot, share: float) -> StageShot:
    """Those who are in only one of them fade where they stand."""
    if share >= 1:
        return goal
    places, is_legible = {}, start.is_legible and abs(start.lettering - goal.lettering) < 0.05
    for name, place in {**start.places, **goal.places}.items():
        old, new = (shot.places.get(name, place._replace(opacity=0)) for shot in (start, goal))
        is_legible &= old._replace(x=0) == new._replace(x=0) and abs(old.x - new.x) < 0.02
        if (opacity := lerp(old.opacity, new.opacity, share)) or name in goal.places:
            places[name] = FigurePlace(
                lerp(old.x, new.x, share), opacity, new.plate, lerp(old.lift, new.lift, share)
            )
    return goal._replace(
        places=places,
        # In steps, as every size of a figure is drawn afresh.
        zoom=lerp(start.zoom, goal.zoom, round(share * 6) / 6),
        ground=lerp(start.ground, goal.ground, share),
        pan=lerp(start.pan, goal.pan, share),
        is_legible=is_legible,
    )
