"""Beneath a fight in the lab: the transport, the scrub bar, and who controls each side."""

from collections.abc import Hashable
from dataclasses import replace
from functools import partial

from pygame import FRect

from game.history.branch import Branch
from game.ui.battle.scene.battle import BattleScene
from game.ui.kit import raster
from game.ui.kit.canvas import Canvas, Point, Target
from game.ui.kit.palette import ALLY, BACKGROUND, DIM, EDGE, ENEMY, GOLD, INK, PANEL, TEXT, side_color
from game.ui.kit.widgets import Command, button, icon_button, pill
from game.ui.screens.lab.tabs import Lab
from game.ui.screens.lab.words import outcome
from game.ui.screens.shared.controllers import paint_controllers

# The most points of a side's HP curve.
_POINTS = 300
_LINES = 3.0, 1.3


def transport(scene: BattleScene) -> list[Command]:
    step, paused = scene.replay.step, scene.is_paused
    return [
        Command("turn-back", "A turn back", partial(step, -1, True), ("shift+f7",), "skip", turn=180),
        Command("step-back", "A step back", partial(step, -1), ("f7",), "step", turn=180),
        Command(
            "run", "Play" if paused else "Pause", scene.toggle_pause, ("f4",), "play" if paused else "pause"
        ),
        Command("step-on", "A step on", partial(step, 1), ("f8",), "step"),
        Command("turn-on", "A turn on", partial(step, 1, True), ("shift+f8",), "skip"),
    ]


def branching(scene: BattleScene) -> list[Command]:
    play, refusal = scene.replay.play_from_here, scene.replay.why_not_branch()
    tip = "Start a branch at the decision before this moment, with {}. This one is kept."
    same, other = tip.format("the same dice"), tip.format("other dice")
    return [
        Command("same-dice", "Play from here", play, ("f9",), "play", same, refusal),
        Command("new-dice", "With new dice", partial(play, True), ("shift+f9",), "dice", other, refusal),
    ]


def paint(canvas: Canvas, lab: Lab, rect: FRect) -> None:
    scene, regions = lab.fight, lab.regions
    branch = scene.tree.branch
    top, sides = FRect(rect.x, rect.y, rect.width, 46), FRect(rect.x, rect.y + 116, rect.width, 40)
    middle = FRect(rect.x, top.bottom, rect.width, sides.y - top.bottom)
    key = branch, _moment(scene), scene.replay.why_not_branch()
    canvas.baked(regions, "transport", top, key, partial(_paint_transport, scene=scene, rect=top))
    _paint_scrub_bar(canvas, lab, middle, FRect(middle.x + 14, middle.y + 2, middle.width - 28, 48))
    controllers = scene, scene.fight.player, scene.fight.enemy
    canvas.baked(regions, "sides", sides, controllers, partial(_paint_sides, scene=scene, rect=sides))


def paint_folded(canvas: Canvas, lab: Lab, rect: FRect) -> None:
    """One strip: the transport, the scrub bar, and the way to branch."""
    scene = lab.fight
    left, right = FRect(rect.topleft, (500, rect.height)), FRect(rect.right - 134, rect.y, 134, rect.height)
    middle = FRect(left.topright, (right.x - left.right, rect.height))

    def paint_buttons(inner: Canvas) -> None:
        _paint_ground(inner, right)
        same, new = branching(scene)
        for number, command in enumerate((replace(same, icon="swap"), new, lab.fold)):
            tip = f"{command.label} ({command.key_name})\n{command.tip}".strip()
            icon_button(
                inner, FRect(right.x + 4 + number * 40, rect.y + 10, 36, 30), replace(command, tip=tip)
            )

    key = scene, _moment(scene)
    canvas.baked(lab.regions, "moment", left, key, partial(_paint_moment, scene=scene, rect=left))
    _paint_scrub_bar(canvas, lab, middle, FRect(middle.x + 10, rect.y + 5, middle.width - 24, 24))
    canvas.baked(lab.regions, "buttons", right, (scene, scene.replay.why_not_branch()), paint_buttons)


def _paint_ground(canvas: Canvas, rect: FRect) -> None:
    canvas.fill(rect, PANEL)
    canvas.fill(FRect(rect.x, rect.y, rect.width, 2), EDGE)


def _paint_scrub_bar(canvas: Canvas, lab: Lab, rect: FRect, track: FRect) -> None:
    branch, paint_track = lab.fight.tree.branch, partial(_paint_track, lab=lab, rect=rect, track=track)
    canvas.baked(lab.regions, "track", rect, (branch, len(branch.events)), paint_track)
    x = track.x + track.width * lab.fight.position / max(1, len(branch.events))
    canvas.fill(FRect(x - 1, track.y, 2, track.height), TEXT)
    canvas.disc(x, track.bottom, 6, TEXT, INK)


def _state(scene: BattleScene) -> tuple[str, str]:
    branch = scene.tree.branch
    if branch.winner and scene.position == len(branch.events):
        return outcome(branch.winner)
    return ("Replay", GOLD) if scene.replay.is_replaying else ("Live", ALLY)


def _moment(scene: BattleScene) -> Hashable:
    """Changes whenever what `_paint_moment` shows does."""
    return scene.tree.branch.label_at(scene.position), _state(scene), scene.is_paused


def _paint_moment(canvas: Canvas, scene: BattleScene, rect: FRect) -> None:
    _paint_ground(canvas, rect)
    for number, command in enumerate(transport(scene)):
        icon_button(canvas, FRect(rect.x + 14 + number * 40, rect.y + 10, 36, 30), command)
    words, color = _state(scene)
    width = canvas.measure(words.upper(), 13, "display") + 12
    pill(canvas, words.upper(), rect.x + 228 + width / 2, rect.y + 25, INK, color, 13, color=color)
    label = scene.tree.branch.label_at(scene.position)
    canvas.text(label, rect.x + 238 + width, rect.y + 25, 18, TEXT, "medium", room=rect.width - 242 - width)


def _paint_transport(canvas: Canvas, scene: BattleScene, rect: FRect) -> None:
    _paint_ground(canvas, rect)
    _paint_moment(canvas, scene, FRect(rect.topleft, (rect.width - 358, rect.height)))
    same, new = branching(scene)
    button(canvas, FRect(rect.right - 348, rect.y + 10, 186, 30), same, scene.replay.is_replaying)
    button(canvas, FRect(rect.right - 156, rect.y + 10, 142, 30), replace(new, keys=()))


def _curves(branch: Branch, track: FRect) -> str:
    """Each side's HP, as a share of the most that it has had. The enemy's line is the thinner."""
    points, body = branch.strengths, ""
    points = [*points[:: 1 + len(points) // _POINTS], points[-1]]
    for side, color in ((1, ALLY), (2, ENEMY)):
        most, scale = max(1, *(point[side] for point in points)), track.width / max(1, len(branch.events))
        heights = [track.height - 3 - (track.height - 8) * point[side] / most for point in points]
        steps = "".join(f"H{point[0] * scale:.1f}V{y:.1f}" for point, y in zip(points, heights, strict=True))
        path = f"M0 {heights[0]:.1f}{steps}H{track.width}"
        body += raster.filled(f"{path}V{track.height}H0Z", color, opacity=0.1)
        body += raster.stroke(path, color, _LINES[side - 1])
    return body


def _paint_track(canvas: Canvas, lab: Lab, rect: FRect, track: FRect) -> None:
    branch = lab.fight.tree.branch
    scale = track.width / max(1, len(branch.events))
    canvas.fill(rect, PANEL)
    if lab.is_folded:
        _paint_ground(canvas, rect)
    canvas.fill(track, BACKGROUND)
    if branch.forked_at:
        canvas.fill(
            FRect(track.x, track.y, branch.marks[branch.forked_at].events * scale, track.height), "#1a2032"
        )
    drawn = labelled = -99.0
    for stop in branch.stops[1:]:
        x = track.x + stop.position * scale
        if stop.is_turn and stop.turn and x - labelled > 22:
            canvas.fill(FRect(x, track.y, 1, track.height + 4), EDGE)
            canvas.text(str(stop.turn), x, track.bottom + 12, 13, DIM, "medium", 0.5)
            drawn = labelled = x
        elif x - drawn > 4:
            canvas.fill(FRect(x, track.bottom - 5, 1, 5), EDGE)
            drawn = x
    # Not `shape`, whose cache would fill with a picture for every event.
    size = canvas.px(track.width), canvas.px(track.height)
    curves = raster.render(_curves(branch, track), f"0 0 {track.width} {track.height}", *size)
    canvas.put(curves, track.x, track.y)

    def drag(point: Point) -> None:
        scene, wanted = lab.fight, (point[0] - track.x) / scale
        stops = [*(stop.position for stop in scene.tree.branch.stops), len(scene.tree.branch.events)]
        if (nearest := min(stops, key=lambda stop: abs(stop - wanted))) != scene.position:
            scene.seek(nearest)

    canvas.targets.append(Target("scrub", track.inflate(12, 16).move(0, 6), focusable=False, drag=drag))


def _paint_sides(canvas: Canvas, scene: BattleScene, rect: FRect) -> None:
    canvas.fill(rect, PANEL)
    for column, (side, current) in enumerate(scene.fight.controllers.items()):
        x, color = rect.x + 14 + column * (rect.width / 2 - 4), side_color(side)
        canvas.fill(FRect(x, rect.y + 17, 21, _LINES[column]), color)
        canvas.text(f"{side.upper()} SIDE", x + 28, rect.y + 18, 14, color, "display")
        hand_to = partial(scene.replay.hand_over, side)
        strip = FRect(x + 128, rect.y + 4, 337, 28)
        paint_controllers(canvas, strip, scene.fight.scenario.rules, side, current, hand_to)
