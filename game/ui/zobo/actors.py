"""Everything that stands on the board, drawn back to front at one instant of the stage."""

import math
from collections import defaultdict
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from pygame import FRect, Vector2

from components.grid import DEBRIS, STRUCTURE, Square
from game.ui.kit import figures
from game.ui.kit.canvas import Canvas, Point
from game.ui.kit.figures import Pose
from game.ui.kit.palette import ALARM, ALLY, DIM, ENEMY, GOLD, HP, INK, MADNESS, SP, TEXT, side_color
from game.ui.kit.widgets import bar, pill, shadow
from game.ui.motion import DRAIN_TIME, FLASH_TIME, SWING_TIME, breath, ease, shudder, swing
from game.ui.zobo.camera import Camera
from game.ui.zobo.choreography import MOVE_TIME
from game.ui.zobo.gauges import paint_at_feet
from game.ui.zobo.scenery import paint_prop
from game.ui.zobo.stage import Stage
from systems.zobo.geometry import VECTORS, tile
from systems.zobo.picture import Piece

# Where each of one to four players stands on a square, and how tall they are drawn.
_STACKS = (
    (82, ((0, 0),)),
    (72, ((-15, -6), (15, 3))),
    (60, ((0, -14), (-17, 4), (17, 4))),
    (60, ((-11, -15), (19, -15), (-19, 6), (11, 6))),
)
_FADE_TIME = 0.5
STATUS_ICONS = {
    "held": "chain",
    "burning": "fire",
    "guarded": "shield",
    "exposed": "target",
    "roused": "launch",
}


class Ghost(NamedTuple):
    piece: Piece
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
    # Units whose forecast loss is only possible.
    doubted: Container[str] = ()
    # Units whose square is only a guess.
    unsure: Sequence[str] = ()
    # Of every figure.
    opacity: float = 1


class _Actor(NamedTuple):
    piece: Piece
    feet: Point
    # How far above the ground.
    lift: float
    height: float
    pose: Pose
    opacity: float
    crowd: int


def figure_height(piece: Piece) -> float:
    width, height = piece.sheet.size
    return (
        82 if (width, height) == (1, 1) else min(width * 74, height * 56 + 44 + 36 * max(0, width - height))
    )


class Actors:
    def __init__(self, theme: str) -> None:
        self._theme = theme
        self._shown: list[_Actor] = []

    def piece_at(self, canvas: Canvas, point: Point) -> Piece | None:
        """The unit whose figure is under a point."""
        for actor in reversed(self._shown):
            surface, feet = figures.sprite(actor.piece.figure, canvas.px(actor.height), actor.pose)
            x, y = (canvas.px(point[axis] - actor.feet[axis]) + round(feet[axis]) for axis in (0, 1))
            if (
                actor.piece.present
                and surface.get_rect().collidepoint(x, y)
                and surface.get_at((x, y)).a > 100
            ):
                return actor.piece
        return None

    def paint(
        self, canvas: Canvas, camera: Camera, stage: Stage, time: float, idle: float, emphasis: Emphasis
    ) -> None:
        """`time` is the stage's clock, which can pause and rewind; `idle` only ever runs on."""
        self._shown = sorted(self._cast(camera, stage, time, idle, emphasis), key=lambda actor: actor.feet[1])
        rows = stage.picture.rows
        # Props are part of the room. Only those just in front of someone are drawn again, over them.
        fronts = ((x, y + 1) for actor in self._shown for x, y in actor.piece.squares)
        props = {square for square in fronts if tile(rows, square) in DEBRIS + STRUCTURE}
        layers: list[tuple[float, _Actor | Ghost | Square]] = [(camera.middle(at)[1], at) for at in props]
        layers += [
            (_feet(camera, ghost.piece, ghost.at)[1] - 9 * camera.zoom, ghost) for ghost in emphasis.ghosts
        ]
        layers += [(actor.feet[1], actor) for actor in self._shown]
        for actor in self._shown:
            self._paint_base(canvas, camera, actor)
        for _, item in sorted(layers, key=lambda layer: layer[0]):
            if isinstance(item, _Actor):
                x, y = item.feet
                canvas.figure(item.piece.figure, x, y - item.lift, item.height, item.pose, item.opacity)
            elif isinstance(item, Ghost):
                pose = Pose(_facing(stage, item.piece), paint=item.color, wash=True)
                height = figure_height(item.piece) * camera.zoom
                canvas.figure(
                    item.piece.figure, *_feet(camera, item.piece, item.at), height, pose, item.opacity
                )
            else:
                paint_prop(canvas, camera, self._theme, rows, item)
        for square, hp in stage.picture.worn.items():
            arena = stage.picture.arena
            x, y = camera.point(square[0] + 0.5, square[1] + 0.92)
            whole = arena.debris_hp if tile(rows, square) == DEBRIS else arena.structure_hp
            bar(canvas, FRect(x - 18 * camera.zoom, y, 36 * camera.zoom, 5), hp, whole, DIM)
        for actor in self._shown:
            if actor.piece.present:
                self._paint_gauges(canvas, camera, actor, stage, time, emphasis)

    def _cast(
        self, camera: Camera, stage: Stage, time: float, idle: float, emphasis: Emphasis
    ) -> list[_Actor]:
        pieces = [
            p
            for p in stage.picture.pieces.values()
            if p.present or time - stage.changed.get(p.id, -9) < _FADE_TIME
        ]
        stacks: dict[Square, list[str]] = defaultdict(list)
        for piece in pieces:
            if piece.side == "player":
                stacks[piece.at].append(piece.id)
        seen = camera.viewport.inflate(400 * camera.zoom, 400 * camera.zoom)
        return [
            _pose(
                camera,
                stage,
                piece,
                stacks[piece.at][:4] if piece.side == "player" else [],
                time,
                idle + number * 0.37,
                emphasis,
            )
            for number, piece in enumerate(pieces)
            if seen.colliderect(camera.tile(piece.at, piece.sheet.size))
        ]

    def _paint_base(self, canvas: Canvas, camera: Camera, actor: _Actor) -> None:
        piece, (x, y) = actor.piece, actor.feet
        if not piece.present:
            return
        if piece.sheet.size == (1, 1):
            shadow(canvas, x, y, actor.height * 0.27, actor.pose.halo or side_color(piece.side))
            return
        footprint = camera.tile((0, 0), piece.sheet.size).inflate(-4, -4)
        footprint.midbottom = x, y + 10 * camera.zoom
        canvas.box(footprint, "#2a0f1e", actor.pose.halo or ENEMY, 8 * camera.zoom, 2, 0.4)
        shadow(canvas, x, y, min(actor.height * 0.33, footprint.width * 0.45))

    def _paint_gauges(
        self, canvas: Canvas, camera: Camera, actor: _Actor, stage: Stage, time: float, emphasis: Emphasis
    ) -> None:
        piece, (x, y), zoom = actor.piece, actor.feet, camera.zoom
        width = (28 if actor.crowd > 1 else 44 * piece.sheet.size[0]) * zoom
        small = max(0.8, min(1.2, zoom))
        wound = stage.wounds.get(piece.id)
        fresh = max(0.0, 1 - (time - wound.time) / DRAIN_TIME) if wound else 0
        hp_loss, sp_loss = emphasis.losses.get(piece.id, (0, 0))
        rect = FRect(x - width / 2, y + (1 if actor.crowd > 2 else 5) * zoom, width, 6 * small)
        color = HP if piece.side == "player" else ENEMY
        bar(canvas, rect, piece.hp, piece.max_hp, color, hp_loss, wound.hp * fresh if wound else 0)
        if piece.sp is not None:
            mind = FRect(rect.x, rect.bottom - 1, width, 5 * small)
            bar(canvas, mind, piece.sp, piece.max_sp, SP, sp_loss, wound.sp * fresh if wound else 0)
        if stage.picture.arena.mix:
            bars = rect if piece.sp is None else rect.union(mind)
            paint_at_feet(canvas, bars, piece, stage.picture.momentum, small)
        marks = [
            (STATUS_ICONS.get(a.status.id, "star"), ALARM if a.status.harmful else ALLY)
            for a in piece.statuses
        ]
        marks = (
            [("madness", MADNESS)] * (piece.state == "insane")
            + marks
            + [("question", TEXT)] * (piece.id in emphasis.unsure)
        )
        for number, (icon, tint) in enumerate(marks[:3]):
            at = rect.x - 4 * small, y - (6 + number * 17) * small
            canvas.disc(*at, 9 * small, INK, tint, 1)
            canvas.icon(icon, *at, 12 * small, tint)
        if piece.charges:
            pill(
                canvas,
                str(piece.charges),
                rect.right + 4,
                y - 6 * small,
                INK,
                GOLD,
                11 * small,
                "wind-up",
                GOLD,
            )


def _feet(camera: Camera, piece: Piece, at: tuple[float, float]) -> Point:
    width, height = piece.sheet.size
    x, y = camera.point(at[0] + width / 2, at[1] + height)
    return x, y - 12 * camera.zoom


def _facing(stage: Stage, piece: Piece) -> str:
    if piece.id not in stage.facing:
        foes = stage.picture.on_field("enemy" if piece.side == "player" else "player")
        foe = min(foes, key=lambda foe: math.dist(foe.at, piece.at), default=piece)
        stage.facing[piece.id] = "left" if foe.at[0] < piece.at[0] else "right"
    return stage.facing[piece.id]


def _pose(
    camera: Camera, stage: Stage, piece: Piece, stack: list[str], time: float, idle: float, emphasis: Emphasis
) -> _Actor:
    zoom, height, lift, opacity = camera.zoom, figure_height(piece), 0.0, emphasis.opacity
    at: tuple[float, float] = piece.at
    settled = 1.0
    if (motion := stage.motions.get(piece.id)) and time - motion.time < MOVE_TIME:
        settled = ease((time - motion.time) / MOVE_TIME)
        x, y = Vector2(motion.start).lerp(piece.at, settled)
        at = x, y
        lift = math.sin(settled * math.pi) * {"leap": 34, "pushed": 0, "pulled": 0}.get(motion.manner, 6)
    x, y = _feet(camera, piece, at)
    if piece.id in stack:
        height, spots = _STACKS[len(stack) - 1]
        dx, dy = spots[stack.index(piece.id)]
        x, y = x + dx * zoom * settled, y + dy * zoom * settled
    halo = MADNESS if piece.state == "insane" else emphasis.halos.get(piece.id, "")
    pose = Pose(_facing(stage, piece), halo, stretch=breath(idle) if idle else 0)
    if piece.state == "insane":
        x += math.sin(idle * 23) * 1.2
    if (gesture := stage.gestures.get(piece.id)) and time - gesture.time < SWING_TIME:
        reach, lean = (
            swing(time - gesture.time)
            if gesture.swing
            else (8 * math.sin(ease((time - gesture.time) / MOVE_TIME) * math.pi), 0)
        )
        dx, dy = VECTORS[gesture.direction]
        x, y = x + dx * reach * zoom, y + dy * reach * zoom
        # A large figure is slow to rotate, and looks wrong doing it.
        pose = pose._replace(lean=lean * dx if piece.sheet.size == (1, 1) else 0, stretch=0)
    if wound := stage.wounds.get(piece.id):
        x += shudder(time - wound.time) * zoom
        if time - wound.time < FLASH_TIME:
            pose = Pose(pose.facing, paint="#ffffff")
    if (since := time - stage.changed.get(piece.id, -9)) < _FADE_TIME:
        gone = since / _FADE_TIME
        opacity = gone if piece.present else 1 - gone
        lift += 60 * (1 - ease(gone * 1.6)) if piece.present else -10 * gone
        pose = Pose(pose.facing, paint=ALARM, wash=True) if piece.state == "dead" else pose
    return _Actor(piece, (x, y), lift * zoom, height * zoom, pose, opacity, len(stack))
