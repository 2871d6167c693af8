"""Choosing where the heroes start, in fights that allow it."""

from collections.abc import Hashable, Sequence
from functools import partial

from components.grid import Direction, Square
from game.ui.battle.shared.view import BattleHost
from game.ui.battle.zobo.board import marks
from game.ui.battle.zobo.board.actors import Emphasis
from game.ui.battle.zobo.board.camera import Camera
from game.ui.battle.zobo.board.mode import Mode
from game.ui.battle.zobo.layout import Layout
from game.ui.battle.zobo.panels.forecast import paint_forecast
from game.ui.battle.zobo.planning.orders import WASD
from game.ui.battle.zobo.prediction.notes import Note
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import ALLY, GOLD
from game.ui.kit.widgets import Command
from systems.zobo.board import GridUnit
from systems.zobo.geometry import VECTORS
from systems.zobo.notation import write_place
from systems.zobo.observation import GridObservation

_ONE_EACH = "In this fight, heroes cannot share a square."


class Placing(Mode):
    def __init__(self, scene: BattleHost, picture: GridObservation) -> None:
        super().__init__(picture)
        self._scene, self._zone = scene, picture.rules.placement
        self._heroes = [
            hero
            for hero in self.stage.observation.on_field("player")
            if hero.state == "ok" and not hero.identity.npc
        ]
        self._hero = self._heroes[0]
        self._start = {hero.id: hero.at for hero in self._heroes}

    @property
    def selected(self) -> str:
        return self._hero.id

    @property
    def phase(self) -> str:
        return "PLACING"

    @property
    def floor_key(self) -> Hashable:
        return self._hero.id, self._hero.at

    @property
    def follow(self) -> Square | None:
        return self._hero.at

    def emphasis(self) -> Emphasis:
        return Emphasis({self._hero.id: GOLD})

    def buttons(self) -> Sequence[Command]:
        following = self._heroes[
            ([hero.id for hero in self._heroes].index(self._hero.id) + 1) % len(self._heroes)
        ]
        return [
            Command("next-hero", "Next hero", partial(self.pick, following), ("e",)),
            Command("reset", "Reset", self._reset, ("z",)),
            Command("begin", "BEGIN", self._begin, ("return",)),
        ]

    def shortcuts(self) -> Sequence[Command]:
        return [Command(way, "", partial(self._nudge, way), (key, way)) for way, key in WASD.items()]

    def _reset(self) -> None:
        for hero in self._heroes:
            hero.pos.at = self._start[hero.id]

    def _begin(self) -> None:
        self._scene.commit({hero.id: write_place(hero.at) for hero in self._heroes if hero.at in self._zone})

    def _has_room(self, square: Square) -> bool:
        return (
            sum(hero.at == square for hero in self.stage.observation.on_field("player"))
            < self.stage.observation.rules.stack
        )

    def _nudge(self, direction: Direction) -> None:
        """To the nearest starting square that way, across any gap between zones."""
        (x, y), (dx, dy) = self._hero.at, VECTORS[direction]
        costs = {
            at: along + 3 * abs((at[0] - x) * dy + (at[1] - y) * dx)
            for at in self._zone
            if (along := (at[0] - x) * dx + (at[1] - y) * dy) > 0 and self._has_room(at)
        }
        self._hero.pos.at = min(costs, key=costs.__getitem__, default=self._hero.at)

    def pick(self, unit: GridUnit, shifted: bool = False) -> bool:
        self._hero = next((hero for hero in self._heroes if hero.id == unit.id), self._hero)
        return self._hero.id == unit.id

    def click(self, square: Square) -> None:
        if square not in self._zone:
            self._scene.toast("Heroes start on the marked squares")
        elif self._has_room(square):
            self._hero.pos.at = square
        elif square != self._hero.at:
            stack = self.stage.observation.rules.stack
            self._scene.toast(f"At most {stack} heroes share a square" if stack > 1 else _ONE_EACH)

    def paint_floor(self, canvas: Canvas, camera: Camera) -> None:
        marks.paint_area(canvas, camera, self._zone, ALLY, 0.22)
        marks.paint_outline(canvas, camera, self._zone, ALLY)
        marks.paint_brackets(canvas, camera, self._hero.at)

    def paint_panel(self, canvas: Canvas, camera: Camera, layout: Layout) -> None:
        text = (
            f"Click a marked square to put {self._hero.name} there, or use WASD. "
            "Pick another hero by figure, card or number."
        )
        can_share = self.stage.observation.rules.stack > 1
        advice = "Heroes who share a square share every hit on it." if can_share else _ONE_EACH
        note = Note("Choose your ground", ALLY, "pin", text, advice=advice)
        paint = partial(paint_forecast, rect=layout.forecast, note=note, pager=None)
        canvas.baked(self._scene.regions, "panel", layout.forecast, note, paint)
