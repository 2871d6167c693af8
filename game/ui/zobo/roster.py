"""Whose cards show beside the board, and what each says in the current mode."""

from collections.abc import Callable
from functools import partial

from components.units import Side
from game.ui.kit.canvas import Canvas
from game.ui.kit.scene import Scene
from game.ui.zobo.actors import Emphasis
from game.ui.zobo.cards import Card, Column
from game.ui.zobo.layout import Layout
from game.ui.zobo.modes import Mode
from game.ui.zobo.sides import OTHER
from systems.zobo.picture import Piece


def listed(mode: Mode, side: Side) -> list[Piece]:
    """Fallen monsters leave the list once their turn has been played."""
    stage = mode.stage
    pieces = (piece for piece in stage.picture.pieces.values() if piece.side == side)
    gone = ("waiting",) if side == "player" else ("waiting", "dead", "escaped")
    return [piece for piece in pieces if piece.state not in gone or piece.due or piece.id in stage.changed]


def keyed(mode: Mode) -> dict[str, Piece]:
    """The units that the number keys pick."""
    return dict(zip("123456789", listed(mode, mode.side), strict=False))


class Roster:
    def __init__(self, scene: Scene, press: Callable[[Piece], object]) -> None:
        self._scene, self._press = scene, press
        self._columns = {side: Column(side) for side in OTHER}

    def scroll(self, side: Side, down: int) -> None:
        self._columns[side].scroll.by(down)

    def reveal(self, mode: Mode) -> None:
        units = [unit.id for unit in listed(mode, mode.side)]
        if mode.selected in units:
            self._columns[mode.side].reveal(units.index(mode.selected))

    def paint(self, canvas: Canvas, layout: Layout, mode: Mode, emphasis: Emphasis) -> None:
        keys = {unit.id: key for key, unit in keyed(mode).items()}
        for side, column in self._columns.items():
            area = layout.party if side == "player" else layout.enemies
            cards = [
                Card(
                    piece,
                    self._press,
                    piece.id == mode.selected,
                    mode.plan_of(piece),
                    emphasis.losses.get(piece.id, (0, 0)),
                    piece.id in emphasis.doubted,
                    keys.get(piece.id, ""),
                )
                for piece in listed(mode, side)
            ]
            key = column.scroll.first, tuple(card.fingerprint for card in cards)
            canvas.baked(self._scene.regions, side, area, key, partial(column.paint, area=area, cards=cards))
