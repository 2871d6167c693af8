"""The numbers and words on a slide's board, each in the nearest place that is clear of every face."""

from collections.abc import Iterable, Sequence
from functools import partial
from math import copysign

from pygame import FRect, Vector2

from components.grid import ESCAPE
from game.ui.battle.shared.numbers import signed
from game.ui.battle.zobo.board.captions import Captions
from game.ui.battle.zobo.board.facing import sides_of
from game.ui.battle.zobo.board.poses import Actor, bar_width
from game.ui.battle.zobo.playback.floaters import Floater
from game.ui.kit.canvas import Canvas, Point
from game.ui.kit.palette import DIM, GOLD, INK, TEXT, mix, side_color
from game.ui.kit.units import brief
from game.ui.kit.widgets import pill
from game.ui.slides.grid.lens import Lens
from game.ui.slides.grid.subject import special_tiles
from systems.core.arithmetic import number_text
from systems.zobo.board import GridUnit
from systems.zobo.geometry import VECTORS
from systems.zobo.observation import GridObservation

NUMBER, WORD, NAME = 44, 28, 26
_MOST_TILES, _MOST_WORDS = 6, 2


def _is_number(floater: Floater) -> bool:
    return floater.big and floater.text[-1:].isdigit()


def bars_text(unit: GridUnit, before: GridUnit | None, is_brief: bool) -> str:
    """What has changed. In brief it is only the HP, as a turn's caption has it."""
    if before is None:
        return ""
    if is_brief:
        return signed(unit.hp - before.hp) if unit.hp != before.hp else ""
    bars = (("HP", before.hp, unit.hp), ("SP", before.sp, unit.sp))
    return " · ".join(f"{name} {old} → {new}" for name, old, new in bars if old != new)


class Notes:
    def __init__(self, canvas: Canvas, lens: Lens, actors: Sequence[Actor], taken: Sequence[FRect]) -> None:
        self._canvas, self._lens, self._actors = canvas, lens, actors
        self._bodies: list[FRect] = []
        self.captions = Captions(canvas, lens, actors)
        # Each label's text and place.
        self.placed: list[tuple[str, FRect]] = []
        for actor in actors:
            (x, y), width, height = actor.feet, bar_width(actor, lens.zoom), actor.height
            # A monster's face may be anywhere on it, so labels keep off the whole figure and its bars.
            self._bodies.append(
                FRect(x - height * 0.27, y - height * 0.86, height * 0.54, height * 0.8).move(actor.offset)
            )
            self.captions.taken.append(FRect(x - width / 2, y, width, 15 * lens.zoom))
        self.captions.taken += [*self._bodies, *taken]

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
        if drop > 0:
            places.append(places[0].move_to(midbottom=(x, top.y - 30 * zoom)))
        others = [
            body.inflate(0, 40 * zoom) for body in self._bodies if not body.collidepoint(x, top.y + 14 * zoom)
        ]
        free = (
            rect
            for avoided in (others, self._bodies)
            for rect in places
            if view.contains(rect) and rect.collidelist(avoided) < 0
        )
        return next((rect.center for rect in free), (x, y))

    def add_floaters(self, floaters: Iterable[Floater]) -> None:
        """A square has one label, as a second would be pushed over to a neighbour."""
        lens = self._lens
        squares: dict[Point, list[Floater]] = {}
        for floater in sorted(floaters, key=lambda floater: (not _is_number(floater), not floater.big)):
            at = floater.at
            # It goes with its unit, which may since have been pushed away.
            if actor := self.captions.actors.get(floater.unit):
                at = actor.unit.at[0] + (actor.unit.sheet.size[0] - 1) / 2, actor.unit.at[1]
            squares.setdefault(at, []).append(floater)
        for (x, y), group in squares.items():
            first, numbers = group[0], [each.text for each in group if _is_number(each)]
            words = list(dict.fromkeys(each.text for each in group if not _is_number(each)))
            text = " · ".join(filter(None, [" ".join(numbers), *words[-1 if numbers else -_MOST_WORDS :]]))
            size = WORD if not numbers else NUMBER if len(text) < 10 else (NUMBER + WORD) / 2
            at = self._by(Vector2(lens.point(x + 0.5, y)), text, lens.type_size(size), -28, bool(first.icon))
            if name := self._mistaken(at, Vector2(lens.middle((x, y))), text, size):
                text, size = f"{name}  {text}", WORD
                at = self._by(Vector2(lens.point(x + 0.5, y)), text, lens.type_size(size), 61)
            self.add(at, text, size, first.color, mix(first.color, TEXT, 0.35), first.icon)

    def _mistaken(self, at: Point, middle: Vector2, text: str, size: float) -> str:
        """The name of whoever stands at `middle`, if a label would be pushed nearer to someone else."""
        bodies = list(zip(self._actors, self._bodies, strict=False))
        owners = [actor.unit for actor, body in bodies if body.collidepoint(middle)]
        rect = self.captions.room_for(at, text, self._lens.type_size(size), stays=True)
        if not owners or rect is None or rect.collidepoint(at):
            return ""
        nearest, _ = min(bodies, key=lambda each: Vector2(rect.center).distance_to(each[1].center))
        return "" if nearest.unit.at == owners[0].at else brief(owners[0].name)

    def add_sides(self, unit: GridUnit) -> None:
        """Of one that takes more or less from some of them."""
        body = self._lens.tile(unit.at, unit.sheet.size)
        for direction, side, factor in sides_of(unit):
            dx, dy = VECTORS[direction]
            if factor != 1:
                at = body.centerx + dx * body.width, body.centery + (dy or -1) * body.height
                self.add(at, f"{side.title()} ×{number_text(factor)}", WORD, GOLD)

    def add_name(self, actor: Actor, change: str, is_pointed: bool, needs_name: bool) -> None:
        x, y = actor.feet
        # Under a lone figure a change needs no name, and a short label stays close to it.
        lens, name = (
            self._lens,
            "" if change and actor.crowd <= 1 and not needs_name else brief(actor.unit.name),
        )
        text = f"{name}  {change}".strip()
        at = self._by(Vector2(x, y - 44 * lens.zoom), text, lens.type_size(NAME), 61)
        self.add(at, text, NAME, GOLD if is_pointed else side_color(actor.unit.side))

    def add_word(self, actor: Actor, text: str) -> None:
        top = Vector2(actor.feet) - (0, actor.height - 38 * self._lens.zoom)
        self.add(self._by(top, text, self._lens.type_size(WORD), -28), text, WORD, DIM)

    def add_tiles(self, picture: GridObservation) -> None:
        """Each kind is named once."""
        kinds = special_tiles(picture)
        for name, squares in kinds.items() if len(kinds) <= _MOST_TILES else ():
            x, y = squares[len(squares) // 2]
            # An exit has its own sign.
            if picture.rows[y][x] != ESCAPE:
                self._bodies.append(self._lens.tile((x, y)))
                self.add(self._lens.point(x + 0.5, y + 1), name, NAME - 2, DIM)
