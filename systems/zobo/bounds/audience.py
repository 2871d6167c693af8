"""Whom an effect may reach."""

from collections.abc import Iterable, Iterator

from components.grid import Square
from systems.effects.resolver import audience
from systems.zobo.bounds.sizes import EffectTask
from systems.zobo.bounds.state import Field, Span, UnitBounds
from systems.zobo.geometry import body, gaps, squares_apart


def recipients(field: Field, task: EffectTask) -> Iterator[tuple[UnitBounds, str]]:
    """Each with its doubt."""
    on, source = task.effect.on, task.source
    named, zone, radius = audience(task.effect)
    if on in ("self", "target") and not (named or zone):
        yield source if on == "self" else task.target, ""
        return
    for unit in field.living():
        if not task.effect.spreads_to(unit.side, source.side, unit is source and not task.has_no_user):
            continue
        is_in = {not named or unit.id in named}
        if zone and True in is_in:
            squares = frozenset(field.board.rules.zone(zone))
            is_in = {not squares.isdisjoint(body(at, unit.sheet.size)) for at in unit.places}
        apart = _distance_to(task.tile, unit) if task.tile else _distance(source, unit)
        if True not in is_in or (radius is not None and apart.least > radius):
            continue
        is_sure = False not in is_in and (radius is None or apart.most <= radius)
        yield unit, "" if is_sure else (unit if len(unit.places) > 1 else source).place_doubt(field.step)


def _distance(one: UnitBounds, other: UnitBounds) -> Span:
    if one is other:
        return Span(0, 0)
    (low, high), (other_low, other_high) = _corners(one.places), _corners(other.places)
    farthest = gaps(low, one.sheet.size, other_high, other.sheet.size)
    farthest_back = gaps(high, one.sheet.size, other_low, other.sheet.size)
    nearest = gaps(*_box(one), *_box(other))
    return Span(max(map(abs, nearest)), max(map(abs, (*farthest, *farthest_back))))


def _distance_to(squares: Iterable[Square], unit: UnitBounds) -> Span:
    apart = [squares_apart(square, (1, 1), at, unit.sheet.size) for square in squares for at in unit.places]
    return Span(min(apart), max(apart))


def _corners(squares: Iterable[Square]) -> tuple[Square, Square]:
    xs, ys = zip(*squares, strict=True)
    return (min(xs), min(ys)), (max(xs), max(ys))


def _box(unit: UnitBounds) -> tuple[Square, Square]:
    """The corner and the size of a rectangle around all that it may cover."""
    (left, top), (right, bottom) = _corners(unit.cover)
    return (left, top), (right - left + 1, bottom - top + 1)
