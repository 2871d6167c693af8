"""Shares a rectangle between a field and its panels."""

from collections.abc import Sequence

from pygame import FRect

Size = tuple[float, float]
GAP = 8
# A panel this many times wider than it is tall goes above the field. The rest go beside it.
WIDE = 2.6
# The most that panels take of the height above the field, and of the width beside it.
_ABOVE, _BESIDE = 0.48, 0.4
_LARGEST, _LARGEST_ALONE = 1.5, 2.4


def _column(sizes: Sequence[Size], room: FRect, largest: float) -> list[FRect]:
    """One under another, at one scale, from the top left of `room`."""
    if not sizes:
        return []
    height = room.height - GAP * (len(sizes) - 1)
    scale = min(largest, room.width / max(w for w, _ in sizes), height / sum(h for _, h in sizes))
    places, y = [], room.y
    for width, height in sizes:
        places.append(FRect(room.x, y, width * scale, height * scale))
        y += height * scale + GAP
    return places


def _row(sizes: Sequence[Size], room: FRect, largest: float) -> list[FRect]:
    turned = _column([(h, w) for w, h in sizes], FRect(room.y, room.x, room.height, room.width), largest)
    return [FRect(place.y, place.x, place.height, place.width) for place in turned]


def _span(places: Sequence[FRect]) -> FRect:
    return places[0].unionall(places)


def arrange(rect: FRect, sizes: Sequence[Size], has_field: bool) -> tuple[FRect, list[FRect]]:
    """The field's place, and each panel's."""
    wide = [n for n, (width, height) in enumerate(sizes) if width >= WIDE * height]
    others = [n for n in range(len(sizes)) if n not in wide]
    field = rect.copy()
    places: dict[int, FRect] = {}
    largest = _LARGEST if has_field else _LARGEST_ALONE
    if wide:
        share = _ABOVE if has_field or others else 1
        above = _column([sizes[n] for n in wide], rect.move_to(h=rect.height * share), largest)
        down = GAP / 2 if share < 1 else (rect.height - _span(above).height) / 2
        places |= {
            n: at.move_to(centerx=rect.centerx).move(0, down) for n, at in zip(wide, above, strict=True)
        }
        taken = _span(above).height + GAP
        field = FRect(rect.x, rect.y + taken, rect.width, rect.height - taken)
    if others:
        room, rest = field.inflate(-2 * GAP, -GAP), [sizes[n] for n in others]
        # Half of a comparison is too narrow for a column beside its field, unless that is one tall panel.
        is_tall = len(rest) == 1 and rest[0][1] > rest[0][0]
        is_narrow = has_field and field.width < 1.5 * field.height
        is_beneath = is_narrow and not is_tall
        if is_beneath:
            room.height *= _ABOVE
        elif has_field:
            room.width *= 0.5 if rect.width < 1.6 * rect.height else _BESIDE
        found = max(_column(rest, room, largest), _row(rest, room, largest), key=lambda each: each[0].width)
        span = _span(found)
        goal = span.move_to(center=field.center)
        if is_beneath:
            goal.bottom, field.height = field.bottom - GAP / 2, field.height - span.height - GAP
        elif has_field:
            goal.right, field.width = field.right - GAP, field.width - span.width - 2 * GAP
        places |= {n: at.move(goal.x - span.x, goal.y - span.y) for n, at in zip(others, found, strict=True)}
    return field, [places[n] for n in range(len(sizes))]
