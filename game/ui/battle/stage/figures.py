"""Paints the figures on the stage."""

from typing import Any

from pygame import FRect, Vector2

from game.ui.battle.shared.motion import SWING_TIME, breath, is_calm, sway, swing
from game.ui.battle.stage.actors import Actor, Cast, Emphasis
from game.ui.battle.stage.animator import LEAVE_TIME, StageAnimator
from game.ui.kit import raster
from game.ui.kit.canvas import Canvas
from game.ui.kit.figures import Pose
from game.ui.kit.palette import ALARM, DIM, GOLD, SP
from game.ui.kit.widgets import shadow


def paint_figures(
    canvas: Canvas, animator: StageAnimator[Any], cast: Cast, time: float, idle: float, emphasis: Emphasis
) -> None:
    """`time` is the stage's clock, which can pause and rewind; `idle` only ever runs on."""
    seen = [
        actor
        for actor in sorted(cast.values(), key=lambda actor: actor.feet[1])
        if actor.opacity
        and (actor.state != "gone" or time - animator.fallen_at.get(actor.who.id, -9) < LEAVE_TIME)
    ]
    for actor in seen:
        shadow(canvas, *actor.feet, actor.height * 0.3, emphasis.halos.get(actor.who.id, "none"))
    jolt = animator.impacts.shake(time)
    for number, actor in enumerate(seen):
        name = actor.who.id
        at, pose = _posed(
            animator, actor, cast, time, idle and idle + number * 0.37, emphasis.halos.get(name, "")
        )
        left = 1 - (time - animator.fallen_at[name]) / LEAVE_TIME if actor.state == "gone" else actor.opacity
        _paint_figure(canvas, actor, at + jolt, pose, 0.55 if name in emphasis.barred else left, idle)


def _posed(
    animator: StageAnimator[Any], actor: Actor, cast: Cast, time: float, idle: float, halo: str
) -> tuple[Vector2, Pose]:
    at, name, blow = Vector2(actor.feet), actor.who.id, animator.swing
    forward, slumped = 1 if actor.who.side == "player" else -1, actor.state == "slumped"
    facing = "right" if forward > 0 else "left"
    since = animator.impacts.since(blow.time, time) if blow and blow.action.unit == name else SWING_TIME
    if actor.state != "up":
        pose = Pose(facing, "", DIM if slumped else ALARM, wash=True, lean=-14 * forward if slumped else 0)
    elif blow and 0 <= since < SWING_TIME and not is_calm():
        reach, lean = swing(since)
        aim = cast[blow.targets[0]].feet - at - (95 * forward * actor.size, 0)
        lunges = blow.action.melee and aim.x * forward > 0
        at += aim * max(0, reach) / 18 if lunges else (reach * forward, 0)
        # A large figure is slow to rotate, and looks wrong doing it.
        pose = Pose(facing, lean=0 if actor.boss else lean * forward)
    else:
        pose = Pose(facing, halo, stretch=breath(idle) if idle else 0)
    recoil, pose = animator.impacts.recoil(name, time, pose, not actor.boss)
    return at + recoil, pose


def _paint_figure(canvas: Canvas, actor: Actor, at: Vector2, pose: Pose, opacity: float, idle: float) -> None:
    (x, y), height = at, actor.height
    if actor.glows:
        canvas.glow(x, y - height * 0.35, 74, GOLD, 0.3)
    canvas.figure(actor.who.figure, x, y, height, pose, opacity)
    if actor.shell:
        shell = FRect(x - height * 0.4, y - height * 0.9, height * 0.8, height)
        canvas.stamp(_paint_shell, shell, actor.shell == "bubble")
    if actor.state == "slumped" and opacity > 0.5:
        behind = -22 if actor.who.side == "player" else 22
        canvas.icon("dazed", x + behind + sway(idle * 3, 4), y - height * 0.86, 30, GOLD)


def _paint_shell(canvas: Canvas, rect: FRect, is_bubble: bool) -> None:
    w, h = rect.size
    round_one = f"M2 {h / 2}a{w / 2 - 2} {h / 2 - 2} 0 1 0 {w - 4} 0a{w / 2 - 2} {h / 2 - 2} 0 1 0 {4 - w} 0Z"
    six_sided = f"M{w / 2} 2L{w - 2} {h / 4}V{h * 0.75}L{w / 2} {h - 2}L2 {h * 0.75}V{h / 4}Z"
    path = round_one if is_bubble else six_sided
    canvas.shape(raster.filled(path, SP, opacity=0.1) + raster.stroke(path, "#bfe8ff", 1.5, 0.55), rect)
