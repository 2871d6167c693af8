"""Paints the figures on the stage."""

from typing import Any

from pygame import FRect, Vector2

from game.ui.battle.shared.bearing import bearing
from game.ui.battle.shared.motion import DRAWN_BACK, LUNGE_TIME, SWING_TIME, breath, is_calm, sway, swing
from game.ui.battle.stage.actors import Actor, Cast, Emphasis
from game.ui.battle.stage.animator import LEAVE_TIME, WALK_TIME, Action, StageAnimator
from game.ui.kit import raster
from game.ui.kit.canvas import Canvas
from game.ui.kit.figures import Pose
from game.ui.kit.palette import ALARM, DIM, GOLD, SP
from game.ui.kit.posing import blow_of, flourish_of, playing
from game.ui.kit.widgets import shadow

# The longest that a declared blow is held, which covers an Overdrive's announcement.
_HELD_FOR = 2.0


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
        left = actor.opacity
        if actor.state == "gone":
            # It is seen to go down before it fades.
            left = 1 - ((time - animator.fallen_at[name]) / LEAVE_TIME) ** (1 if is_calm() else 3)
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
    pose, is_busy = _acted(animator, actor, pose, time, idle)
    recoil, pose = animator.impacts.recoil(name, time, pose, not actor.boss, is_busy)
    return at + recoil, pose


def _acted(
    animator: StageAnimator[Any], actor: Actor, pose: Pose, time: float, idle: float
) -> tuple[Pose, bool]:
    """With the frame of its clip; and whether a blow leaves that as it is."""
    who, blow, action, declared = actor.who, animator.swing, animator.action, animator.declared_at
    if actor.state != "up":
        return playing(pose, "fall", time - animator.fallen_at.get(who.id, -9)), True
    if (
        blow
        and blow.action.unit == who.id
        and 0 <= (since := animator.impacts.since(blow.time, time)) < SWING_TIME
    ):
        is_primed = 0 < blow.time - declared < _HELD_FOR and blow.action is action
        return playing(pose, _clip_of(animator, blow.action), max(since, DRAWN_BACK * is_primed)), True
    is_coming = not (blow and blow.time >= declared) and 0 <= time - declared < _HELD_FOR
    if action and action.unit == who.id and is_coming:
        # It draws back as it declares, and holds that until it strikes. What needs no roll is cast at once.
        since, clip = time - declared, _clip_of(animator, action)
        landed = min((at for at, _ in animator.blows.values() if at > declared), default=None)
        if _is_hostile(animator, action):
            since = min(since, DRAWN_BACK) if landed is None else LUNGE_TIME + time - landed
        if since < SWING_TIME:
            return playing(pose, clip, since), False
    if 0 <= (since := time - animator.moved_at.get(who.id, -9)) < WALK_TIME:
        return playing(pose, "walk", since), False
    is_mad = animator.units[who.id].presence.state == "insane"
    return bearing(pose, who, animator.staged, time, idle, is_mad, who.side == animator.winner), False


def _is_hostile(animator: StageAnimator[Any], action: Action) -> bool:
    side = animator.units[action.unit].side
    return any(animator.units[target].side != side for target in action.targets)


def _clip_of(animator: StageAnimator[Any], action: Action) -> str:
    figure = animator.units[action.unit].identity.figure
    return (
        blow_of(figure, action.weapon)
        if action.weapon and _is_hostile(animator, action)
        else flourish_of(figure)
    )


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
