"""The plate and the badges at each figure's feet."""

from collections.abc import Callable
from functools import partial
from typing import Any

from pygame import FRect

from game.ui.battle.mechanics.widget import Badge, Meter
from game.ui.battle.shared.motion import draining
from game.ui.battle.stage.actors import Actor, Cast, Emphasis
from game.ui.battle.stage.animator import StageAnimator
from game.ui.kit import raster
from game.ui.kit.canvas import Canvas, Target
from game.ui.kit.palette import ALARM, ENEMY, HP, INK, TEXT
from game.ui.kit.widgets import bar, pill

PLATE = (122, 34)
MOST_BADGES, MOST_METERS, METER_LINE = 6, 4, 6
# In a crowd too dense for this width, a plate is only its bars.
_LEAST_WIDTH = 44
_BADGE_HEIGHT = 24
# Kept clear at the window's left and right.
_MARGIN = 8
# On a narrower plate the name has its line to itself, and the number stands beside the bar.
_NARROW, _NUMBER_ROOM = 100, 24


def paint_plates(
    canvas: Canvas,
    animator: StageAnimator[Any],
    cast: Cast,
    time: float,
    emphasis: Emphasis,
    pick: Callable[[str], object],
) -> None:
    """Also makes each unit something to point at."""
    actors = sorted((actor for actor in cast.values() if actor.state != "gone"), key=lambda a: a.feet[1])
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
        lift = max(0, METER_LINE * len(actor.meters[:MOST_METERS]) - 3)
        beside = [abs(other.feet[0] - x) - 2 for other in actors if other.feet[1] == y and other is not actor]
        if actor.has_plate:
            width = max(12, int(min([PLATE[0], *beside])))
            rect = FRect(x - width / 2, y + 8 - lift, width, PLATE[1] + lift)
            if width < _LEAST_WIDTH:
                rect.height -= 16
            if actor.plate_above:
                rect.bottom = round(y - actor.height * 0.9)
            # Narrowed and not moved, which would put it on its neighbour's.
            rect = rect.clip(FRect(_MARGIN, rect.y, canvas.rect.width - 2 * _MARGIN, rect.height))
            _paint_plate(canvas, rect, animator, actor, time, emphasis)
            canvas.targets.append(Target(f"plate:{name}", rect, partial(pick, name), tip=actor.tip))
        if actor.badges:
            _paint_badges(
                canvas,
                actor,
                y + (6 if actor.plate_above else -5 - lift if actor.has_plate else 20),
                min([999, *beside]),
            )


def _paint_plate(
    canvas: Canvas, rect: FRect, animator: StageAnimator[Any], actor: Actor, time: float, emphasis: Emphasis
) -> None:
    health, name, color = actor.health, actor.who.id, ENEMY if actor.who.side == "enemy" else HP
    edge = emphasis.halos.get(name, "#3a2a30" if actor.who.side == "enemy" else "#24505c")
    canvas.stamp(_paint_label, rect, actor.who.name, health.hp, color, actor.meters[:MOST_METERS], edge)
    blow = animator.blows.get(name)
    fresh = -blow[1].hp_change * draining(time - blow[0]) if blow else 0
    loss = min(health.hp, emphasis.losses.get(name, 0))
    room = FRect(rect.x + 5, rect.y + 18, rect.width - 10, 8)
    if rect.width < _LEAST_WIDTH:
        room = FRect(rect.x + 2, rect.y + 4, rect.width - 4, 8)
    elif rect.width < _NARROW:
        room.width -= _NUMBER_ROOM
    bar(canvas, room, health.hp, health.maximum, color, loss, fresh)


def _paint_label(
    canvas: Canvas, rect: FRect, name: str, hp: int, color: str, meters: tuple[Meter, ...], edge: str
) -> None:
    canvas.box(rect, INK, edge, 3, 1.5, 0.9)
    for number, meter in enumerate(reversed(meters), 1):
        meter.paint(canvas, FRect(5, rect.bottom - 2 - number * METER_LINE, rect.width - 10, 5))
    if rect.width < _LEAST_WIDTH:
        return
    if color == ENEMY:
        # The same corner as on a foe's portrait.
        canvas.shape(raster.filled("M1 1H8L1 8Z", ENEMY), FRect(0, 0, 9, 9))
    if rect.width < _NARROW:
        canvas.text(str(hp), rect.right - 4, 21, 12, color, "display", 1, room=_NUMBER_ROOM)
        canvas.text(name, 5, 9, 12, TEXT, "medium", room=rect.width - 8)
    else:
        right = rect.right - 6 - canvas.text(str(hp), rect.right - 6, 10, 14, color, "display", 1)
        canvas.text(name, 6, 10, 13, TEXT, "medium", room=right - 8)


def _width(mark: str) -> int:
    return 29 + 8 * len(mark)


def _paint_badges(canvas: Canvas, actor: Actor, y: float, room: float) -> None:
    """Those that would reach a neighbour's become a count, whose tooltip lists them."""
    shown = _fitting(actor.badges, room)
    total = sum(_width(badge.mark) for badge in shown)
    x = FRect(actor.feet[0] - total / 2, y, total, 1).clamp(canvas.rect.inflate(-2 * _MARGIN, 0)).x
    looks = tuple(badge[:3] for badge in shown)
    canvas.stamp(_paint_badge_row, FRect(x - 4, y - _BADGE_HEIGHT / 2, total + 8, _BADGE_HEIGHT), looks)
    for number, badge in enumerate(shown):
        rect = FRect(x, y - 10, _width(badge.mark), 20)
        canvas.targets.append(Target(f"badge:{actor.who.id}:{number}", rect, tip=badge.tip))
        x = rect.right


def _fitting(badges: tuple[Badge, ...], room: float) -> tuple[Badge, ...]:
    shown, kept = badges, len(badges)
    while kept > 1 and (len(shown) > MOST_BADGES or sum(_width(badge.mark) for badge in shown) > room + 8):
        kept -= 1
        tip = "\n".join((f"{len(badges) - kept} more", *(badge.tip for badge in badges[kept:])))
        shown = (
            *badges[:kept],
            badges[0]._replace(icon="plus", mark=str(len(badges) - kept), color=TEXT, tip=tip),
        )
    return shown


def _paint_badge_row(canvas: Canvas, rect: FRect, looks: tuple[tuple[str, str, str], ...]) -> None:
    x = 4.0
    for icon, mark, color in looks:
        # What harms is dark on light, to be told from what helps without its colour.
        fill, ink = (color, INK) if color == ALARM else (INK, color)
        pill(canvas, mark, x + _width(mark) / 2, rect.centery, fill, ink, 15, icon, ink)
        x += _width(mark)
