"""The numbers and words on a slide's board, each in the nearest place that is clear of every face."""

from collections.abc import Iterable, Sequence
from functools import partial
from math import copysign

from pygame import FRect, Vector2

from game.ui.battle.zobo.board.captions import Captions
from game.ui.battle.zobo.board.poses import Actor, bar_width
from game.ui.battle.zobo.playback.floaters import Floater
from game.ui.kit.canvas import Canvas, Point
from game.ui.kit.palette import DIM, GOLD, INK, TEXT, mix, side_color
from game.ui.kit.units import brief
from game.ui.kit.widgets import pill
from game.ui.slides.grid.lens import Lens
from game.ui.slides.grid.subject import special_tiles
from systems.zobo.board import GridUnit
from systems.zobo.observation import GridObservation

NUMBER, WORD, NAME = 44, 28, 26
_MOST_TILES = 6


def bars_text(unit: GridUnit, before: GridUnit | None) -> str:
    """What has changed since the caption before."""
    if before is None:
        return ""
    bars = (("HP", before.hp, unit.hp), ("SP", before.sp, unit.sp))
    return " · ".join(f"{name} {old} → {new}" for name, old, new in bars if old != new)


class Notes:
    def __init__(self, canvas: Canvas, lens: Lens, actors: Sequence[Actor]) -> None:
        self._canvas, self._lens = canvas, lens
        self._bodies: list[FRect] = []
        self.captions = Captions(canvas, lens, actors)
        # Each label's text and place.
        self.placed: list[tuple[str, FRect]] = []
        for actor in actors:
            (x, y), width, height = actor.feet, bar_width(actor, lens.zoom), actor.height
            # A monster's face may be anywhere on it, so labels keep off the whole figure and its bars.
            self._bodies.append(FRect(x - height * 0.27, y - height * 0.86, height * 0.54, height * 0.8))
            self.captions.taken.append(FRect(x - width / 2, y, width, 15 * lens.zoom))
        self.captions.taken += self._bodies

    def add(self, at: Point, text: str, size: float, edge: str, color: str = TEXT, icon: str = "") -> None:
        """It is left out if there is no room near by."""
        size = self._lens.type_size(size)
        is_seen = self._lens.viewport.inflate(0, 60).collidepoint(at)
        if is_seen and (rect := self.captions.room_for(at, text, size, icon, stays=True)):
            x, y = rect.center
            paint = partial(pill, text=text, x=x, y=y, fill=INK, edge=edge, size=size, icon=icon, color=color)
            self.captions.add(rect, paint)
            self.placed.append((text, rect))

    def _by(self, top: Vector2, text: str, size: float, drop: float, has_icon: bool = False) -> Point:
        """Over or under a square's `top`. If someone else stands there, beside it, lest it seem theirs."""
        zoom, view = self._lens.zoom, self._lens.viewport
        x, y = top + Vector2(0, drop * zoom + copysign(size * 0.75, drop))
        if not any(body.collidepoint(x, y) for body in self._bodies):
            return x, y
        half = (self._canvas.measure(text, size, "display") + size * (0.9 + has_icon)) / 2
        places = [
            FRect(0, 0, 2 * half, size).move_to(center=(x + way * (half + 44 * zoom), top.y + 14 * zoom))
            for way in (-1, 1)
        ]
        free = (rect for rect in places if view.contains(rect) and rect.collidelist(self._bodies) < 0)
        return next((rect.center for rect in free), (x, y))

    def add_floaters(self, floaters: Iterable[Floater]) -> None:
        lens = self._lens
        for floater in sorted(floaters, key=lambda floater: not floater.big):
            x, y = lens.point(floater.at[0] + 0.5, floater.at[1])
            is_number = floater.big and floater.text[-1:].isdigit()
            size = NUMBER if is_number else WORD
            at = self._by(Vector2(x, y), floater.text, lens.type_size(size), -28, bool(floater.icon))
            self.add(at, floater.text, size, floater.color, mix(floater.color, TEXT, 0.35), floater.icon)

    def add_name(self, actor: Actor, change: str, is_pointed: bool) -> None:
        x, y = actor.feet
        text, lens = f"{brief(actor.unit.name)}  {change}".strip(), self._lens
        at = self._by(Vector2(x, y - 44 * lens.zoom), text, lens.type_size(NAME), 61)
        self.add(at, text, NAME, GOLD if is_pointed else side_color(actor.unit.side))

    def add_tiles(self, picture: GridObservation) -> None:
        """Each kind is named once."""
        kinds = special_tiles(picture)
        for name, squares in kinds.items() if len(kinds) <= _MOST_TILES else ():
            x, y = squares[len(squares) // 2]
            self.add(self._lens.point(x + 0.5, y + 1), name, NAME - 2, DIM)
