"""The next dozen turns with the Round markers between them. Each slides to where a choice would put it."""

from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterator, Mapping
from typing import NamedTuple

from pygame import FRect

from components.turn_order import Markers
from components.units import Identity
from game.ui.battle.shared.motion import is_calm
from game.ui.battle.stage.actors import Cast
from game.ui.kit import raster
from game.ui.kit.canvas import Canvas, Target
from game.ui.kit.palette import DIM, EDGE, GOLD, INK, SP, TEXT, side_color
from game.ui.kit.units import paint_face, paint_side_sign
from game.ui.kit.widgets import pill
from systems.turn_order.markers import Slot, upcoming

TURNS = 12
# Of a turn's width.
_ROUND_WIDTH = 0.55
# The share of its way that a tile covers in a second, as a rate.
_SLIDE = 14
# A unit and which of its turns in the fight, or no unit and a round.
Key = tuple[str | None, int]


class Tile(NamedTuple):
    slot: Slot
    # In turns' widths from the left.
    place: float
    # How many turns sooner (negative) or later the choice would make it.
    shift: int
    is_now: bool


class _Placed(NamedTuple):
    target: Target
    paint: Callable[..., object]
    values: tuple[Hashable, ...]


def _keyed(markers: Markers, taken: Mapping[str, int], turns: int) -> dict[Key, Slot]:
    seen, found = Counter(taken), {}
    for slot in upcoming(markers, turns):
        found[slot.unit, seen[slot.unit] if slot.unit else slot.round] = slot
        seen[slot.unit or ""] += 1
    return found


class Timeline:
    def __init__(self) -> None:
        self.tiles: dict[Key, Tile] = {}
        self._places: dict[Key, float] = {}
        self._width = self._shown_width = float(TURNS)
        # Where the tiles were last put, for as long as none moves.
        self._laid: tuple[FRect, list[_Placed]] | None = None

    def arrange(
        self, now: Markers, planned: Markers, taken: Mapping[str, int], movers: Collection[str]
    ) -> None:
        before = [key for key in _keyed(now, taken, 2 * TURNS) if key[0]]
        self.tiles, self._laid, place, turn = {}, None, 0.0, 0
        for key, slot in _keyed(planned, taken, TURNS).items():
            was = before.index(key) if key in before else len(before)
            shift = turn - was if slot.unit in movers else 0
            self.tiles[key] = Tile(slot, place, shift, not place and slot.unit == planned.acting is not None)
            place, turn = place + (1 if slot.unit else _ROUND_WIDTH), turn + bool(slot.unit)
        self._width = max(place, TURNS + _ROUND_WIDTH)
        if not self._places:
            self._shown_width = self._width
        # What is new slides in from the far end.
        self._places = {
            key: self._places.get(key, self._width if self._places else tile.place)
            for key, tile in self.tiles.items()
        }

    def update(self, seconds: float) -> None:
        share = 1 if is_calm() else min(1, seconds * _SLIDE)
        gaps = {key: tile.place - self._places[key] for key, tile in self.tiles.items()}
        if (widening := self._width - self._shown_width) or any(gaps.values()):
            self._laid = None
            self._shown_width = self._width - _left_of(widening, share)
            self._places = {key: self.tiles[key].place - _left_of(gap, share) for key, gap in gaps.items()}

    def paint(self, canvas: Canvas, area: FRect, cast: Cast) -> None:
        side = int(
            min(area.height - 26, area.width / (TURNS + 4 * _ROUND_WIDTH) - 5, area.width / self._width - 4)
        )
        if self._laid is None or self._laid[0] != area:
            self._laid = area, list(self._lay_out(area, side, cast))
        canvas.fill(FRect(area.x, area.y + 4 + side / 2, area.width, 2), EDGE)
        for target, paint, values in self._laid[1]:
            canvas.stamp(paint, target.rect, *values)
            canvas.targets.append(target)

    def _lay_out(self, area: FRect, side: int, cast: Cast) -> Iterator[_Placed]:
        pitch = area.width / self._shown_width
        for key, tile in sorted(self.tiles.items(), key=lambda pair: bool(pair[1].shift)):
            slot = tile.slot
            x = area.x + (self._places[key] + (0.5 if slot.unit else _ROUND_WIDTH / 2)) * pitch
            # What slides in from the far end shows once it is all there.
            if x + (side / 2 if slot.unit else 12) > area.right + 3:
                continue
            wait = "" if slot.av is None else f" in {slot.av} AV"
            if slot.unit is None:
                rect, tip = FRect(x - 15, area.y, 30, side + 28), f"Round {slot.round} starts{wait}"
                yield _Placed(
                    Target(f"slot:{key}", rect, tip=tip, focusable=False), _paint_round, (slot.round, slot.av)
                )
            else:
                rect, who = FRect(x - side / 2 - 3, area.y, side + 6, side + 28), cast[slot.unit].who
                when = "now" if tile.is_now else f"in round {slot.round},{wait}".rstrip(",")
                target = Target(f"slot:{key}", rect, tip=f"{who.name} acts {when}", focusable=False)
                yield _Placed(target, _paint_turn, (who, slot.av, tile.shift, tile.is_now))


def _left_of(gap: float, share: float) -> float:
    return 0 if abs(gap) < 0.01 else gap * (1 - share)


def _paint_round(canvas: Canvas, rect: FRect, number: int, av: int | None) -> None:
    x, foot = rect.centerx, rect.height - 24
    flag = f"M{x - 12} 4H{x + 12}V24L{x} 33L{x - 12} 24Z"
    canvas.shape(raster.stroke(f"M{x} 30V{foot}", GOLD, 2) + raster.filled(flag, GOLD, INK), rect)
    canvas.text(f"R{number}", x, 16, 13, INK, "display", 0.5, room=23)
    canvas.text("" if av is None else str(av), x, foot + 13, 12, GOLD, "medium", 0.5, 30, outlined=True)


def _paint_turn(canvas: Canvas, rect: FRect, who: Identity, av: int | None, shift: int, is_now: bool) -> None:
    face = FRect(3, 4, rect.width - 6, rect.width - 6)
    paint_face(canvas, who, face, SP if shift else GOLD if is_now else side_color(who.side))
    paint_side_sign(canvas, who.side, face.centerx, face.bottom)
    if shift:
        text = f"{'←' if shift < 0 else '→'}{abs(shift)}"
        pill(canvas, text, face.centerx, face.bottom - 7, SP, INK, 13, color=INK)
    if is_now:
        pill(canvas, "NOW", face.centerx, face.bottom + 12, GOLD, INK, 12, color=INK)
    elif av is not None:
        color = TEXT if av <= 100 else DIM
        canvas.text(str(av), face.centerx, face.bottom + 13, 14, color, "display", 0.5, outlined=True)
