"""Everything that stands on the board, drawn back to front at one instant of the stage."""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from pygame import FRect, Vector2

from components.grid import Square, Terrain
from components.units import ON_FIELD
from game.ui.battle.shared.motion import draining, is_calm
from game.ui.battle.zobo.board import badges
from game.ui.battle.zobo.board.bases import footprint_of, paint_base, paint_joint
from game.ui.battle.zobo.board.camera import Camera
from game.ui.battle.zobo.board.facing import has_sides, paint_facing
from game.ui.battle.zobo.board.goals import roles
from game.ui.battle.zobo.board.poses import (
    FADE_TIME,
    IMPACT_SCALE,
    Actor,
    bar_width,
    facing,
    feet_at,
    figure_height,
    posed,
)
from game.ui.battle.zobo.board.scenery import paint_prop, stands
from game.ui.battle.zobo.panels.gauges import paint_at_feet
from game.ui.battle.zobo.playback.stage import Stage
from game.ui.battle.zobo.prediction.stakes import Stake
from game.ui.battle.zobo.tags import tags_in
from game.ui.kit import figures
from game.ui.kit.canvas import Canvas, Point
from game.ui.kit.figures import Pose
from game.ui.kit.palette import GOLD, HP, INK, SP, TEXT, side_color
from game.ui.kit.widgets import bar, pill
from systems.zobo.areas import Area
from systems.zobo.board import GridUnit

# How tall a figure is that keeps within its square.
SHORT = 62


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
    stakes: Mapping[str, Stake] = field(default_factory=dict)
    # The opacity of each that stands back from the rest.
    faded: Mapping[str, float] = field(default_factory=dict)
    # Whether a figure with someone just behind it is drawn short, so that their bars keep off its face.
    makes_room: bool = False
    # Whether monsters have bars, and look-alikes their tags.
    has_foes_bars: bool = True
    has_tags: bool = True


class Traits:
    """What is slow to ask of every unit in every frame, and changes only with the stage."""

    def __init__(self, stage: Stage) -> None:
        picture = stage.observation
        units = picture.on_field()
        self.tags, self.roles = tags_in(picture), roles(picture)
        above = {(unit.at[0], unit.at[1] - 1) for unit in units}
        # Those with someone just in front of them.
        self.behind = {unit.id for unit in units if not above.isdisjoint(unit.squares)}
        self.stunned = {unit.id for unit in units if unit.stunned}
        self.sided = {unit.id for unit in units if has_sides(unit)}
        # Each part's owner.
        self.owners = {unit.id: unit.sheet.part_of for unit in units if unit.sheet.part_of}
        self.joined = {*self.owners, *self.owners.values()}
        # By a unit's id and square, as they are asked for.
        self.props: dict[tuple[str, Square], list[Square]] = {}
        for name in self.sided:
            if (way := picture.units[name].pos.facing) in ("left", "right"):
                stage.facing[name] = way


class Actors:
    _traits: Traits

    def __init__(self, theme: str) -> None:
        self._theme = theme
        self._shown: list[Actor] = []
        self._traits_key: Hashable = None
        # Each unit's, for its badges.
        self.areas: Mapping[str, Sequence[Area]] = {}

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
        if (key := (stage, stage.version)) != self._traits_key:
            self._traits_key, self._traits = key, Traits(stage)
        self._shown = sorted(cast(camera, stage, time, idle, emphasis), key=lambda actor: actor.feet[1])
        terrain = stage.observation.terrain
        props = (at for actor in self._shown for at in self._props_before(terrain, actor.unit))
        layers: list[tuple[float, Actor | Ghost | Square]] = [(camera.middle(at)[1], at) for at in set(props)]
        layers += [
            (feet_at(camera, ghost.unit, ghost.at)[1] - 9 * camera.zoom, ghost) for ghost in emphasis.ghosts
        ]
        layers += [(actor.feet[1], actor) for actor in self._shown]
        self._paint_bases(canvas, camera)
        jolt = Vector2(stage.impacts.shake(time)) * IMPACT_SCALE * camera.zoom
        for _, item in sorted(layers, key=lambda layer: layer[0]):
            if isinstance(item, Actor):
                x, y = jolt + item.feet + item.offset
                _paint_actor(
                    canvas, item, x, y, item.opacity * emphasis.opacity * emphasis.faded.get(item.unit.id, 1)
                )
                if item.unit.id in self._traits.stunned:
                    _paint_stars(canvas, item, x, y, idle)
            elif isinstance(item, Ghost):
                pose = Pose(facing(stage, item.unit), paint=item.color, wash=True)
                height = figure_height(item.unit) * camera.zoom
                canvas.figure(
                    item.unit.figure, *feet_at(camera, item.unit, item.at), height, pose, item.opacity
                )
            else:
                paint_prop(canvas, camera, self._theme, terrain, item)

    def _props_before(self, terrain: Terrain, unit: GridUnit) -> list[Square]:
        """Props are part of the room. Only those just in front of someone are drawn again, over them."""
        known, key = self._traits.props, (unit.id, unit.pos.at)
        if key not in known:
            known[key] = [(x, y + 1) for x, y in unit.squares if stands(terrain, (x, y + 1))]
        return known[key]

    def _paint_bars(
        self, canvas: Canvas, camera: Camera, stage: Stage, time: float, emphasis: Emphasis
    ) -> None:
        badges.paint_wear(canvas, camera, stage.observation.terrain)
        tags = self._traits.tags
        for actor in self._shown:
            if actor.unit.present:
                tag = tags[actor.unit.id] if emphasis.has_tags else ""
                self._paint_gauges(canvas, camera, actor, tag, stage, time, emphasis)

    def _paint_bases(self, canvas: Canvas, camera: Camera) -> None:
        traits = self._traits
        standing = {actor.unit.id: actor for actor in self._shown if actor.unit.present}
        for name, actor in standing.items():
            if not actor.depth:
                paint_base(canvas, camera, actor, name in traits.joined)
            if name in traits.sided:
                paint_facing(canvas, camera, actor.unit, footprint_of(camera, actor))
        for part, owner in traits.owners.items():
            if part in standing and owner in standing:
                paint_joint(canvas, camera, standing[part], standing[owner])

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
        width = bar_width(actor, zoom)
        small = max(0.8, min(1.2, zoom))
        wound = stage.wounds.get(unit.id)
        fresh = draining(time - wound.time) if wound else 0
        hp_loss, sp_loss = emphasis.losses.get(unit.id, (0, 0))
        rect = FRect(
            x - width / 2, y + (1 if actor.crowd > 2 or emphasis.makes_room else 5) * zoom, width, 6 * small
        )
        # A look-alike's tag stands before its bars, and both keep within the square.
        rect.x += 6 * small if tag else 0
        color = HP if unit.side == "player" else side_color(unit.side)
        if emphasis.has_foes_bars or unit.side != "enemy":
            bar(canvas, rect, unit.hp, unit.max_hp, color, hp_loss, wound.hp * fresh if wound else 0)
            badges.paint_thresholds(canvas, rect, unit)
        if unit.sp is not None and actor.crowd <= 4:
            mind = FRect(rect.x, rect.bottom - 1, width, 5 * small)
            bar(canvas, mind, unit.sp, unit.max_sp, SP, sp_loss, wound.sp * fresh if wound else 0)
        # In a throng there is room for no more, and the cards have it all.
        if actor.crowd > 4:
            return
        # These hang low, and would cover the face of anyone in front.
        is_in_the_way = emphasis.makes_room and unit.id in self._traits.behind
        if (stage.observation.rules.mix or unit.gauges) and not is_in_the_way:
            bars = rect if unit.sp is None else rect.union(mind)
            paint_at_feet(canvas, bars, unit, stage.observation, small)
        if tag:
            wide = (8 + 6 * len(tag)) * small
            plate = FRect(rect.x + small - wide, rect.y - 6 * small, wide, 14 * small)
            badges.paint_tag(canvas, plate, tag)
        if unit.statuses or unit.state == "insane" or unit.id in emphasis.unsure:
            top = y - (19 if tag else 15) * small
            badges.paint_statuses(canvas, unit, unit.id in emphasis.unsure, rect.x - 13 * small, top, small)
        role, areas = self._traits.roles.get(unit.id), self.areas.get(unit.id, ())
        if role or areas or unit.identity.npc:
            shoulder = x + width / 2 + 2 * zoom, y - actor.height * 0.72
            badges.paint_signs(canvas, unit, role, areas, *shoulder, small)
        if unit.charges:
            corner = rect.right + 4, y - 6 * small
            pill(canvas, str(unit.charges), *corner, INK, GOLD, 11 * small, "wind-up", GOLD)


def cast(camera: Camera, stage: Stage, time: float, idle: float, emphasis: Emphasis) -> list[Actor]:
    """Everyone in view."""
    units = [
        unit
        for unit in stage.observation.units.values()
        if unit.presence.state in ON_FIELD or time - stage.changed.get(unit.id, -9) < FADE_TIME
    ]
    # Heroes can share a square, and in a planner's picture anyone can stand where another has fallen.
    small = [
        unit for unit in units if unit.side == "player" or (emphasis.makes_room and unit.sheet.size == (1, 1))
    ]
    stacks: dict[Square, list[str]] = defaultdict(list)
    for unit in small:
        stacks[unit.at].append(unit.id)
    before = {(x, y + 1) for unit in units for x, y in unit.squares} if emphasis.makes_room else set()
    seen = camera.viewport.inflate(400 * camera.zoom, 400 * camera.zoom)
    actors = []
    for number, unit in enumerate(units):
        if seen.colliderect(camera.tile(unit.at, unit.sheet.size)):
            stack = stacks[unit.at] if unit.id in stacks[unit.at] else []
            actor = posed(
                camera,
                stage,
                unit,
                stack,
                time,
                idle and idle + number * 0.37,
                emphasis.halos.get(unit.id, ""),
            )
            if stack and unit.at in before:
                actor = actor._replace(height=min(actor.height, SHORT * camera.zoom))
            actors.append(actor)
    return actors


def _paint_actor(canvas: Canvas, actor: Actor, x: float, y: float, opacity: float) -> None:
    figure, height = actor.unit.figure, actor.height
    if actor.depth:
        # What is under the surface is cut off.
        surface = FRect(x - height * 0.33, y - height * 0.13, height * 0.66, height * 0.19)
        canvas.stamp(_paint_ripple, surface)
        with canvas.clipped(FRect(x - height, surface.centery - 2 * height, 2 * height, 2 * height)):
            canvas.figure(figure, x, y + actor.depth * height, height, actor.pose, opacity)
    else:
        canvas.figure(figure, x, y, height, actor.pose, opacity)


def _paint_stars(canvas: Canvas, actor: Actor, x: float, y: float, idle: float) -> None:
    """They circle the head of whoever is stunned."""
    height = actor.height
    for number in range(3):
        orbit = Vector2(min(22, height * 0.22), 0).rotate(120 * number + (30 if is_calm() else idle * 170))
        at = x + orbit.x, y - height * (0.84 - actor.depth) + orbit.y * 0.3
        for color, size in ((INK, 16), (GOLD, 12)):
            canvas.icon("star", *at, size * min(1.2, height / 82), color)


def _paint_ripple(canvas: Canvas, rect: FRect) -> None:
    x, y = rect.center
    oval = f'<ellipse cx="{x}" cy="{y}" rx="{x - 2}" ry="{y - 2}"'
    canvas.shape(
        f'{oval} fill="{INK}" fill-opacity="0.3" stroke="{TEXT}" stroke-width="1.5" opacity="0.7"/>', rect
    )
