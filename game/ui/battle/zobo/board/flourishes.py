"""What flashes over the board as a turn plays: struck squares, shots, rising numbers, the turn card."""

from collections.abc import Sequence
from itertools import product
from math import hypot

from pygame import FRect, Vector2
from pygame.math import remap

from components.grid import Square
from game.ui.battle.shared import staging
from game.ui.battle.shared.cut_in import paint_cut_in
from game.ui.battle.shared.motion import (
    FLOAT_TIME,
    LUNGE_TIME,
    SWING_TIME,
    is_calm,
    paint_card,
    paint_floater,
    rise,
)
from game.ui.battle.shared.particles import WEAPON_TIME, Spot, paint_weapon
from game.ui.battle.zobo.board.camera import Camera
from game.ui.battle.zobo.board.poses import IMPACT_SCALE, facing, feet_at, figure_height, weapon_of
from game.ui.battle.zobo.playback.floaters import Floater
from game.ui.battle.zobo.playback.stage import Stage
from game.ui.kit.canvas import Canvas, Point
from game.ui.kit.palette import DAMAGE
from systems.zobo.events import Attacked
from systems.zobo.geometry import VECTORS, steps_apart

_SWEEP_TIME = 0.55
# Of an attack's squares: the most that something flies to, and the most that show its look.
_MOST_AIMED, _MOST_STRUCK = 3, 10
# A larger number would run into the one over the next square.
_LARGEST = 26
_UP_OR_DOWN = [(0, down) for down in sorted(range(-39, 40, 3), key=abs)]
_ROUND_A_LABEL = sorted(product(range(-42, 43, 6), range(-78, 25, 6)), key=lambda by: hypot(*by))


def paint_sweeps(canvas: Canvas, camera: Camera, stage: Stage, time: float) -> None:
    """On the floor, under the figures."""
    for start, attack in stage.sweeps:
        since = time - start
        if since < _SWEEP_TIME:
            fading = 1 - (since - LUNGE_TIME) / (_SWEEP_TIME - LUNGE_TIME)
            strength = 0.3 if is_calm() else 0.2 if since < LUNGE_TIME else round(6 * fading) / 10
            for square in attack.squares if strength else ():
                canvas.fill(camera.tile(square).inflate(-2, -2), DAMAGE[attack.color], strength)


def chest(camera: Camera, square: Point) -> Point:
    x, y = camera.middle(square)
    return x, y + camera.height / 2 - 42 * camera.zoom


def _stand(camera: Camera, stage: Stage) -> staging.Stand:
    def stand(name: str) -> tuple[Point, float, str]:
        unit = stage.observation.units[name]
        return feet_at(camera, unit, unit.at), figure_height(unit) * camera.zoom, facing(stage, unit)

    return stand


def paint_light(canvas: Canvas, camera: Camera, stage: Stage, time: float) -> None:
    staging.paint_light(canvas, camera.viewport, stage.staged, time, _stand(camera, stage))


def _paint_attack(canvas: Canvas, camera: Camera, stage: Stage, attack: Attacked, since: float) -> None:
    units, scale = stage.observation.units, IMPACT_SCALE * camera.zoom
    own, (across, down) = units[attack.unit].squares, VECTORS[attack.direction]

    def spot(square: Square, size: float = 1) -> Spot:
        start = min(own, key=lambda at: steps_apart(at, square))
        (x, y), source = chest(camera, square), chest(camera, start)
        away = (x - source[0], y - source[1]) if start != square else (across, down)
        return Spot((x, y), DAMAGE[attack.color], scale * size, away, source, most=16 if size == 1 else 3)

    nearest_first = sorted(attack.squares, key=lambda at: (steps_apart(at, own[0]), at))
    bodies = (units[name].squares for name in attack.targets)
    hit = [at for body in bodies for at in [at for at in nearest_first if at in body][:1]]
    empty = [at for at in nearest_first if at not in hit]
    # A miss flies to the end of its reach, and shows small on what it sweeps.
    aimed = hit[:_MOST_AIMED] or [
        max(empty, key=lambda at: (at[0] * across + at[1] * down, -empty.index(at)))
    ]
    # A shot that hits leaves no mark on the squares that it only flies over.
    is_lane = len({x * down + y * across for x, y in attack.squares}) == 1
    swept = [] if hit and is_lane else empty[:: len(empty) // _MOST_STRUCK + 1]
    struck = [*(spot(at, 0.55) for at in swept), *map(spot, hit[:_MOST_STRUCK])]
    if not hit and since > LUNGE_TIME:
        # The step may end with the swing, and must not stop on a half-drawn cut.
        since = remap(LUNGE_TIME, SWING_TIME, LUNGE_TIME, WEAPON_TIME, since)
    paint_weapon(canvas, weapon_of(stage, attack), since, map(spot, aimed), struck)


def paint_blows(canvas: Canvas, camera: Camera, stage: Stage, time: float) -> None:
    staging.paint_staged(canvas, stage.staged, time, _stand(camera, stage))
    for start, attack in () if is_calm() else stage.sweeps:
        if attack.squares and 0 <= time - start < WEAPON_TIME:
            _paint_attack(canvas, camera, stage, attack, time - start)
    stage.impacts.paint(canvas, time, lambda impact: chest(camera, impact.square), IMPACT_SCALE * camera.zoom)


def _size(floater: Floater) -> int:
    return min(_LARGEST, round(23 * floater.size)) if floater.big else 15


def _place(camera: Camera, floater: Floater, share: float) -> Point:
    (x, y), view = camera.middle(floater.at), camera.viewport
    # Numbers rise over the head and words hang under the feet, so that neither hides the other.
    if floater.big:
        y += camera.height / 2 - 62 * camera.zoom - rise(share)
        return x, max(y, view.y + 17) + floater.rank * (24 if y < view.y + 70 else -24)
    y += camera.height / 2 + 12
    return x, min(y, view.bottom - 10) + floater.rank * (-17 if y > view.bottom - 40 else 17)


def _extent(canvas: Canvas, camera: Camera, floater: Floater, share: float) -> FRect:
    """All that it will cover from now on."""
    size, view = _size(floater), camera.viewport
    width = canvas.measure(floater.text, size, "display") + size * 0.85 * bool(floater.icon)
    rect = FRect(0, 0, width + (2 if floater.big else 10), size * 0.8 if floater.big else size + 1)
    now, last = (rect.move_to(center=_place(camera, floater, each)) for each in (share, 1))
    return now.union(last).move_to(x=now.clamp(view).x)


def _nudge(rect: FRect, labels: Sequence[FRect], others: Sequence[FRect], view: FRect) -> Point:
    """The least move that leaves it clear, or none. Only a label is worth going far or sideways for."""
    taken, tries = [*labels, *others], _ROUND_A_LABEL if rect.collidelist(labels) >= 0 else _UP_OR_DOWN
    free = (by for by in tries if rect.move(by).collidelist(taken) < 0)
    return next((by for by in free if by == (0, 0) or view.contains(rect.move(by))), (0, 0))


def paint_floaters(
    canvas: Canvas, camera: Camera, stage: Stage, time: float, labels: Sequence[FRect] = ()
) -> None:
    """Each finds its place once, as it appears, clear of the others and of `labels`."""
    shares = {each: share for each in stage.floaters if 0 <= (share := (time - each.time) / FLOAT_TIME) < 1}
    if shares.keys() != stage.nudges.keys():
        stage.nudges = nudges = {each: by for each, by in stage.nudges.items() if each in shares}
        rects = {each: _extent(canvas, camera, each, share) for each, share in shares.items()}
        for new in [each for each in shares if each not in nudges]:
            others = [rects[each].move(by) for each, by in nudges.items()]
            nudges[new] = _nudge(rects[new], labels, others, camera.viewport)
    for floater, share in shares.items():
        (x, y), size = Vector2(_place(camera, floater, share)) + stage.nudges[floater], _size(floater)
        paint_floater(canvas, floater.text, floater.color, floater.icon, x, y, size, share, camera.viewport)


def paint_turn_card(canvas: Canvas, camera: Camera, stage: Stage, time: float) -> None:
    if stage.turn_card is not None:
        paint_card(canvas, f"TURN {stage.observation.turn}", camera.viewport, time - stage.turn_card)


def paint_cut_ins(canvas: Canvas, camera: Camera, stage: Stage, time: float) -> None:
    """The latest only."""
    for called in [event for event in stage.staged if event.name][-1:]:
        unit, view = stage.observation.units[called.unit], camera.viewport
        # Clear of whoever calls it.
        at_foot = camera.tile(unit.at, unit.sheet.size).centery < view.centery + camera.height
        paint_cut_in(canvas, view, called, time, unit.figure, unit.side, at_foot=at_foot)
