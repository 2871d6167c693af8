"""What the overlays of reach, threat and heat draw on the board."""

import math
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence

from pygame import FRect

from components.grid import Square
from components.units import Side
from game.ui.battle.zobo.board import marks
from game.ui.battle.zobo.board.actors import Ghost
from game.ui.battle.zobo.board.camera import Camera
from game.ui.battle.zobo.board.legend import Key, paint_sign
from game.ui.battle.zobo.sides import MANY, SIDES
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import ALARM, DAMAGE, DIM, GOLD, INK, TEXT, mix, side_color
from game.ui.kit.units import brief
from systems.zobo.board import GridUnit
from systems.zobo.observation import GridObservation
from systems.zobo.reach import range_of

Heat = Mapping[tuple[str, str, Square], int]
HEATS = {"stand": "WHERE THEY STAND", "hit": "WHERE THEY ARE HIT", "die": "WHERE THEY FALL"}
SHAPES: dict[Side, str] = {"player": "disc", "enemy": "diamond"}
# A square narrower than this has no room for numbers.
NUMBERED = 36
SHADES = 8


class Layer:
    """One overlay at one instant. Each square's label goes on the floor, and again over any figure there."""

    # It fills the squares, so the tells keep only their outlines.
    fills = False
    ghosts: Sequence[Ghost] = ()
    # Its labels take up the whole square, so the figures must stand back.
    dims = False
    # How much of the top of a square its numbers take.
    headroom = 0

    def __init__(self, key: Key) -> None:
        self.key = key
        self.labels: dict[Square, tuple[Callable[..., object], tuple[Hashable, ...]]] = {}

    def paint_floor(self, canvas: Canvas, camera: Camera) -> None:
        pass

    def paint_labels(self, canvas: Canvas, camera: Camera, squares: Iterable[Square]) -> None:
        for square in squares:
            if label := self.labels.get(square):
                canvas.stamp(label[0], camera.tile(square), *label[1])

    def paint_over(self, canvas: Canvas, camera: Camera) -> None:
        pass


def _whose(units: Sequence[GridUnit]) -> str:
    sides = {unit.side for unit in units}
    return (
        brief(units[0].name)
        if len(units) == 1
        else f"the {MANY[sides.pop()]}"
        if len(sides) == 1
        else "everyone"
    )


class ReachLayer(Layer):
    """One unit's has a number on each square. For several there are only shapes, or the board would drown."""

    def __init__(self, picture: GridObservation, units: Sequence[GridUnit]) -> None:
        self.walks: dict[Side, dict[Square, int]] = {side: {} for side in SIDES}
        self.strikes: dict[Side, set[Square]] = {side: set() for side in SIDES}
        for unit in units:
            found, walks = range_of(picture, unit), self.walks[unit.side]
            walks |= {at: min(moves, walks.get(at, moves)) for at, moves in found.walks.items()}
            self.strikes[unit.side].update(found.strikes)
        signs = [(SHAPES[side], side_color(side), MANY[side]) for side in SIDES]
        signs.append(("", TEXT, "large: can walk there · small: can strike it"))
        if len(units) == 1:
            signs = [("boot", TEXT, "moves to get there"), ("target", TEXT, "can strike, but not get there")]
        super().__init__(Key(f"REACH OF {_whose(units).upper()}", GOLD, tuple(signs)))
        for square in {at for side in SIDES for at in (*self.walks[side], *self.strikes[side])}:
            if len(units) > 1:
                both = ((side, square in self.walks[side], square in self.strikes[side]) for side in SIDES)
                self.labels[square] = _paint_reaches, tuple(both)
            elif (moves := self.walks[units[0].side].get(square)) != 0:
                self.labels[square] = _paint_reach, (side_color(units[0].side), moves)

    def paint_floor(self, canvas: Canvas, camera: Camera) -> None:
        for side, walks in self.walks.items():
            marks.paint_area(canvas, camera, list(walks), side_color(side), 0.14)
            marks.paint_outline(canvas, camera, walks, side_color(side), 2)


def _paint_reach(canvas: Canvas, rect: FRect, color: str, moves: int | None) -> None:
    y = rect.bottom - 10
    if moves is None:
        canvas.disc(11, y, 8, INK)
        canvas.icon("target", 11, y, 12, color)
    elif rect.width >= NUMBERED:
        canvas.box(FRect(3, y - 7, 23, 14), INK, radius=4, opacity=0.8)
        canvas.icon("boot", 10, y, 10, color)
        canvas.text(str(moves), 20, y, 12, color, "display", 0.5)


def _paint_reaches(canvas: Canvas, rect: FRect, *sides: tuple[Side, bool, bool]) -> None:
    for x, (side, walks, strikes) in zip((0.16, 0.84), sides, strict=True):
        if walks or strikes:
            size = max(4, round(rect.width * (0.19 if walks else 0.1)))
            paint_sign(canvas, SHAPES[side], rect.width * x, rect.height * 0.82, size, side_color(side))


class ThreatLayer(Layer):
    fills, headroom = True, 17

    def __init__(self, picture: GridObservation, foes: Sequence[GridUnit]) -> None:
        signs = (("", ALARM, "one foe's most in a turn, before suits, levels and effects"),)
        super().__init__(Key(f"THREAT OF {_whose(foes).upper()}" if foes else "NO THREAT", ALARM, signs))
        self.worst: dict[Square, int] = {}
        for foe in foes:
            for square, damage in range_of(picture, foe).strikes.items():
                self.worst[square] = max(damage, self.worst.get(square, 0))
        self._least, self._most = min(self.worst.values(), default=0), max(self.worst.values(), default=0)
        for square, damage in self.worst.items():
            self.labels[square] = _paint_threat, (damage, self._shade(damage))

    def _shade(self, damage: int) -> float:
        return round(SHADES * (damage - self._least) / max(1, self._most - self._least)) / SHADES

    def paint_floor(self, canvas: Canvas, camera: Camera) -> None:
        for square, damage in self.worst.items():
            marks.paint_area(canvas, camera, (square,), DAMAGE["red"], 0.1 + 0.34 * self._shade(damage))


def _paint_threat(canvas: Canvas, rect: FRect, damage: int, shade: float) -> None:
    if rect.width < NUMBERED:
        paint_sign(canvas, "attack", *rect.center, round(rect.height * (0.3 + 0.6 * shade)), TEXT)
        return
    size = max(11, round(min(1, rect.width / 56) * (13 + 3 * shade)))
    tag = FRect(0, 3, round(canvas.measure(str(damage), size, "display")) + 10, size + 2)
    tag.right = rect.right - 3
    canvas.box(tag, INK, mix(DIM, ALARM, shade), 4, 1, 0.85)
    canvas.text(str(damage), *tag.center, size, TEXT, "display", 0.5)


class HeatLayer(Layer):
    fills = dims = True

    def __init__(self, heat: Heat, kind: str) -> None:
        counts = {
            side: {at: n for (what, whose, at), n in heat.items() if (what, whose) == (kind, side) and n}
            for side in SIDES
        }
        totals = {side: sum(found.values()) for side, found in counts.items()}
        signs = tuple((SHAPES[side], side_color(side), f"{MANY[side]}: {totals[side]:,}") for side in SIDES)
        remark = "size and number: % of that side's count" if heat else "run some fights to fill it in"
        super().__init__(Key(HEATS[kind], GOLD, (*signs, ("", TEXT, remark))))
        self.shares = {side: {at: n / totals[side] for at, n in counts[side].items()} for side in SIDES}
        # One scale for both sides, so that equal marks mean equal shares.
        top = max((share for found in self.shares.values() for share in found.values()), default=1)
        self._shades: dict[Square, float] = {}
        for square in {at for found in counts.values() for at in found}:
            shares = [self.shares[side].get(square, 0) for side in SIDES]
            sizes = [math.ceil(SHADES * math.sqrt(share / top)) / SHADES for share in shares]
            texts = [str(round(100 * share)) if share >= 0.005 else "" for share in shares]
            self.labels[square] = _paint_heat, (tuple(zip(SIDES, sizes, texts, strict=True)),)
            self._shades[square] = max(sizes)

    def paint_floor(self, canvas: Canvas, camera: Camera) -> None:
        canvas.fill(camera.tile((0, 0), (camera.columns, camera.rows)).clip(camera.viewport), INK, 0.45)
        for square, shade in self._shades.items():
            marks.paint_area(canvas, camera, (square,), GOLD, 0.4 * shade * shade)


def _paint_heat(canvas: Canvas, rect: FRect, sides: tuple[tuple[Side, float, str], ...]) -> None:
    numbered = rect.width >= NUMBERED
    for place, (side, size, text) in enumerate(sides):
        x, y = rect.width * (0.27 + 0.46 * place), rect.height * (0.36 if numbered else 0.5)
        if size:
            paint_sign(canvas, SHAPES[side], x, y, max(4, round(rect.width * 0.4 * size)), side_color(side))
        if text and numbered:
            canvas.text(text, x, rect.height * 0.78, 13, TEXT, "display", 0.5, outlined=True)
