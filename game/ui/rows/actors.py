"""The figures on the stage, with their plates and badges."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial

from pygame import FRect, Vector2

from game.ui.kit import raster
from game.ui.kit.canvas import Canvas, Point, Target
from game.ui.kit.figures import Pose
from game.ui.kit.palette import ALARM, ALLY, DIM, ENEMY, GOLD, INK, SP, TEXT
from game.ui.kit.widgets import bar, pill, shadow
from game.ui.motion import DRAIN_TIME, FLASH_TIME, SWING_TIME, breath, ease, shudder, swing
from game.ui.rows.layout import height_of, spots
from game.ui.rows.stage import LEAVE_TIME, WALK_TIME, Stage
from game.ui.rows.words import badges, summary
from systems.mechanics import drive
from systems.rows.field import Combatant

PLATE = (122, 34)
MOST_BADGES = 6


@dataclass
class Emphasis:
    """What the menus add to the bare stage."""

    halos: Mapping[str, str] = field(default_factory=dict)
    # The HP that each unit stands to lose.
    losses: Mapping[str, int] = field(default_factory=dict)
    # Why each unit that the ability is meant for cannot be chosen.
    barred: Mapping[str, str] = field(default_factory=dict)


def feet_at(stage: Stage, area: FRect, time: float) -> Mapping[str, Point]:
    now = spots(stage.field, area)
    if stage.walk is None or (share := (time - stage.walk[0]) / WALK_TIME) >= 1:
        return now
    before = spots(stage.walk[1], area)
    moved = {name: Vector2(before[name]).lerp(at, ease(share)) for name, at in now.items()}
    return {name: (at.x, at.y) for name, at in moved.items()}


def chest(unit: Combatant, feet: Point) -> Point:
    return feet[0], feet[1] - height_of(unit) * 0.42


def paint_figures(
    canvas: Canvas, stage: Stage, feet: Mapping[str, Point], time: float, idle: float, emphasis: Emphasis
) -> None:
    units = sorted(stage.field.units.values(), key=lambda unit: feet[unit.id][1])
    units = [unit for unit in units if unit.present or time - stage.dazed_at.get(unit.id, -9) < LEAVE_TIME]
    for unit in units:
        halo = emphasis.halos.get(unit.id, "")
        shadow(canvas, *feet[unit.id], height_of(unit) * 0.3, halo or "none")
    for number, unit in enumerate(units):
        _paint_figure(canvas, stage, unit, feet, time, idle and idle + number * 0.37, emphasis)


def _paint_figure(
    canvas: Canvas,
    stage: Stage,
    unit: Combatant,
    feet: Mapping[str, Point],
    time: float,
    idle: float,
    emphasis: Emphasis,
) -> None:
    (x, y), height, forward = feet[unit.id], height_of(unit), 1 if unit.side == "player" else -1
    pose, opacity = Pose("right" if forward > 0 else "left", emphasis.halos.get(unit.id, "")), 1.0
    if unit.dazed:
        pose = Pose(
            pose.facing,
            "",
            DIM if unit.present else ALARM,
            wash=True,
            lean=-14 * forward * unit.present,
        )
        opacity = 1 if unit.present else 1 - (time - stage.dazed_at[unit.id]) / LEAVE_TIME
    elif (
        stage.checked and stage.checked[1].unit == unit.id and (since := time - stage.checked[0]) < SWING_TIME
    ):
        reach, lean = swing(since)
        is_melee = stage.declared and stage.declared[1].kind == "technique" and not shoots(stage, unit)
        aim = Vector2(feet[stage.checked[1].targets[0]]) - (x + 95 * forward, y)
        x, y = Vector2(x, y) + (
            aim * max(0, reach) / 18 if is_melee and aim.x * forward > 0 else Vector2(reach * forward, 0)
        )
        # A large figure is slow to rotate, and looks wrong doing it.
        pose = Pose(pose.facing, lean=0 if unit.kit.boss else lean * forward)
    elif idle:
        pose = pose._replace(stretch=breath(idle))
    if (blow := stage.blows.get(unit.id)) and blow[1].hp_change < 0:
        x += 2 * shudder(time - blow[0])
        pose = Pose(pose.facing, paint="#ffffff") if time - blow[0] < FLASH_TIME else pose
    if drive.is_full(unit) and not unit.dazed:
        canvas.glow(x, y - height * 0.35, 74, GOLD, 0.3)
    canvas.figure(unit.identity.figure, x, y, height, pose, 0.55 if unit.id in emphasis.barred else opacity)
    if unit.stance.bubble or unit.stance.barrier:
        canvas.stamp(
            _paint_shell,
            FRect(x - height * 0.4, y - height * 0.9, height * 0.8, height),
            bool(unit.stance.bubble),
        )
    if unit.dazed and unit.present:
        canvas.icon("dazed", x - 22 * forward + 4 * math.sin(idle * 3), y - height * 0.86, 30, GOLD)


def shoots(stage: Stage, unit: Combatant) -> bool:
    tool = stage.declared[1].tool if stage.declared else None
    return any(weapon.id == tool and weapon.ammo for weapon in unit.kit.weapons)


def _paint_shell(canvas: Canvas, rect: FRect, is_bubble: bool) -> None:
    w, h = rect.size
    round_one = f"M2 {h / 2}a{w / 2 - 2} {h / 2 - 2} 0 1 0 {w - 4} 0a{w / 2 - 2} {h / 2 - 2} 0 1 0 {4 - w} 0Z"
    six_sided = f"M{w / 2} 2L{w - 2} {h / 4}V{h * 0.75}L{w / 2} {h - 2}L2 {h * 0.75}V{h / 4}Z"
    path = round_one if is_bubble else six_sided
    canvas.shape(raster.filled(path, SP, opacity=0.1) + raster.stroke(path, "#bfe8ff", 1.5, 0.55), rect)


def paint_plates(
    canvas: Canvas,
    stage: Stage,
    feet: Mapping[str, Point],
    time: float,
    emphasis: Emphasis,
    pick: Callable[[Combatant], object],
) -> None:
    """Also makes each unit something to point at."""
    units = sorted(
        (unit for unit in stage.field.units.values() if unit.present), key=lambda unit: feet[unit.id][1]
    )
    for unit in units:
        (x, y), height = feet[unit.id], height_of(unit)
        body = FRect(x - height * 0.3, y - height * 0.8, height * 0.6, height * 0.84)
        refusal = emphasis.barred.get(unit.id, "")
        canvas.targets.append(
            Target(
                f"unit:{unit.id}",
                body,
                partial(pick, unit),
                refusal=refusal,
                focusable=False,
                lights_up=False,
            )
        )
    for unit in units:
        x, y = feet[unit.id]
        if unit.side == "enemy":
            beside = [
                abs(feet[other.id][0] - x) - 2
                for other in units
                if other is not unit and feet[other.id][1] == y
            ]
            width = max(34, int(min([PLATE[0], *beside])))
            rect = FRect(x - width / 2, y + 8, width, PLATE[1])
            _paint_monster_plate(canvas, rect, stage, unit, time, emphasis)
            canvas.targets.append(Target(f"plate:{unit.id}", rect, partial(pick, unit), tip=summary(unit)))
        _paint_badges(canvas, unit, x, y + (-5 if unit.side == "enemy" else 20))


def _paint_monster_plate(
    canvas: Canvas, rect: FRect, stage: Stage, unit: Combatant, time: float, emphasis: Emphasis
) -> None:
    gauge, health, blow = unit.drive, unit.health, stage.blows.get(unit.id)
    pips = (
        (gauge.value, gauge.maximum)
        if gauge and any(a.slot == "overdrive" for a in unit.kit.abilities)
        else (0, 0)
    )
    canvas.stamp(
        _paint_plate,
        rect,
        unit.name,
        health.hp,
        pips,
        emphasis.halos.get(unit.id, "#3a2a30"),
    )
    fresh = -blow[1].hp_change * max(0, 1 - (time - blow[0]) / DRAIN_TIME) if blow else 0
    loss = min(health.hp, emphasis.losses.get(unit.id, 0))
    bar(
        canvas,
        FRect(rect.x + 5, rect.y + 18, rect.width - 10, 8),
        health.hp,
        health.maximum,
        ENEMY,
        loss,
        fresh,
    )


def _paint_plate(canvas: Canvas, rect: FRect, name: str, hp: int, pips: tuple[int, int], edge: str) -> None:
    canvas.box(rect, INK, edge, 3, 1.5, 0.9)
    right = rect.right - 6 - canvas.text(str(hp), rect.right - 6, 10, 14, ENEMY, "display", 1)
    canvas.text(name if right > 30 else "", 6, 10, 13, TEXT, "medium", room=right - 8)
    paint_gauge(canvas, FRect(6, 27.5, rect.width - 12, 3), *pips)


def paint_gauge(canvas: Canvas, rect: FRect, value: int, maximum: int) -> None:
    """Drive, a pip a point; a very long gauge is drawn to scale."""
    pips = min(maximum, 20)
    for number in range(pips):
        lit = number < value * pips // maximum
        color = "#ffe9a8" if value >= maximum else "#e0a030" if lit else "#39425c"
        canvas.fill(
            FRect(
                rect.x + number * (rect.width + 2) / pips, rect.y, (rect.width + 2) / pips - 2, rect.height
            ),
            color,
        )


def _paint_badges(canvas: Canvas, unit: Combatant, x: float, y: float) -> None:
    shown = list(badges(unit))[:MOST_BADGES]
    widths = [27 + 8 * len(mark) for _, mark, _, _ in shown]
    x -= sum(widths) / 2
    for number, ((icon, mark, harmful, tip), width) in enumerate(zip(shown, widths, strict=True)):
        color = ALARM if harmful else ALLY
        pill(canvas, mark, x + width / 2, y, INK, color, 15, icon, color)
        canvas.targets.append(Target(f"badge:{unit.id}:{number}", FRect(x, y - 10, width, 20), tip=tip))
        x += width
