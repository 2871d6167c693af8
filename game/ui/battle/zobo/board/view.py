"""The board on screen: its layers, the camera's controls, and what the pointer is over."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import product

from pygame import FRect

from components.grid import DEBRIS, Square, Tell
from game.ui.battle.zobo.board import announcements, flourishes, marks
from game.ui.battle.zobo.board.actors import Actors, Emphasis
from game.ui.battle.zobo.board.camera import Camera
from game.ui.battle.zobo.board.facing import has_sides, name_sides
from game.ui.battle.zobo.board.ground import Ground
from game.ui.battle.zobo.board.layers import Layer
from game.ui.battle.zobo.board.legend import paint_legend
from game.ui.battle.zobo.board.mode import Mode
from game.ui.battle.zobo.board.overlays import Overlays
from game.ui.battle.zobo.board.scenery import paint_room, room_key
from game.ui.battle.zobo.board.tells import paint_charges, paint_steps, paint_steps_over, paint_tells
from game.ui.battle.zobo.board.zones import paint_zones
from game.ui.battle.zobo.tags import tags_in
from game.ui.kit.canvas import Baked, Canvas, Point
from game.ui.kit.palette import TEXT, side_color
from game.ui.kit.units import paint_face
from game.ui.kit.widgets import Command, icon_button
from systems.zobo.board import GridUnit
from systems.zobo.geometry import VECTORS, squares_of
from systems.zobo.observation import GridObservation
from systems.zobo.readiness import is_due


def _behind_figures(picture: GridObservation) -> set[Square]:
    """A figure hides its own squares, and those just behind it."""
    return {(x, y - up) for unit in picture.on_field() for x, y in unit.squares for up in (0, 1)}


class BoardView:
    def __init__(self, canvas: Canvas, viewport: FRect, theme: str, picture: GridObservation) -> None:
        self.camera = Camera(viewport, canvas.scale, len(picture.rows[0]), len(picture.rows))
        self._theme, self._canvas = theme, canvas
        self._actors = Actors(theme)
        self.ground = Ground(theme)
        self._layers: dict[str, Baked] = {}
        self._following: list[Square | None] = [None, None]
        self.camera.frame(square for unit in picture.on_field() for square in unit.squares)

    def keep_in_view(self, picture: GridObservation) -> None:
        """Follow the fight across a large room, unless the user has taken the camera."""
        camera, squares = self.camera, [square for unit in picture.on_field() for square in unit.squares]
        if not (camera.steered or all(camera.viewport.contains(camera.tile(square)) for square in squares)):
            camera.frame(squares)

    def under(self, point: Point, mode: Mode) -> tuple[Square | None, GridUnit | None]:
        """The square at a point, and the unit meant: the figure there, or whoever is on the square."""
        square = self.camera.square_at(point)
        if not self.camera.viewport.collidepoint(point):
            return None, None
        unit = self._actors.unit_at(self._canvas, point)
        # A hero's head reaches into the square above, which must stay easy to click.
        if unit and unit.side == "player" and square and unit.at != square:
            unit = None
        return square, unit or next(
            (p for p in mode.stage.observation.on_field() if square in p.squares), None
        )

    def commands(self) -> list[Command]:
        camera = self.camera
        pans = [
            Command(f"pan-{way}", "", partial(camera.pan, dx * 120, dy * 120), (f"ctrl+{way}",))
            for way, (dx, dy) in VECTORS.items()
        ]
        return [
            Command("zoom-in", "Zoom in", partial(camera.zoom_by, 1), ("=",), "plus", hint="+"),
            Command("zoom-out", "Zoom out", partial(camera.zoom_by, -1), ("-",), "minus"),
            Command("fit", "Show the whole room", camera.fit, ("0",), "fit"),
            *pans,
        ]

    def paint(
        self,
        canvas: Canvas,
        mode: Mode,
        emphasis: Emphasis,
        idle: float,
        pointer: Point | None,
        singled_out: str,
        overlays: Overlays,
    ) -> None:
        camera, stage = self.camera, mode.stage
        wanted = [mode.follow, stage.spotlight]
        for old, new in zip(self._following, wanted, strict=True):
            if new and new != old:
                camera.reveal(new)
        self._following = wanted
        square, unit = self.under(pointer, mode) if pointer else (None, None)
        overlays.update(mode, unit or stage.observation.units.get(singled_out))
        layers, tells = tuple(overlays.shown.values()), mode.tells()
        # Pointing at a monster picks its tells out from the rest.
        tells = [tell for tell in tells if tell.unit == (unit.id if unit else singled_out)] or tells
        busy = {hero.at for hero in stage.observation.on_field("player") if hero.id == mode.selected}
        arrivals = tuple(
            unit.id for unit in stage.observation.units.values() if is_due(unit, stage.observation.turn)
        )
        busy &= {square for tell in tells for square in tell.squares}
        pointed = unit or stage.observation.units.get(singled_out)
        self.ground.update(mode, emphasis.ghosts, square, pointed)
        self._actors.areas = self.ground.by_owner
        key = (
            camera.key,
            mode,
            mode.floor_key,
            tuple(tells),
            arrivals,
            frozenset(busy),
            layers,
            self.ground.key,
        )
        # The floor must never lag behind the camera or the terrain, or the figures would not match it.
        room = camera.key, room_key(stage.observation.terrain)
        if "floor" in self._layers and self._layers["room"].key != room:
            self._layers.clear()
        canvas.baked(
            self._layers,
            "floor",
            camera.viewport,
            key,
            partial(self._paint_floor, mode=mode, tells=tells, busy=busy, layers=layers),
        )
        if unit:
            emphasis = replace(emphasis, halos={unit.id: TEXT, **emphasis.halos})
        if ghosts := [ghost for layer in layers for ghost in layer.ghosts]:
            emphasis = replace(emphasis, ghosts=[*emphasis.ghosts, *ghosts])
        if any(layer.dims for layer in layers):
            emphasis = replace(emphasis, ghosts=ghosts, opacity=0.45)
        with canvas.clipped(camera.viewport):
            if square and not unit:
                marks.paint_brackets(canvas, camera, square, TEXT)
            flourishes.paint_sweeps(canvas, camera, stage, mode.time)
            announcements.paint_bursts(canvas, camera, stage, mode.time, on_floor=True)
            self._actors.paint(canvas, camera, stage, mode.time, idle, emphasis)
            if busy:
                paint_steps_over(canvas, camera, tells, busy)
            self._paint_layers_over(canvas, stage.observation, layers)
            mode.paint_over(canvas, camera)
            if pointed and pointed.present and has_sides(pointed):
                name_sides(canvas, camera, pointed)
            if square:
                mode.paint_pointer(canvas, camera, square, unit)
            flourishes.paint_blows(canvas, camera, stage, mode.time)
            announcements.paint_bursts(canvas, camera, stage, mode.time, on_floor=False)
            flourishes.paint_floaters(canvas, camera, stage, mode.time)
            flourishes.paint_turn_card(canvas, camera, stage, mode.time)
            flourishes.paint_finisher(canvas, camera, stage, mode.time)
            paint_legend(canvas, camera.viewport, [*mode.legend(), *(layer.key for layer in layers)])
            announcements.paint_counts(canvas, camera.viewport, stage, mode.time)
            announcements.paint_banner(canvas, camera, stage, mode.time)
            self.ground.paint_card(canvas, camera)
        if not camera.shows_all or camera.zoom < 0.7:
            self._paint_controls(canvas, stage.observation)

    def _paint_layers_over(self, canvas: Canvas, picture: GridObservation, layers: Sequence[Layer]) -> None:
        for layer in layers:
            covered = _behind_figures(picture)
            # From afar the labels would hide the figures instead.
            layer.paint_labels(canvas, self.camera, covered if layer.dims or self.camera.zoom > 0.7 else ())
            layer.paint_over(canvas, self.camera)

    def _paint_floor(
        self, canvas: Canvas, mode: Mode, tells: list[Tell], busy: set[Square], layers: Sequence[Layer]
    ) -> None:
        camera, picture = self.camera, mode.stage.observation
        room = partial(paint_room, camera=camera, theme=self._theme, terrain=picture.terrain)
        canvas.baked(self._layers, "room", camera.viewport, (camera.key, room_key(picture.terrain)), room)
        hatched = not any(layer.fills for layer in layers)
        for layer in layers:
            layer.paint_floor(canvas, camera)
        self.ground.paint_under(canvas, camera, picture)
        paint_tells(canvas, camera, tells, picture.terrain, hatched)
        paint_charges(canvas, camera, tells, picture)
        for unit in picture.units.values():
            if is_due(unit, picture.turn):
                marks.paint_arrival(canvas, camera, unit)
        mode.paint_floor(canvas, camera)
        if hatched:
            debris = set(squares_of(mode.stage.observation.rows, DEBRIS))
            paint_steps(
                canvas, camera, tells, busy, _behind_figures(mode.stage.start) | mode.paths() | debris
            )
        self.ground.paint_labels(canvas, camera, picture)
        for layer in layers:
            layer.paint_labels(canvas, camera, product(*camera.visible()))

    def _paint_controls(self, canvas: Canvas, picture: GridObservation) -> None:
        """The zoom buttons, and a marker on the edge for each unit that is out of view."""
        view, tags = self.camera.viewport, tags_in(picture)
        for unit in picture.on_field():
            rect = self.camera.tile(unit.at, unit.sheet.size)
            if not view.colliderect(rect):
                x, y = FRect(rect.center, (0, 0)).clamp(view.inflate(-28, -28)).topleft
                face = FRect(x - 11, y - 11, 22, 22)
                paint_face(canvas, unit, face, side_color(unit.side), tag=tags[unit.id])
        for number, command in enumerate(self.commands()[:3]):
            icon_button(canvas, FRect(view.right - 32, view.bottom - 96 + number * 31, 28, 28), command)

    def paint_still(self, canvas: Canvas, mode: Mode) -> None:
        """The room and everyone in it, with nothing to press."""
        with canvas.clipped(self.camera.viewport):
            paint_room(canvas, self.camera, self._theme, mode.stage.observation.terrain)
            paint_zones(canvas, self.camera, mode.stage.observation)
            self._actors.paint(canvas, self.camera, mode.stage, 0, 0, Emphasis())
