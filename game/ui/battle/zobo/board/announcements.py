"""What says aloud that something has happened as a turn plays: banners, counters and bursts."""

from pygame import FRect, Vector2

from game.ui.battle.shared import banner
from game.ui.battle.shared.looks import damage_look, looks
from game.ui.battle.shared.motion import is_calm
from game.ui.battle.shared.particles import Spot, paint_layers
from game.ui.battle.zobo.board.camera import Camera
from game.ui.battle.zobo.board.flourishes import chest
from game.ui.battle.zobo.board.marks import paint_area, paint_outline
from game.ui.battle.zobo.board.poses import IMPACT_SCALE
from game.ui.battle.zobo.playback.bursts import LASTS, Burst
from game.ui.battle.zobo.playback.stage import Stage
from game.ui.kit.canvas import Canvas
from game.ui.kit.easing import ease
from game.ui.kit.palette import GOLD, INK
from game.ui.kit.widgets import pill

_COUNT_TIME = 1.8


def paint_bursts(canvas: Canvas, camera: Camera, stage: Stage, time: float, on_floor: bool) -> None:
    for burst in stage.bursts:
        share = (time - burst.time) / LASTS[burst.kind]
        if 0 <= share < 1 and on_floor == (burst.kind not in ("link", "look")):
            if burst.kind == "look":
                _paint_look(canvas, camera, burst, time - burst.time)
            else:
                # In steps, so that few pictures are ever made.
                _paint_burst(canvas, camera, burst, 0.5 if is_calm() else round(share * 10) / 10)


def _paint_look(canvas: Canvas, camera: Camera, burst: Burst, since: float) -> None:
    first, last = Vector2(burst.squares[0]), Vector2(burst.squares[-1])
    (x, y), (dx, dy) = first.lerp(last, 0.5), last - first
    spot = Spot(chest(camera, (x, y)), burst.color, IMPACT_SCALE * camera.zoom, (dx, dy))
    paint_layers(canvas, (looks("events").get(burst.icon) or damage_look(burst.icon)).over, since, spot)


def _paint_burst(canvas: Canvas, camera: Camera, burst: Burst, share: float) -> None:
    zoom, color = camera.zoom, burst.color
    first, last = (
        Vector2(camera.middle(at)) - (0, 12 * zoom) for at in (burst.squares[0], burst.squares[-1])
    )
    match burst.kind:
        case "area" | "tiles":
            paint_area(canvas, camera, burst.squares, color, round(0.5 - 0.4 * share, 2))
            paint_outline(canvas, camera, burst.squares, color, 3)
        case "ring":
            body = camera.tile(burst.squares[0]).union(camera.tile(burst.squares[-1]))
            grown = round((-14 + 46 * ease(share)) * zoom)
            canvas.fill(body.inflate(-2, -2), color, round(0.45 * (1 - share), 2))
            canvas.box(body.inflate(grown, grown), edge=color, radius=18 * zoom, line=1 + 4 * (1 - share))
        case "link":
            beads = max(2, round(first.distance_to(last) / (13 * zoom)))
            for number in range(0 if is_calm() else round(beads * share**2), beads + 1):
                x, y = first.lerp(last, number / beads)
                canvas.disc(x, y, 3.5 * zoom, color, INK, 1)
            if burst.icon:
                x, y = first.lerp(last, ease(share * 1.5))
                pill(canvas, "", x, y, INK, color, 17, burst.icon, color)


def paint_counts(canvas: Canvas, view: FRect, stage: Stage, time: float) -> None:
    fresh = (text for since, text in stage.counts.values() if 0 <= time - since < _COUNT_TIME)
    for number, text in enumerate(fresh):
        pill(canvas, text, view.centerx, view.y + 18 + 28 * number, INK, GOLD, 17, "objective", GOLD)


def paint_banner(canvas: Canvas, camera: Camera, stage: Stage, time: float) -> None:
    if stage.banner:
        (start, shown, speaker), view = stage.banner, camera.viewport
        # Clear of whoever speaks.
        y = camera.tile(speaker.at, speaker.sheet.size).centery if speaker else view.bottom
        banner.paint_banner(canvas, shown, view, time - start, at_foot=y < view.centery + camera.height)
