"""The bars and small signs round a figure, and those on a tile that is worn or running out."""

from collections.abc import Sequence

from pygame import FRect

from components.grid import Terrain
from game.ui.battle.zobo.area_looks import look_of
from game.ui.battle.zobo.board.camera import Camera
from game.ui.battle.zobo.board.goals import Role
from game.ui.battle.zobo.panels.cards import status_icon
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import ALARM, ALLY, DIM, GOLD, INK, MADNESS, TEXT
from game.ui.kit.widgets import bar, pill
from systems.zobo.areas import Area
from systems.zobo.board import GridUnit
from systems.zobo.damage import threshold
from systems.zobo.terrain import tile_at

ROLE_LOOKS: dict[Role, tuple[str, str]] = {"protect": ("cover", ALLY), "defeat": ("target", GOLD)}
_MOST_MARKS, _FEW_TIMERS = 3, 12


def paint_wear(canvas: Canvas, camera: Camera, terrain: Terrain) -> None:
    for square, hp in terrain.worn:
        x, y = camera.point(square[0] + 0.5, square[1] + 0.92)
        whole = worn.hp if (worn := tile_at(terrain, square)) else hp
        bar(canvas, FRect(x - 18 * camera.zoom, y, 36 * camera.zoom, 5), hp, whole, DIM)


def paint_turns_left(canvas: Canvas, camera: Camera, terrain: Terrain) -> None:
    """On the floor. Where there are many, only the last of a row of like ones says it."""
    left = {at: (turns, tile_at(terrain, at)) for at, turns in terrain.fading}
    for (x, y), alike in left.items():
        tile, turns = camera.tile((x, y)), alike[0]
        is_said = len(left) <= _FEW_TIMERS or left.get((x + 1, y)) != alike
        if turns > 0 and is_said and camera.viewport.colliderect(tile):
            if camera.zoom >= 0.7:
                pill(canvas, str(turns), tile.right - 15, tile.bottom - 9, INK, DIM, 10, "hourglass")
            else:
                canvas.text(str(turns), tile.right, tile.bottom - 6, 11, TEXT, "display", 1, outlined=True)


def paint_thresholds(canvas: Canvas, rect: FRect, unit: GridUnit) -> None:
    """A notch on an HP bar for each phase to come."""
    for phase in unit.phases.later[unit.phases.taken :] if unit.phases else ():
        x = rect.x + 1 + (rect.width - 2) * threshold(unit, phase) / unit.max_hp
        canvas.fill(FRect(x - 2, rect.y - 3, 4, rect.height + 6), INK)
        canvas.fill(FRect(x - 1, rect.y - 2, 2, rect.height + 4), TEXT if phase.gate else DIM)


def paint_statuses(canvas: Canvas, unit: GridUnit, is_unsure: bool, x: float, y: float, scale: float) -> None:
    """A column that rises from a point."""
    marks = [("madness", MADNESS, 1)] if unit.state == "insane" else []
    for applied in unit.statuses:
        status = applied.status
        marks.append((status_icon(status), ALARM if status.harmful else ALLY, status.stacks))
    if is_unsure:
        marks.append(("question", TEXT, 1))
    for number, (icon, tint, stacks) in enumerate(marks[:_MOST_MARKS]):
        rect = FRect(x, y - number * 17 * scale, 18 * scale, 18 * scale)
        canvas.stamp(_paint_status, rect, icon, tint)
        if stacks > 1:
            canvas.text(
                str(stacks), rect.x + 1, rect.bottom - 4, 13 * scale, TEXT, "display", 0.6, outlined=True
            )


def _paint_status(canvas: Canvas, rect: FRect, icon: str, tint: str) -> None:
    # What harms is dark on a light square, to be told from what helps without its colour.
    fill, ink = (tint, INK) if tint == ALARM else (INK, tint)
    canvas.box(rect, fill, ink, 2 if tint == ALARM else rect.width / 2)
    canvas.icon(icon, *rect.center, rect.width * 2 / 3, ink)


def paint_tag(canvas: Canvas, rect: FRect, tag: str) -> None:
    # An accent stands above the plate.
    canvas.stamp(_paint_tag, rect.inflate(0, 6), tag)


def _paint_tag(canvas: Canvas, whole: FRect, tag: str) -> None:
    rect = whole.inflate(0, -6)
    canvas.box(rect, TEXT, INK, 2)
    canvas.text(tag, *rect.center, rect.height * 0.86, INK, "display", 0.5)


def paint_signs(
    canvas: Canvas, unit: GridUnit, role: Role | None, areas: Sequence[Area], x: float, y: float, scale: float
) -> None:
    """What it is to an objective, and what it will set off soonest, in a column that hangs from a point."""
    if role or unit.identity.npc:
        icon, color = ROLE_LOOKS[role] if role else ("person", DIM)
        pill(canvas, "", x, y, color, INK, 13 * scale, icon, INK)
        y += 19 * scale
    if timed := [area for area in areas if area.is_timed and area.due is not None]:
        area = min(timed, key=lambda area: area.due or 0)
        fill, ink = (INK, look_of(area).color) if area.due else (look_of(area).color, INK)
        pill(canvas, str(area.due or "!"), x, y, fill, ink, 11 * scale, "clock", ink)
    elif bomb := next((area for area in areas if area.is_bomb), None):
        pill(
            canvas,
            "",
            x,
            y,
            INK,
            look_of(bomb).color,
            12 * scale,
            "spawn" if look_of(bomb).icon == "spawn" else "splash",
            look_of(bomb).color,
        )
