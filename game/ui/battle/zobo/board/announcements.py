"""What says aloud that something has happened as a turn plays: banners, counters and bursts."""

from pygame import FRect, Vector2

from game.ui.battle.shared.motion import SPARK, ease, is_calm, paint_mark
from game.ui.battle.zobo.board.camera import Camera
from game.ui.battle.zobo.board.marks import paint_area, paint_outline
from game.ui.battle.zobo.playback.banners import Banner
from game.ui.battle.zobo.playback.bursts import LASTS, Burst
from game.ui.battle.zobo.playback.stage import Stage
from game.ui.kit.canvas import Canvas, leading
from game.ui.kit.palette import GOLD, INK, PANEL, TEXT, mix
from game.ui.kit.widgets import pill, portrait

_SLIDE_TIME, _COUNT_TIME = 0.15, 1.8
_WIDEST, _MOST_LINES = 560, 6


def paint_bursts(canvas: Canvas, camera: Camera, stage: Stage, time: float, on_floor: bool) -> None:
    for burst in stage.bursts:
        share = (time - burst.time) / LASTS[burst.kind]
        if 0 <= share < 1 and on_floor == (burst.kind not in ("link", "crash")):
            # In steps, so that few pictures are ever made.
            _paint_burst(canvas, camera, burst, 0.5 if is_calm() else round(share * 10) / 10)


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
        case "crash":
            x, y = first.lerp(last, 0.5)
            paint_mark(
                canvas, SPARK, (x, y), (44 + 30 * ease(share * 3)) * zoom, color, min(1, 2.5 * (1 - share))
            )


def paint_counts(canvas: Canvas, view: FRect, stage: Stage, time: float) -> None:
    fresh = (text for since, text in stage.counts.values() if 0 <= time - since < _COUNT_TIME)
    for number, text in enumerate(fresh):
        pill(canvas, text, view.centerx, view.y + 18 + 28 * number, INK, GOLD, 17, "objective", GOLD)


def paint_banner(canvas: Canvas, camera: Camera, stage: Stage, time: float) -> None:
    banner, view = stage.banner, camera.viewport
    if banner is None or not 0 <= (since := time - banner.time) < banner.lasts:
        return
    speaker = stage.observation.units.get(banner.unit)
    indent = 82 if speaker else 56
    words = max(canvas.measure(banner.text, 19), canvas.measure(banner.heading.upper(), 18, "display"))
    width = round(min(_WIDEST, view.width - 24, indent + words + 26))
    lines = min(_MOST_LINES, len(canvas.wrap(banner.text, width - indent - 18, 19))) if banner.text else 0
    height = max(74 if speaker else 54, 22 + (24 if banner.heading else 0) + lines * leading(19))
    rect = FRect(0, 0, width, height).move_to(midtop=(view.centerx, view.y + 40))
    # Clear of whoever speaks.
    if speaker and camera.tile(speaker.at, speaker.sheet.size).centery < view.centery + camera.height:
        rect.bottom = view.bottom - 16
    if not is_calm():
        rect.y += 14 * (1 - ease(since / _SLIDE_TIME))
    face = (speaker.figure, speaker.side) if speaker else None
    canvas.stamp(_paint_banner, rect, banner._replace(time=0), face, indent, lines)


def _paint_banner(
    canvas: Canvas, rect: FRect, banner: Banner, face: tuple[str, str] | None, indent: int, lines: int
) -> None:
    canvas.panel(rect, banner.color, mix(banner.color, PANEL, 0.8), INK, 10, 2)
    if face:
        portrait(canvas, *face, FRect(12, rect.centery - 27, 54, 54), banner.color)
    else:
        canvas.icon(banner.icon, 29, rect.centery, 28, banner.color)
    room = rect.width - indent - 18
    y = rect.centery - ((24 if banner.heading else 0) + lines * leading(19)) / 2
    if banner.heading:
        canvas.text(banner.heading.upper(), indent, y + 11, 18, banner.color, "display", room=room)
        y += 24
    if lines:
        canvas.paragraph(banner.text, indent, y, room, 19, TEXT, lines)
