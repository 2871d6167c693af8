"""Everything that stands on the board, drawn back to front at one instant of the stage."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from pygame import FRect, Vector2

from components.grid import Square
from game.ui.battle.shared.motion import draining
from game.ui.battle.zobo.board.camera import Camera
from game.ui.battle.zobo.board.poses import (
    FADE_TIME,
    IMPACT_SCALE,
    Actor,
    facing,
    feet_at,
    figure_height,
    posed,
)
from game.ui.battle.zobo.board.scenery import paint_prop, stands
from game.ui.battle.zobo.panels.cards import STATUS_ICONS
from game.ui.battle.zobo.panels.gauges import paint_at_feet
from game.ui.battle.zobo.playback.stage import Stage
from game.ui.battle.zobo.tags import tags_in
from game.ui.kit import figures, raster
from game.ui.kit.canvas import Canvas, Point
from game.ui.kit.figures import Pose
from game.ui.kit.palette import ALARM, ALLY, DIM, ENEMY, GOLD, HP, INK, MADNESS, SP, TEXT, side_color
from game.ui.kit.widgets import bar, pill, shadow
from systems.zobo.board import GridUnit
from systems.zobo.terrain import tile_at


class Ghost(NamedTuple):
    unit: GridUnit
    at: Square
    color: str
    opacity: float = 1


@dataclass
class Emphasis:
    """What the planner adds to the bare stage."""

    halos: Mapping[str, str] = field(default_factory=dict)
    ghosts: Sequence[Ghost] = ()
    # Forecast loss of HP and SP, by unit.
    losses: Mapping[str, tuple[int, int]] = field(default_factory=dict)
    # The HP and SP that they are to end with, as text.
    endings: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    # Units whose square is only a guess.
    unsure: Sequence[str] = ()
    # Of every figure.
    opacity: float = 1


class Actors:
    def __init__(self, theme: str) -> None:
        self._theme = theme
        self._shown: list[Actor] = []

    def unit_at(self, canvas: Canvas, point: Point) -> GridUnit | None:
        """The unit whose figure is under a point."""
        for actor in reversed(self._shown):
            surface, feet = figures.sprite(actor.unit.figure, canvas.px(actor.height), actor.pose)
            x, y = (canvas.px(point[axis] - actor.feet[axis]) + round(feet[axis]) for axis in (0, 1))
            if (
                actor.unit.present
                and surface.get_rect().collidepoint(x, y)
                and surface.get_at((x, y)).a > 100
            ):
                return actor.unit
        return None

    def paint(
        self, canvas: Canvas, camera: Camera, stage: Stage, time: float, idle: float, emphasis: Emphasis
    ) -> None:
        self.paint_figures(canvas, camera, stage, time, idle, emphasis)
        self._paint_bars(canvas, camera, stage, time, emphasis)

    def paint_figures(
        self, canvas: Canvas, camera: Camera, stage: Stage, time: float, idle: float, emphasis: Emphasis
    ) -> None:
        """`time` is the stage's clock, which can pause and rewind; `idle` only ever runs on."""
        self._shown = sorted(self._cast(camera, stage, time, idle, emphasis), key=lambda actor: actor.feet[1])
        terrain = stage.observation.terrain
        # Props are part of the room. Only those just in front of someone are drawn again, over them.
        fronts = ((x, y + 1) for actor in self._shown for x, y in actor.unit.squares)
        props = {square for square in fronts if stands(terrain, square)}
        layers: list[tuple[float, Actor | Ghost | Square]] = [(camera.middle(at)[1], at) for at in props]
        layers += [
            (feet_at(camera, ghost.unit, ghost.at)[1] - 9 * camera.zoom, ghost) for ghost in emphasis.ghosts
        ]
        layers += [(actor.feet[1], actor) for actor in self._shown]
        for actor in self._shown:
            self._paint_base(canvas, camera, actor)
        jolt = Vector2(stage.impacts.shake(time)) * IMPACT_SCALE * camera.zoom
        for _, item in sorted(layers, key=lambda layer: layer[0]):
            if isinstance(item, Actor):
                x, y = jolt + item.feet + item.offset
                opacity = item.opacity * emphasis.opacity
                canvas.figure(item.unit.figure, x, y, item.height, item.pose, opacity)
            elif isinstance(item, Ghost):
                pose = Pose(facing(stage, item.unit), paint=item.color, wash=True)
                height = figure_height(item.unit) * camera.zoom
                canvas.figure(
                    item.unit.figure, *feet_at(camera, item.unit, item.at), height, pose, item.opacity
                )
            else:
                paint_prop(canvas, camera, self._theme, terrain, item)

    def _paint_bars(
        self, canvas: Canvas, camera: Camera, stage: Stage, time: float, emphasis: Emphasis
    ) -> None:
        for square, hp in stage.observation.terrain.worn:
            x, y = camera.point(square[0] + 0.5, square[1] + 0.92)
            whole = worn.hp if (worn := tile_at(stage.observation.terrain, square)) else hp
            bar(canvas, FRect(x - 18 * camera.zoom, y, 36 * camera.zoom, 5), hp, whole, DIM)
        tags = tags_in(stage.observation)
        for actor in self._shown:
            if actor.unit.present:
                self._paint_gauges(canvas, camera, actor, tags[actor.unit.id], stage, time, emphasis)

    def _cast(
        self, camera: Camera, stage: Stage, time: float, idle: float, emphasis: Emphasis
    ) -> list[Actor]:
        units = [
            p
            for p in stage.observation.units.values()
            if p.present or time - stage.changed.get(p.id, -9) < FADE_TIME
        ]
        stacks: dict[Square, list[str]] = defaultdict(list)
        for unit in units:
            if unit.side == "player":
                stacks[unit.at].append(unit.id)
        seen = camera.viewport.inflate(400 * camera.zoom, 400 * camera.zoom)
        cast = []
        for number, unit in enumerate(units):
            if seen.colliderect(camera.tile(unit.at, unit.sheet.size)):
                stack = stacks[unit.at][:4] if unit.side == "player" else []
                halo = emphasis.halos.get(unit.id, "")
                cast.append(posed(camera, stage, unit, stack, time, idle + number * 0.37, halo))
        return cast

    def _paint_base(self, canvas: Canvas, camera: Camera, actor: Actor) -> None:
        unit, (x, y) = actor.unit, actor.feet
        if not unit.present:
            return
        if unit.sheet.size == (1, 1):
            ring, radius = actor.pose.halo or side_color(unit.side), actor.height * 0.27
            if unit.side == "player":
                shadow(canvas, x, y, radius, ring)
            else:
                base = FRect(x - radius * 1.45, y - radius * 0.6, radius * 2.9, radius * 1.2)
                canvas.stamp(_paint_spiked_base, base, ring)
            return
        footprint = camera.tile((0, 0), unit.sheet.size).inflate(-4, -4)
        footprint.midbottom = x, y + 10 * camera.zoom
        canvas.box(footprint, "#2a0f1e", actor.pose.halo or ENEMY, 8 * camera.zoom, 2, 0.4)
        shadow(canvas, x, y, min(actor.height * 0.33, footprint.width * 0.45))

    def _paint_gauges(
        self,
        canvas: Canvas,
        camera: Camera,
        actor: Actor,
        tag: str,
        stage: Stage,
        time: float,
        emphasis: Emphasis,
    ) -> None:
        unit, (x, y), zoom = actor.unit, actor.feet, camera.zoom
        width = (28 if actor.crowd > 1 else 44 * unit.sheet.size[0]) * zoom
        small = max(0.8, min(1.2, zoom))
        wound = stage.wounds.get(unit.id)
        fresh = draining(time - wound.time) if wound else 0
        hp_loss, sp_loss = emphasis.losses.get(unit.id, (0, 0))
        rect = FRect(x - width / 2, y + (1 if actor.crowd > 2 else 5) * zoom, width, 6 * small)
        # A look-alike's tag stands before its bars, and both keep within the square.
        rect.x += 6 * small if tag else 0
        color = HP if unit.side == "player" else ENEMY
        bar(canvas, rect, unit.hp, unit.max_hp, color, hp_loss, wound.hp * fresh if wound else 0)
        if unit.sp is not None:
            mind = FRect(rect.x, rect.bottom - 1, width, 5 * small)
            bar(canvas, mind, unit.sp, unit.max_sp, SP, sp_loss, wound.sp * fresh if wound else 0)
        if stage.observation.rules.mix or unit.gauges:
            bars = rect if unit.sp is None else rect.union(mind)
            paint_at_feet(canvas, bars, unit, stage.observation, small)
        if tag:
            wide = (8 + 6 * len(tag)) * small
            plate = FRect(rect.x + small - wide, rect.y - 6 * small, wide, 14 * small)
            canvas.stamp(_paint_tag, plate, tag)
        marks = [("madness", MADNESS)] if unit.state == "insane" else []
        for applied in unit.statuses:
            marks.append(
                (STATUS_ICONS.get(applied.status.id, "star"), ALARM if applied.status.harmful else ALLY)
            )
        if unit.id in emphasis.unsure:
            marks.append(("question", TEXT))
        for number, (icon, tint) in enumerate(marks[:3]):
            at = rect.x - 13 * small, y - (15 + (4 if tag else 0) + number * 17) * small
            canvas.stamp(_paint_status, FRect(at, (18 * small, 18 * small)), icon, tint)
        if unit.charges:
            corner = rect.right + 4, y - 6 * small
            pill(canvas, str(unit.charges), *corner, INK, GOLD, 11 * small, "wind-up", GOLD)


def _paint_spiked_base(canvas: Canvas, rect: FRect, ring: str) -> None:
    """A monster's base has points and a hero's is round, so that sides differ by more than colour."""
    middle = Vector2(rect.center)
    spokes = (Vector2(0.72 if n % 2 else 1, 0).rotate(n * 22.5) for n in range(16))
    points = (middle + spoke.elementwise() * (middle - (2, 2)) for spoke in spokes)
    path = "M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in points) + "Z"
    canvas.shape(raster.filled(path, "#05060c", ring, 2, 0.45), rect)


def _paint_status(canvas: Canvas, rect: FRect, icon: str, tint: str) -> None:
    # What harms is dark on a light square, to be told from what helps without its colour.
    fill, ink = (tint, INK) if tint == ALARM else (INK, tint)
    canvas.box(rect, fill, ink, 2 if tint == ALARM else rect.width / 2)
    canvas.icon(icon, *rect.center, rect.width * 2 / 3, ink)


def _paint_tag(canvas: Canvas, rect: FRect, tag: str) -> None:
    canvas.box(rect, TEXT, INK, 2)
    canvas.text(tag, *rect.center, rect.height * 0.86, INK, "display", 0.5)
