"""Causes on the board: arrows for moves, pushes and blows, and rings on what is pointed at."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise, product
from typing import NamedTuple

from pygame import FRect, Vector2

from components.grid import Square
from game.ui.battle.zobo.board import marks
from game.ui.battle.zobo.board.captions import Captions
from game.ui.battle.zobo.board.poses import Actor
from game.ui.battle.zobo.board.tells import LINES
from game.ui.battle.zobo.playback.following import WILLED
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import GOLD, HP, INK, TEXT, side_color
from game.ui.slides.grid.lens import Lens
from systems.core import events as core
from systems.zobo import events as grid
from systems.zobo.geometry import VECTORS
from systems.zobo.observation import GridObservation

# Above the feet. A blow is at the waist, which is below any face.
_HEIGHTS = {"move": 2, "blow": 19, "stop": 12}
# An arrow up or down the board runs beside the figures, which would hide it.
_ASIDE = {"move": 27, "blow": 36, "stop": 27}
_STOPS = (grid.Blocked, grid.Collided, grid.Fizzled)


class Arrow(NamedTuple):
    # "move", "blow", or "stop" for what was tried and failed.
    kind: str
    # Squares, or points between them for a large unit.
    start: tuple[float, float]
    end: tuple[float, float]
    color: str
    # It leaves from an empty square, or leads to one.
    is_from_floor: bool = False
    is_to_floor: bool = False


def _foot(picture: GridObservation, name: str, at: Square | None = None) -> tuple[float, float]:
    unit = picture.units[name]
    (x, y), (width, height) = at or unit.at, unit.sheet.size
    return x + (width - 1) / 2, y + height - 1


def _nearest(picture: GridObservation, places: Mapping[str, Square], name: str, other: str) -> Square:
    to = Vector2(_foot(picture, other, places[other]))
    (x, y), (width, height) = places[name], picture.units[name].sheet.size
    return min(product(range(x, x + width), range(y, y + height)), key=lambda at: to.distance_to(at))


def _moves(picture: GridObservation, events: Sequence[core.Event]) -> Iterator[Arrow]:
    """Steps in one straight line are one arrow."""
    legs: dict[str, list[Arrow]] = {}
    for move in events:
        if isinstance(move, grid.Moved) and move.manner != "placed":
            color = side_color(picture.units[move.unit].side) if move.manner in WILLED else GOLD
            start, end = (_foot(picture, move.unit, at) for at in (move.start, move.to))
            way, new = legs.setdefault(move.unit, []), Arrow("move", start, end, color, True)
            if way and way[-1].color == color and way[-1].end == start:
                old, step = Vector2(start) - way[-1].start, Vector2(end) - start
                if old.cross(step) == 0 and old.dot(step) > 0:
                    new = new._replace(start=way.pop().start)
            way.append(new)
    for way in legs.values():
        yield from (leg._replace(is_to_floor=True) for leg, _ in pairwise(way))
        yield way[-1]


def _blows(event: core.Event) -> list[tuple[str, str, str]]:
    """Who, whom, and the colour."""
    match event:
        case grid.Attacked():
            return [(event.unit, target, LINES[event.color]) for target in event.targets]
        case core.Damaged() if event.cause != "part":
            return [(event.source, event.unit, LINES.get(event.damage, TEXT))]
        case core.Restored():
            return [(event.source, event.unit, HP)]
    return []


def arrows_of(picture: GridObservation, events: Sequence[core.Event]) -> list[Arrow]:
    """`events` have been played, and `picture` is what they left."""
    found = list(_moves(picture, events))
    blows: dict[tuple[str, str], Arrow] = {}
    # Backward, so that a blow is drawn where it fell and not where its push ended.
    places = {unit.id: unit.at for unit in picture.units.values()}
    for event in reversed(events):
        if isinstance(event, grid.Moved):
            places[event.unit] = event.start
        elif isinstance(event, _STOPS) or (isinstance(event, grid.Attacked) and not event.targets):
            start = _foot(picture, event.unit, places[event.unit])
            x, y = Vector2(start) + VECTORS[event.direction]
            kind, color = ("blow", LINES[event.color]) if isinstance(event, grid.Attacked) else ("stop", TEXT)
            found.append(Arrow(kind, start, (x, y), color))
        for source, target, color in _blows(event):
            if source != target and source in places:
                ends = _nearest(picture, places, source, target), _nearest(picture, places, target, source)
                blows[source, target] = Arrow("blow", *ends, color)
    return list(dict.fromkeys([*found, *blows.values()]))


def add_arrows(captions: Captions, lens: Lens, arrows: Sequence[Arrow]) -> None:
    zoom, routes = lens.zoom, {(arrow.kind, arrow.start, arrow.end) for arrow in arrows}
    for arrow in arrows:
        start, end = (
            Vector2(lens.point(x + 0.5, y + 1)) - (0, (12 + _HEIGHTS[arrow.kind]) * zoom)
            for x, y in (arrow.start, arrow.end)
        )
        if start == end:
            continue
        way = (end - start).normalize()
        if abs(way.x) < 0.1:
            aside, inset = Vector2(_ASIDE[arrow.kind] * way.y, 0), 3
        else:
            is_mutual = (arrow.kind, arrow.end, arrow.start) in routes
            aside, inset = Vector2(0, -7 * way.x if is_mutual else 0), 19 if arrow.kind == "move" else 12
        start += (aside + way * (0 if arrow.is_from_floor else inset)) * zoom
        end += (aside - way * (0 if arrow.is_to_floor else inset)) * zoom
        captions.arrow(start, end, arrow.color, dotted=arrow.kind == "stop", weight=1.1)
        if not arrow.is_from_floor or start.distance_to(end) < 2 * lens.width:
            captions.taken.append(FRect(start, (0, 0)).union(FRect(end, (0, 0))).inflate(6, 6))


def paint_struck(canvas: Canvas, lens: Lens, events: Sequence[core.Event]) -> None:
    for event in events:
        if isinstance(event, grid.Attacked):
            marks.paint_area(canvas, lens, event.squares, LINES[event.color], 0.22)
            marks.paint_outline(canvas, lens, event.squares, LINES[event.color], 1.5)


def paint_ring(canvas: Canvas, lens: Lens, actor: Actor) -> None:
    """On the floor, round its base."""
    unit = actor.unit
    if unit.sheet.size != (1, 1):
        marks.paint_brackets(canvas, lens, unit.at, GOLD, unit.sheet.size)
        return
    rect = FRect(0, 0, actor.height * 0.86, actor.height * 0.4).move_to(center=actor.feet)
    x, y = rect.width / 2, rect.height / 2
    oval = f'<ellipse cx="{x:.1f}" cy="{y:.1f}" rx="{x - 3:.1f}" ry="{y - 3:.1f}"'
    canvas.shape(
        f'{oval} fill="{GOLD}" fill-opacity="0.2" stroke="{INK}" stroke-width="5"/>'
        f'{oval} fill="none" stroke="{GOLD}" stroke-width="2.6"/>',
        rect,
    )
