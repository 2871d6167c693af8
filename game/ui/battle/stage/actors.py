"""The figures on the stage."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from pygame import FRect, Vector2

from components.units import Health, Identity
from game.ui.battle.shared.motion import SWING_TIME, breath, is_calm, sway, swing
from game.ui.battle.stage.animator import LEAVE_TIME, StageAnimator
from game.ui.battle.stage.layout import BOSS, FIGURE
from game.ui.kit import raster
from game.ui.kit.canvas import Canvas, Point
from game.ui.kit.figures import Pose
from game.ui.kit.palette import ALARM, DIM, GOLD, SP
from game.ui.kit.widgets import shadow

# How far above the foot of the stage the far rank of a crowd stands.
FAR_IN_A_CROWD = 176


class Badge(NamedTuple):
    icon: str
    mark: str
    color: str
    tip: str


class Gauge(NamedTuple):
    """The thin line at the foot of a plate, as a painter and what it paints."""

    paint: Callable[..., object]
    values: tuple[object, ...]


class Actor(NamedTuple):
    """A unit as the stage draws it. The slumped stay on the stage, and the gone leave it."""

    who: Identity
    health: Health
    feet: Point
    boss: bool
    state: Literal["up", "slumped", "gone"]
    tip: str = ""
    badges: tuple[Badge, ...] = ()
    has_plate: bool = True
    gauge: Gauge | None = None
    glows: bool = False
    shell: Literal["", "bubble", "barrier"] = ""
    # Less in a crowd.
    size: float = 1
    # Of borrowed mechanics: each makes the plate a line taller.
    extras: tuple[Gauge, ...] = ()
    # Over its head, where one at its feet would hide a face.
    plate_above: bool = False

    @property
    def height(self) -> float:
        return round((BOSS if self.boss else FIGURE) * self.size)

    @property
    def chest(self) -> Point:
        return self.feet[0], self.feet[1] - self.height * 0.42


Cast = Mapping[str, Actor]


@dataclass
class Emphasis:
    """What the menus add to the bare stage."""

    halos: Mapping[str, str] = field(default_factory=dict)
    # The HP that each unit stands to lose.
    losses: Mapping[str, int] = field(default_factory=dict)
    # Why each unit that the ability is meant for cannot be chosen.
    barred: Mapping[str, str] = field(default_factory=dict)
    # The label of the arc from the acting unit to each target.
    arcs: Mapping[str, str] = field(default_factory=dict)


def crowd_size(crowd: int) -> float:
    """Of each figure, when this many share a side of the stage."""
    return 1 if crowd <= 4 else max(0.58, 1.2 - 0.07 * crowd)


def paint_figures(
    canvas: Canvas, show: StageAnimator, cast: Cast, time: float, idle: float, emphasis: Emphasis
) -> None:
    """`time` is the stage's clock, which can pause and rewind; `idle` only ever runs on."""
    seen = [
        actor
        for actor in sorted(cast.values(), key=lambda actor: actor.feet[1])
        if actor.state != "gone" or time - show.fallen_at.get(actor.who.id, -9) < LEAVE_TIME
    ]
    for actor in seen:
        shadow(canvas, *actor.feet, actor.height * 0.3, emphasis.halos.get(actor.who.id, "none"))
    jolt = show.impacts.shake(time)
    for number, actor in enumerate(seen):
        name = actor.who.id
        at, pose = _posed(
            show, actor, cast, time, idle and idle + number * 0.37, emphasis.halos.get(name, "")
        )
        left = 1 - (time - show.fallen_at[name]) / LEAVE_TIME if actor.state == "gone" else 1
        _paint_figure(canvas, actor, at + jolt, pose, 0.55 if name in emphasis.barred else left, idle)


def _posed(
    show: StageAnimator, actor: Actor, cast: Cast, time: float, idle: float, halo: str
) -> tuple[Vector2, Pose]:
    at, name, blow = Vector2(actor.feet), actor.who.id, show.swing
    forward, slumped = 1 if actor.who.side == "player" else -1, actor.state == "slumped"
    facing = "right" if forward > 0 else "left"
    since = show.impacts.since(blow.time, time) if blow and blow.action.unit == name else SWING_TIME
    if actor.state != "up":
        pose = Pose(facing, "", DIM if slumped else ALARM, wash=True, lean=-14 * forward * slumped)
    elif blow and 0 <= since < SWING_TIME and not is_calm():
        reach, lean = swing(since)
        aim = cast[blow.targets[0]].feet - at - (95 * forward * actor.size, 0)
        lunges = blow.action.melee and aim.x * forward > 0
        at += aim * max(0, reach) / 18 if lunges else (reach * forward, 0)
        # A large figure is slow to rotate, and looks wrong doing it.
        pose = Pose(facing, lean=0 if actor.boss else lean * forward)
    else:
        pose = Pose(facing, halo, stretch=breath(idle) if idle else 0)
    recoil, pose = show.impacts.reel_from(name, time, pose, not actor.boss)
    return at + recoil, pose


def _paint_figure(canvas: Canvas, actor: Actor, at: Vector2, pose: Pose, opacity: float, idle: float) -> None:
    (x, y), height = at, actor.height
    if actor.glows:
        canvas.glow(x, y - height * 0.35, 74, GOLD, 0.3)
    canvas.figure(actor.who.figure, x, y, height, pose, opacity)
    if actor.shell:
        shell = FRect(x - height * 0.4, y - height * 0.9, height * 0.8, height)
        canvas.stamp(_paint_shell, shell, actor.shell == "bubble")
    if actor.state == "slumped":
        behind = -22 if actor.who.side == "player" else 22
        canvas.icon("dazed", x + behind + sway(idle * 3, 4), y - height * 0.86, 30, GOLD)


def _paint_shell(canvas: Canvas, rect: FRect, is_bubble: bool) -> None:
    w, h = rect.size
    round_one = f"M2 {h / 2}a{w / 2 - 2} {h / 2 - 2} 0 1 0 {w - 4} 0a{w / 2 - 2} {h / 2 - 2} 0 1 0 {4 - w} 0Z"
    six_sided = f"M{w / 2} 2L{w - 2} {h / 4}V{h * 0.75}L{w / 2} {h - 2}L2 {h * 0.75}V{h / 4}Z"
    path = round_one if is_bubble else six_sided
    canvas.shape(raster.filled(path, SP, opacity=0.1) + raster.stroke(path, "#bfe8ff", 1.5, 0.55), rect)
