"""The board on screen: its layers, the camera's controls, and what the pointer is over."""

from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from functools import partial
from itertools import product

from pygame import FRect

from components.grid import Square, Tell
from game import settings
from game.ui.battle.zobo.board import announcements, flourishes, marks
from game.ui.battle.zobo.board.actors import Actors, Emphasis
from game.ui.battle.zobo.board.camera import Camera
from game.ui.battle.zobo.board.coordinates import name_square, paint_coordinates
from game.ui.battle.zobo.board.danger import paint_untold_reach
from game.ui.battle.zobo.board.facing import has_sides, name_sides
from game.ui.battle.zobo.board.ground import Ground
from game.ui.battle.zobo.board.layers import NUMBERED, Layer
from game.ui.battle.zobo.board.legend import paint_legend
from game.ui.battle.zobo.board.mode import Mode
from game.ui.battle.zobo.board.moving_tiles import MovingTiles
from game.ui.battle.zobo.board.overlays import Overlays
from game.ui.battle.zobo.board.room_layer import RoomLayer, unseen
from game.ui.battle.zobo.board.scenery import paint_room, room_key
from game.ui.battle.zobo.board.tells import (
    PLAIN,
    THIN,
    behind_figures,
    paint_charges,
    paint_later_tells,
    paint_tells,
    shade_tells,
    step_labels,
)
from game.ui.battle.zobo.board.zones import paint_zones
from game.ui.battle.zobo.board.zooming import Zooming
from game.ui.battle.zobo.tags import tags_in
from game.ui.kit import tasks
from game.ui.kit.canvas import Baked, Canvas, Point
from game.ui.kit.palette import TEXT, side_color
from game.ui.kit.units import paint_face
from game.ui.kit.widgets import Command, icon_button
from systems.zobo.board import GridUnit
from systems.zobo.geometry import VECTORS, steps_apart
from systems.zobo.observation import GridObservation
from systems.zobo.readiness import is_due

# From further off than this a crowd is hard to read, and whoever is not near a hero is left out of view.
CLEAR_ZOOM, NEAR = 0.7, 3


def _action(picture: GridObservation) -> list[Square]:
    """The squares that matter this turn: the heroes', the tells', and those of whoever is near a hero."""
    units, heroes = picture.on_field(), picture.on_field("player")
    near = [unit for unit in units if any(steps_apart(unit.at, hero.at) <= NEAR for hero in heroes)]
    if not (picture.tells or any(unit.side == "enemy" for unit in near)):
        near = units
    told = (square for tell in picture.tells for square in (tell.origin, *tell.squares))
    return [*(square for unit in near for square in unit.squares), *told]


class BoardView:
    def __init__(self, canvas: Canvas, viewport: FRect, theme: str, picture: GridObservation) -> None:
        self.camera = Camera(viewport, canvas.scale, len(picture.rows[0]), len(picture.rows))
        self._theme, self._canvas = theme, canvas
        self._actors = Actors(theme)
        self._tiles = MovingTiles(theme)
        self.ground = Ground(theme)
        self._layers: dict[str, Baked] = {}
        self._room = RoomLayer(theme, self._layers)
        # The camera and the room that the floor was last painted for.
        self._floored: tuple[Camera, object] | None = None
        # Where the floor names its zones and areas.
        self._names: list[FRect] = []
        self._zooming: Zooming | None = None
        self._following: list[Square | None] = [None, None]
        self._followed: object = None
        # None follows the user's setting.
        self.has_coordinates: bool | None = None
        self.names_squares = True
        self.keep_in_view(picture)

    def keep_in_view(self, picture: GridObservation) -> None:
        """Follow the fight across a large room, unless the user has taken the camera."""
        camera = self.camera
        if not camera.steered:
            camera.frame(square for unit in picture.on_field() for square in unit.squares)
            if camera.zoom < CLEAR_ZOOM:
                camera.frame(_action(picture))

    def under(self, point: Point, mode: Mode) -> tuple[Square | None, GridUnit | None]:
        """The square at a point, and the unit meant: the figure there, or whoever is on the square."""
        square = self.camera.square_at(point)
        if not self.camera.viewport.collidepoint(point):
            return None, None
        units, drawn = mode.shown.observation.on_field(), self._actors.unit_at(self._canvas, point)
        drawn = None if self._zooming else drawn
        # The figures are those of the last frame, which may have shown another step.
        unit = next((each for each in units if drawn and (each.id, each.at) == (drawn.id, drawn.at)), None)
        # A hero's head reaches into the square above, which must stay easy to click.
        if unit and unit.side == "player" and square and unit.at != square:
            unit = None
        return square, unit or next((each for each in units if square in each.squares), None)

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
        camera, stage = self.camera, mode.shown
        self._follow(mode)
        if tasks.are_spread() and self._floored and self._floored[0].zoom != camera.zoom:
            self._zooming = self._zooming or self._start_zooming(
                canvas, self._floored[0], mode, emphasis, idle
            )
        if self._zooming:
            # Its own camera holds still, whatever the user does meanwhile.
            twin = copy(self)
            twin.camera, twin._floored = copy(camera), None
            rehearse = partial(twin._paint, unseen(canvas), mode, emphasis, idle, None, "", overlays)
            if self._zooming.is_ready((camera.zoom, mode, mode.floor_key, stage, stage.version), rehearse):
                self._zooming = self._floored = None
        if self._zooming:
            self._zooming.paint(canvas, camera)
            paint_legend(canvas, camera.viewport, [*mode.legend(), *(x.key for x in overlays.shown.values())])
        else:
            self._paint(canvas, mode, emphasis, idle, pointer, singled_out, overlays)
        if not camera.shows_all or camera.zoom < 0.7:
            self._paint_controls(canvas, stage.observation)

    def _start_zooming(
        self, canvas: Canvas, before: Camera, mode: Mode, emphasis: Emphasis, idle: float
    ) -> Zooming:
        picture, view = self._layers.pop("floor").surface, before.viewport
        inner = Canvas(picture, canvas.scale, (canvas.px(view.x), canvas.px(view.y)))
        self._actors.paint(inner, before, mode.shown, mode.time, idle, emphasis)
        return Zooming(picture, before)

    def _paint(
        self, canvas: Canvas, mode: Mode, emphasis: Emphasis, idle: float, pointer: Point | None,
        singled_out: str, overlays: Overlays,
    ) -> None:  # fmt: skip
        camera, stage = self.camera, mode.shown
        square, unit = self.under(pointer, mode) if pointer else (None, None)
        overlays.update(mode, unit or stage.observation.units.get(singled_out))
        layers, tells = tuple(overlays.shown.values()), mode.tells()
        arrivals = tuple(
            unit.id for unit in stage.observation.units.values() if is_due(unit, stage.observation.turn)
        )
        pointed = unit or stage.observation.units.get(singled_out)
        self.ground.update(mode, square, pointed)
        # Pointing at a monster picks its tells out from the rest.
        picked = pointed.id if pointed and any(tell.unit == pointed.id for tell in tells) else ""
        self._actors.areas = self.ground.by_owner
        key = (
            camera.key,
            mode,
            mode.floor_key,
            tuple(tells),
            arrivals,
            mode.step,
            picked,
            layers,
            self.ground.key,
        )
        # The floor must never lag behind the camera or the terrain, or the figures would not match it.
        room = camera.key, room_key(stage.observation.terrain), self._room.version
        has_moved = self._floored is None or self._floored[1] != room
        if has_moved:
            self._floored = copy(camera), room
            if floor := self._layers.get("floor"):
                floor.key = None
        canvas.baked(
            self._layers,
            "floor",
            camera.viewport,
            key,
            partial(self._paint_floor, mode=mode, tells=tells, picked=picked, layers=layers),
            at_once=has_moved,
        )
        if unit:
            emphasis = replace(emphasis, halos={unit.id: TEXT, **emphasis.halos})
        if ghosts := [ghost for layer in layers for ghost in layer.ghosts]:
            emphasis = replace(emphasis, ghosts=[*emphasis.ghosts, *ghosts])
        if any(layer.dims for layer in layers):
            emphasis = replace(emphasis, ghosts=ghosts, opacity=0.45)
        with canvas.clipped(camera.viewport):
            if self._layers["floor"].key == key:
                self._tiles.advance(canvas, idle)
            if square and not unit:
                marks.paint_brackets(canvas, camera, square, TEXT)
            if pointed and pointed.present and mode.side == "player":
                paint_untold_reach(canvas, camera, stage.observation, stage.observation.units[pointed.id])
            flourishes.paint_light(canvas, camera, stage, mode.time)
            flourishes.paint_sweeps(canvas, camera, stage, mode.time)
            announcements.paint_bursts(canvas, camera, stage, mode.time, on_floor=True)
            self._actors.paint(canvas, camera, stage, mode.time, idle, emphasis)
            self._paint_layers_over(canvas, stage.observation, layers)
            if square:
                mode.paint_pointer(canvas, camera, square, unit)
            mode.paint_over(canvas, camera)
            if pointed and pointed.present and has_sides(pointed):
                name_sides(canvas, camera, pointed)
            flourishes.paint_blows(canvas, camera, stage, mode.time)
            announcements.paint_bursts(canvas, camera, stage, mode.time, on_floor=False)
            flourishes.paint_floaters(canvas, camera, stage, mode.time, self._names)
            flourishes.paint_turn_card(canvas, camera, stage, mode.time)
            flourishes.paint_cut_ins(canvas, camera, stage, mode.time)
            if settings.current.coordinates if self.has_coordinates is None else self.has_coordinates:
                paint_coordinates(canvas, camera, square)
                if square and self.names_squares:
                    name_square(canvas, camera, square)
            paint_legend(canvas, camera.viewport, [*mode.legend(), *(layer.key for layer in layers)])
            announcements.paint_counts(canvas, camera.viewport, stage, mode.time)
            announcements.paint_banner(canvas, camera, stage, mode.time)
            self.ground.paint_card(canvas, camera)

    def _follow(self, mode: Mode) -> None:
        camera, stage = self.camera, mode.shown
        wanted = [mode.follow, stage.spotlight]
        news = [new for old, new in zip(self._following, wanted, strict=True) if new and new != old]
        if stage is not mode.stage and stage is not self._followed and not camera.steered:
            # Another step may have a hero out of view. The selected one still comes first.
            clear = camera.viewport.move_to(y=camera.viewport.y + camera.height).clip(camera.viewport)
            strays = [
                u.at for u in stage.observation.on_field("player") if not clear.contains(camera.tile(u.at))
            ]
            news = [*strays, *filter(None, wanted)] if strays else news
        for square in news:
            camera.reveal(square)
        self._following, self._followed = wanted, stage

    def _paint_layers_over(self, canvas: Canvas, picture: GridObservation, layers: Sequence[Layer]) -> None:
        for layer in layers:
            covered = behind_figures(picture)
            # From afar the labels would hide the figures instead.
            layer.paint_labels(canvas, self.camera, covered if layer.dims or self.camera.zoom > 0.7 else ())
            layer.paint_over(canvas, self.camera)

    def _paint_floor(
        self, canvas: Canvas, mode: Mode, tells: list[Tell], picked: str, layers: Sequence[Layer]
    ) -> None:
        camera, picture = self.camera, mode.shown.observation
        self._room.paint(canvas, camera, picture.terrain)
        paint_marks = partial(self._paint_marks, mode=mode, tells=tells, picked=picked, layers=layers)
        bare = self._layers["room"].surface
        self._tiles.lay(canvas, bare, camera, picture.terrain, paint_marks)
        paint_marks(canvas)

    def _paint_marks(
        self, canvas: Canvas, mode: Mode, tells: list[Tell], picked: str, layers: Sequence[Layer]
    ) -> None:
        camera, picture = self.camera, mode.shown.observation
        shade_tells(canvas, camera, tells, picture.terrain)
        hatched = not any(layer.fills for layer in layers)
        for layer in layers:
            layer.paint_floor(canvas, camera)
        self.ground.paint_under(canvas, camera, picture)
        if hatched:
            mode.paint_under_tells(canvas, camera)
        now = mode.falling()
        later = [tell for tell in tells if tell not in now]
        named = [tell for tell in later if tell.unit == picked] or later
        headroom = max((layer.headroom for layer in layers if camera.width >= NUMBERED), default=0)
        steps = step_labels(camera, picture, named, now, mode.paths(), headroom)
        paint_later_tells(canvas, camera, later, steps, picked, THIN if now else PLAIN)
        paint_tells(canvas, camera, now, picture.terrain, hatched)
        paint_charges(canvas, camera, now, picture)
        for unit in picture.units.values():
            if is_due(unit, picture.turn):
                marks.paint_arrival(canvas, camera, unit)
        mode.paint_floor(canvas, camera)
        taken = self.ground.paint_labels(canvas, camera, picture, [label.rect for label in steps])
        self._names[:] = taken[len(steps) :]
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
