"""The figures on the stage, with their plates and badges."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Literal, NamedTuple

from pygame import FRect, Vector2

from components.units import Health, Identity
from game.ui.kit import raster
from game.ui.kit.canvas import Canvas, Point, Target
from game.ui.kit.figures import Pose
from game.ui.kit.palette import ALARM, DIM, ENEMY, GOLD, HP, INK, SP, TEXT
from game.ui.kit.widgets import bar, pill, shadow
from game.ui.motion import DRAIN_TIME, FLASH_TIME, SWING_TIME, breath, shudder, swing
from game.ui.stage.layout import BOSS, FIGURE
from game.ui.stage.show import LEAVE_TIME, Show

PLATE = (122, 34)
MOST_BADGES, EXTRA_LINE = 6, 7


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


def _back_to_front(cast: Cast) -> list[Actor]:
    return sorted(cast.values(), key=lambda actor: actor.feet[1])


def paint_figures(
    canvas: Canvas, show: Show, cast: Cast, time: float, idle: float, emphasis: Emphasis
) -> None:
    seen = [
        actor
        for actor in _back_to_front(cast)
        if actor.state != "gone" or time - show.fallen_at.get(actor.who.id, -9) < LEAVE_TIME
    ]
    for actor in seen:
        shadow(canvas, *actor.feet, actor.height * 0.3, emphasis.halos.get(actor.who.id, "none"))
    for number, actor in enumerate(seen):
        _paint_figure(canvas, show, actor, cast, time, idle and idle + number * 0.37, emphasis)


def _paint_figure(
    canvas: Canvas, show: Show, actor: Actor, cast: Cast, time: float, idle: float, emphasis: Emphasis
) -> None:
    (x, y), height, name = actor.feet, actor.height, actor.who.id
    forward, slumped = 1 if actor.who.side == "player" else -1, actor.state == "slumped"
    pose, opacity = Pose("right" if forward > 0 else "left", emphasis.halos.get(name, "")), 1.0
    if actor.state != "up":
        pose = Pose(pose.facing, "", DIM if slumped else ALARM, wash=True, lean=-14 * forward * slumped)
        opacity = 1 if slumped else 1 - (time - show.fallen_at[name]) / LEAVE_TIME
    elif (
        show.swing and show.swing.action.unit == name and 0 <= (since := time - show.swing.time) < SWING_TIME
    ):
        reach, lean = swing(since)
        aim = Vector2(cast[show.swing.targets[0]].feet) - (x + 95 * forward, y)
        lunges = show.swing.action.melee and aim.x * forward > 0
        x, y = Vector2(x, y) + (aim * max(0, reach) / 18 if lunges else Vector2(reach * forward, 0))
        # A large figure is slow to rotate, and looks wrong doing it.
        pose = Pose(pose.facing, lean=0 if actor.boss else lean * forward)
    elif idle:
        pose = pose._replace(stretch=breath(idle))
    if (blow := show.blows.get(name)) and blow[1].hp_change < 0:
        x += 2 * shudder(time - blow[0])
        pose = Pose(pose.facing, paint="#ffffff") if time - blow[0] < FLASH_TIME else pose
    if actor.glows:
        canvas.glow(x, y - height * 0.35, 74, GOLD, 0.3)
    canvas.figure(actor.who.figure, x, y, height, pose, 0.55 if name in emphasis.barred else opacity)
    if actor.shell:
        shell = FRect(x - height * 0.4, y - height * 0.9, height * 0.8, height)
        canvas.stamp(_paint_shell, shell, actor.shell == "bubble")
    if slumped:
        canvas.icon("dazed", x - 22 * forward + 4 * math.sin(idle * 3), y - height * 0.86, 30, GOLD)


def _paint_shell(canvas: Canvas, rect: FRect, is_bubble: bool) -> None:
    w, h = rect.size
    round_one = f"M2 {h / 2}a{w / 2 - 2} {h / 2 - 2} 0 1 0 {w - 4} 0a{w / 2 - 2} {h / 2 - 2} 0 1 0 {4 - w} 0Z"
    six_sided = f"M{w / 2} 2L{w - 2} {h / 4}V{h * 0.75}L{w / 2} {h - 2}L2 {h * 0.75}V{h / 4}Z"
    path = round_one if is_bubble else six_sided
    canvas.shape(raster.filled(path, SP, opacity=0.1) + raster.stroke(path, "#bfe8ff", 1.5, 0.55), rect)


def paint_plates(
    canvas: Canvas, show: Show, cast: Cast, time: float, emphasis: Emphasis, pick: Callable[[str], object]
) -> None:
    """Also makes each unit something to point at."""
    actors = [actor for actor in _back_to_front(cast) if actor.state != "gone"]
    for actor in actors:
        (x, y), height, name = actor.feet, actor.height, actor.who.id
        body = FRect(x - height * 0.3, y - height * 0.8, height * 0.6, height * 0.84)
        refusal = emphasis.barred.get(name, "")
        canvas.targets.append(
            Target(
                f"unit:{name}", body, partial(pick, name), refusal=refusal, focusable=False, lights_up=False
            )
        )
    for actor in actors:
        (x, y), name = actor.feet, actor.who.id
        # A taller plate grows upward, clear of what is marked on the floor.
        lift = (EXTRA_LINE - 1) * len(actor.extras)
        if actor.has_plate:
            beside = [
                abs(other.feet[0] - x) - 2 for other in actors if other is not actor and other.feet[1] == y
            ]
            width = max(34, int(min([PLATE[0], *beside])))
            rect = FRect(x - width / 2, y + 8 - lift, width, PLATE[1] + EXTRA_LINE * len(actor.extras))
            _paint_plate(canvas, rect, show, actor, time, emphasis)
            canvas.targets.append(Target(f"plate:{name}", rect, partial(pick, name), tip=actor.tip))
        _paint_badges(canvas, actor, x, y + (-5 - lift if actor.has_plate else 20))


def _paint_plate(
    canvas: Canvas, rect: FRect, show: Show, actor: Actor, time: float, emphasis: Emphasis
) -> None:
    health, name, color = actor.health, actor.who.id, ENEMY if actor.who.side == "enemy" else HP
    edge = emphasis.halos.get(name, "#3a2a30" if actor.who.side == "enemy" else "#24505c")
    canvas.stamp(_paint_label, rect, actor.who.name, health.hp, color, actor.gauge, actor.extras, edge)
    blow = show.blows.get(name)
    fresh = -blow[1].hp_change * max(0, 1 - (time - blow[0]) / DRAIN_TIME) if blow else 0
    loss = min(health.hp, emphasis.losses.get(name, 0))
    bar(
        canvas,
        FRect(rect.x + 5, rect.y + 18, rect.width - 10, 8),
        health.hp,
        health.maximum,
        color,
        loss,
        fresh,
    )


def _paint_label(
    canvas: Canvas,
    rect: FRect,
    name: str,
    hp: int,
    color: str,
    gauge: Gauge | None,
    extras: tuple[Gauge, ...],
    edge: str,
) -> None:
    canvas.box(rect, INK, edge, 3, 1.5, 0.9)
    right = rect.right - 6 - canvas.text(str(hp), rect.right - 6, 10, 14, color, "display", 1)
    canvas.text(name if right > 30 else "", 6, 10, 13, TEXT, "medium", room=right - 8)
    if gauge:
        gauge.paint(canvas, FRect(6, 27.5, rect.width - 12, 3), *gauge.values)
    for number, extra in enumerate(extras):
        extra.paint(canvas, FRect(6, 32.5 + number * EXTRA_LINE, rect.width - 12, 5), *extra.values)


def _paint_badges(canvas: Canvas, actor: Actor, x: float, y: float) -> None:
    shown = actor.badges[:MOST_BADGES]
    widths = [27 + 8 * len(badge.mark) for badge in shown]
    x -= sum(widths) / 2
    for number, (badge, width) in enumerate(zip(shown, widths, strict=True)):
        pill(canvas, badge.mark, x + width / 2, y, INK, badge.color, 15, badge.icon, badge.color)
        canvas.targets.append(
            Target(f"badge:{actor.who.id}:{number}", FRect(x, y - 10, width, 20), tip=badge.tip)
        )
        x += width
