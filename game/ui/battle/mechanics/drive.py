"""The Drive gauge."""

from collections.abc import Iterator
from functools import lru_cache

from pygame import FRect

from game.ui.battle.mechanics.widget import Callout, Meter, Moment, Widget
from game.ui.battle.shared.numbers import signed
from game.ui.kit import raster
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import DIM, GOLD
from systems.core.events import Event
from systems.core.units import NamedUnit
from systems.mechanics.drive import DriveChanged, is_full
from systems.zobo.board import GridUnit
from systems.zobo.legality import lent


def paint_gauge(canvas: Canvas, rect: FRect, value: int, maximum: int) -> None:
    """A pip a point, or to scale if there is no room. They slant, unlike any other bar."""
    pips = max(1, min(maximum, 20, int(rect.width // 4)))
    lit, color = value * pips // maximum, "#ffe9a8" if value >= maximum else "#e0a030"
    canvas.shape(_pips(round(rect.width, 1), round(rect.height, 1), pips, lit, color), rect)


@lru_cache(maxsize=200)
def _pips(width: float, height: float, pips: int, lit: int, color: str) -> str:
    slant = height / 3
    pitch = (width - slant + 2) / pips
    paths = [
        f"M{n * pitch + slant:.1f} 0h{pitch - 2:.1f}l{-slant:.1f} {height}h{2 - pitch:.1f}Z"
        for n in range(pips)
    ]
    return raster.filled("".join(paths[:lit]), color) + raster.filled("".join(paths[lit:]), "#39425c")


class DriveWidget(Widget):
    instant = (DriveChanged,)

    def meters(self, unit: NamedUnit, round_number: int) -> Iterator[Meter]:
        if drive := unit.drive:
            is_ready = is_full(unit) and unit.presence.state == "ok"
            label, color = ("Overdrive", GOLD) if is_ready else ("Drive", DIM)
            values = drive.value, drive.maximum
            yield Meter(label, str(drive.value), drive.maximum, color, paint_gauge, values, "drive", is_ready)

    def describe(self, unit: NamedUnit, round_number: int) -> Iterator[tuple[str, str]]:
        if drive := unit.drive:
            overdrive = lent(unit.sheet, "overdrive") if isinstance(unit, GridUnit) else None
            fires = f"; a full gauge fires {overdrive.name}" if overdrive else ""
            yield "Drive", f"{drive.value} / {drive.maximum}{fires}"

    def lasts(self, event: Event) -> float:
        return 0.45 if isinstance(event, DriveChanged) and event.full else 0

    def follow(self, event: Event, unit: NamedUnit, moment: Moment) -> Callout | None:
        if not (isinstance(event, DriveChanged) and unit.drive):
            return None
        unit.drive.value = event.drive
        is_routine = event.label == "End of turn" or (moment.acting == unit.id and event.label != "Forfeit")
        if is_routine and not event.full:
            return None
        return Callout(
            f"Drive {'full' if event.full else signed(event.change)}", GOLD, "drive", is_minor=True
        )
