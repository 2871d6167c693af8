"""A die that was rolled: its face, what each face would have meant, and what came of it."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from pygame import FRect

from game.ui.battle.shared.dice import TUMBLE_TIME, Band, hit_or_miss, paint_die
from game.ui.battle.shared.numbers import span
from game.ui.kit import raster
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import ALARM, DIM, FAINT, GOLD, INK, TEXT, mix
from game.ui.slides.slide import Panel

# Of every panel that lies across the top of a slide, so that their edges line up.
WIDTH, _NARROW = 960, 740
_HEIGHT, _DIE, _NARROWEST = 116, 112, 176


class Throw(NamedTuple):
    title: str
    sides: int
    # None for a die that is only being explained.
    face: int | None
    bands: tuple[Band, ...]
    note: str = ""


def to_hit(title: str, sides: int, face: int | None, most: int) -> Throw:
    """A die that hits at or under `most`."""
    bands = hit_or_miss("", "", sides, most).bands
    missing = (band._replace(color=ALARM) if band.color == FAINT else band for band in bands)
    return Throw(title, sides, face, tuple(missing), f"needs {most} or less")


def tumbled(since: float | None) -> float | None:
    """Stops changing once the die is at rest, and so can be part of a panel's key."""
    return None if since is None else min(since, TUMBLE_TIME)


def die_panel(throw: Throw, since: float | None = TUMBLE_TIME, name: str = "die") -> Panel:
    """`since` is the seconds since it was thrown, and None before that."""
    since = tumbled(since)
    return Panel(name, (WIDTH, _HEIGHT), partial(_paint, throw, since), (throw, since), _NARROW)


def paint_large_die(
    canvas: Canvas, at: tuple[float, float], size: float, sides: int, face: int | None, color: str,
    since: float | None,
) -> None:  # fmt: skip
    """At rest, its number is larger than a real die's."""
    if face is None or since is None:
        paint_die(canvas, at, size, sides, f"d{sides}", DIM)
    elif since < TUMBLE_TIME:
        paint_die(canvas, at, size, sides, str(face), color, since)
    else:
        paint_die(canvas, at, size, sides, "", color)
        height = size * (0.44 if face < 100 else 0.34)
        canvas.text(str(face), *at, height, TEXT, "display", 0.5, outlined=True)


def _paint(throw: Throw, since: float | None, canvas: Canvas) -> None:
    rect, face = canvas.rect, throw.face if since == TUMBLE_TIME else None
    canvas.panel(rect)
    lit = next((band for band in throw.bands if face is not None and band.low <= face <= band.high), None)
    track = FRect(_DIE + 24, 52, rect.width - _DIE - 38, 54)
    note = " · ".join(filter(None, (f"d{throw.sides}" if throw.bands[0].low == 1 else "", throw.note)))
    used = canvas.text(note, track.right, 21, 24, DIM, "medium", 1, track.width * 0.55)
    canvas.text(throw.title, track.x, 21, 24, TEXT, "medium", room=track.width - used - 16)
    for band, cell in zip(throw.bands, _cells(throw.bands, track), strict=True):
        _paint_band(canvas, cell.inflate(-4, 0), band, band is lit, lit is not None)
        if band is lit and face is not None:
            x = cell.x + cell.width * (face - band.low + 0.5) / (band.high - band.low + 1)
            canvas.shape(raster.filled("M2 2H28L15 22Z", GOLD, INK, 2.5), FRect(x - 15, cell.y - 15, 30, 25))
    at = _DIE / 2 + 12, rect.centery
    paint_large_die(canvas, at, _DIE, throw.sides, throw.face, lit.color if lit else DIM, since)


def _cells(bands: Sequence[Band], track: FRect) -> list[FRect]:
    """Each takes room by its share of the faces, and enough for its words."""
    least, faces = min(_NARROWEST, track.width / len(bands)), bands[-1].high - bands[0].low + 1
    spare, x, cells = track.width - least * len(bands), track.x, []
    for band in bands:
        cells.append(FRect(x, track.y, least + spare * (band.high - band.low + 1) / faces, track.height))
        x = cells[-1].right
    return cells


def _paint_band(canvas: Canvas, cell: FRect, band: Band, is_lit: bool, has_landed: bool) -> None:
    fill = band.color if is_lit else mix(band.color, INK, 0.86 if has_landed else 0.74)
    canvas.box(cell, fill, TEXT if is_lit else mix(band.color, INK, 0.4), 6, 2)
    faces, y = span(band.low, band.high), cell.centery + 1
    first = canvas.measure(faces, 26, "display") + 12
    second = min(canvas.measure(band.meaning, 30, "medium"), cell.width - first - 14)
    x = cell.centerx - (first + second) / 2
    canvas.text(faces, x, y, 26, INK if is_lit else band.color, "display")
    canvas.text(band.meaning, x + first, y, 30, INK if is_lit else TEXT, "medium", room=second + 2)
