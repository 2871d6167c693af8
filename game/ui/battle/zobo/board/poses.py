"""Where a figure stands on the board at one instant of the stage, and how it is posed."""

import math
from typing import NamedTuple

from msgspec.structs import replace
from pygame import Vector2

from components.grid import GAP
from game.ui.battle.shared.bearing import bearing
from game.ui.battle.shared.looks import weapon_kind
from game.ui.battle.shared.motion import DRAWN_BACK, SWING_TIME, breath, is_calm, sway, swing
from game.ui.battle.shared.staging import TURNING_POINT, under_way
from game.ui.battle.zobo.board.camera import Camera
from game.ui.battle.zobo.playback.choreography import MOVE_TIME
from game.ui.battle.zobo.playback.following import WILLED
from game.ui.battle.zobo.playback.stage import Stage
from game.ui.kit.canvas import Point
from game.ui.kit.easing import ease
from game.ui.kit.figures import Pose
from game.ui.kit.palette import ALARM, GOLD, MADNESS
from game.ui.kit.posing import blow_of, playing
from systems.zobo.board import GridUnit
from systems.zobo.events import Attacked
from systems.zobo.geometry import VECTORS, steps_apart, tile

# Where each of one to four players stands on a square, and how tall they are drawn.
_STACKS = (
    (82, ((0, 0),)),
    (64, ((-16, 0), (16, 0))),
    (52, ((-22, 1), (0, 2), (22, 1))),
    (46, ((-9, -24), (23, -24), (-23, 5), (9, 5))),
)
_HOPS = {"leap": 34, "pushed": 0, "pulled": 0, "slide": 0, "swapped": 28}
# How high a flier hovers, and how much of its height a unit in water has under the surface.
_HOVER, _WADING = 15, 0.2
FADE_TIME = 0.5
# Of an impact's lengths, at a zoom of 1.
IMPACT_SCALE = 0.55


class Actor(NamedTuple):
    unit: GridUnit
    feet: Point
    # How far the figure is drawn from there. Its base and its bars stay put, and so stay readable.
    offset: Point
    height: float
    pose: Pose
    opacity: float
    crowd: int
    # The share of its height that is under the ground, in water or on the way down a chasm.
    depth: float = 0


def bar_width(actor: Actor, zoom: float) -> float:
    return (19 if actor.crowd > 2 else 28 if actor.crowd > 1 else 44 * actor.unit.sheet.size[0]) * zoom


def figure_height(unit: GridUnit) -> float:
    width, height = unit.sheet.size
    return (
        82 if (width, height) == (1, 1) else min(width * 74, height * 56 + 44 + 36 * max(0, width - height))
    )


def feet_at(camera: Camera, unit: GridUnit, at: Point) -> Point:
    width, height = unit.sheet.size
    x, y = camera.point(at[0] + width / 2, at[1] + height)
    return x, y - camera.height * 12 / 56


def facing(stage: Stage, unit: GridUnit) -> str:
    if unit.side == "neutral":
        return ""
    if unit.id not in stage.facing:
        foes = stage.observation.on_field("enemy" if unit.side == "player" else "player")
        foe = min(foes, key=lambda foe: math.dist(foe.at, unit.at), default=unit)
        stage.facing[unit.id] = "left" if foe.at[0] < unit.at[0] else "right"
    return stage.facing[unit.id]


def _place_in(crowd: int, number: int) -> tuple[float, Point]:
    """How tall one of the heroes on a square is drawn, and where it stands."""
    if crowd <= len(_STACKS):
        height, spots = _STACKS[crowd - 1]
        return height, spots[number]
    rows = 2 if crowd <= 6 else 3
    abreast = math.ceil(crowd / rows)
    row, column = divmod(number, abreast)
    in_row = min(abreast, crowd - row * abreast)
    return 50 if rows == 2 else 42, ((column - (in_row - 1) / 2) * 63 / abreast, 8 - (rows - 1 - row) * 20)


def weapon_of(stage: Stage, attack: Attacked) -> str:
    """A row of assets/effects/weapons.toml."""
    unit = stage.observation.units[attack.unit]
    is_close = all(any(steps_apart(at, own) <= 2 for own in unit.squares) for at in attack.squares)
    held = unit.sheet.weapon.attack.name if unit.side == "player" else ""
    return weapon_kind(attack.name, held, default="blow" if is_close else "bolt")


def _acted(stage: Stage, unit: GridUnit, pose: Pose, time: float, idle: float) -> tuple[Pose, bool]:
    """With the frame of its clip; and whether that is a blow."""
    gesture, motion = stage.gestures.get(unit.id), stage.motions.get(unit.id)
    if gesture and gesture.attack and (since := stage.impacts.since(gesture.time, time)) < SWING_TIME:
        blow = blow_of(unit.figure, weapon_of(stage, gesture.attack))
        return playing(pose, blow, max(since, DRAWN_BACK) if gesture.is_primed else since), True
    if motion and (since := stage.impacts.since(motion.time, time)) < MOVE_TIME:
        return playing(pose, "walk" if motion.manner in WILLED else "flinch", since), False
    is_mad = unit.state == "insane"
    if unit.charges and not (is_mad or stage.is_over):
        return playing(pose, "wind-up", time - stage.wound_up.get(unit.id, -9)), False
    return bearing(pose, unit.identity, stage.staged, time, idle, is_mad, unit.side == stage.winner), False


def posed(
    camera: Camera, stage: Stage, unit: GridUnit, stack: list[str], time: float, idle: float, halo: str
) -> Actor:
    zoom, height, calm = camera.zoom, figure_height(unit), is_calm()
    at: Point = unit.at
    settled, opacity, dx, dy = 1.0, 1.0, 0.0, 0.0
    # A large figure is slow to rotate, and looks wrong doing it.
    leans = unit.sheet.size == (1, 1)
    if (motion := stage.motions.get(unit.id)) and (
        since := stage.impacts.since(motion.time, time)
    ) < MOVE_TIME:
        settled = ease(since / MOVE_TIME)
        x, y = Vector2(motion.start).lerp(unit.at, settled)
        at, dy = (x, y), 0 if calm else -math.sin(settled * math.pi) * _HOPS.get(motion.manner, 6)
        if motion.manner == "teleported":
            at, dy, opacity = motion.start if settled < 0.5 else unit.at, 0, abs(1 - 2 * settled)
    x, y = feet_at(camera, unit, at)
    if unit.id in stack:
        height, (across, down) = _place_in(len(stack), stack.index(unit.id))
        x, y = x + across * zoom * settled, y + down * zoom * settled
    pose = Pose(facing(stage, unit), halo, stretch=breath(idle) if idle and unit.side != "neutral" else 0)
    depth = 0.0
    if unit.sheet.flies:
        dy -= _HOVER + round(sway(idle * 2.6, 2.5))
    elif settled == 1 and tile(stage.observation.rows, unit.at) == GAP:
        depth = _WADING if all(tile(stage.observation.rows, at) == GAP for at in unit.squares) else 0
    for event, share in () if calm else under_way(stage.staged, time):
        if event.was and event.unit == unit.id and share < TURNING_POINT:
            unit = replace(unit, identity=replace(unit.identity, figure=event.was))
    if unit.state == "insane":
        pose, dx = pose._replace(halo=MADNESS), sway(idle * 23, 1.2)
    if (gesture := stage.gestures.get(unit.id)) and (
        since := stage.impacts.since(gesture.time, time)
    ) < SWING_TIME:
        reach, lean = swing(since) if gesture.swing else (sway(ease(since / MOVE_TIME) * math.pi, 8), 0)
        across, down = VECTORS[gesture.direction]
        dx, dy = dx + across * reach, dy + down * reach
        # With no lunge, an outline says who strikes.
        pose = Pose(
            pose.facing,
            pose.halo or (GOLD if calm and gesture.swing else ""),
            lean=lean * across if leans else 0,
        )
    pose, is_busy = _acted(stage, unit, pose, time, idle)
    (across_by, down_by), pose = stage.impacts.recoil(unit.id, time, pose, leans, is_busy)
    dx, dy = dx + across_by * IMPACT_SCALE, dy + down_by * IMPACT_SCALE
    if (gone := (time - stage.changed.get(unit.id, -9)) / FADE_TIME) < 1:
        opacity = gone if unit.present else 1 - gone
        dy += 0 if calm else -60 * (1 - ease(gone * 1.6)) if unit.present else 10 * gone
        pose = Pose(pose.facing, paint=ALARM, wash=True) if unit.state == "dead" else pose
        if unit.id in stage.sunk and not calm:
            pose, dy, opacity, depth = Pose(pose.facing), 0, 1 - gone**3, _WADING + gone**2 * 0.8
        if unit.state == "dead":
            # It is seen to go down before it fades.
            pose, opacity = playing(pose, "fall", gone * FADE_TIME), opacity if calm else 1 - gone**3
    return Actor(unit, (x, y), (dx * zoom, dy * zoom), height * zoom, pose, opacity, len(stack), depth)
