"""The settings screen. A change takes effect, and is saved, at once."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from pygame import FRect

from game import settings
from game.ui import sound
from game.ui.host import AppHost, AppScene
from game.ui.kit.canvas import Canvas, Point, Target
from game.ui.kit.disk import legible
from game.ui.kit.page import Passage
from game.ui.kit.palette import ALARM, BACKGROUND, BUTTON, DIM, EDGE, FAINT, GOLD, INK, PANEL, TEXT
from game.ui.kit.scene import Scene
from game.ui.kit.widgets import Command, button
from game.ui.window import display

WIDTH, HEIGHT, ROW, HEADING, CONTROL = 900, 690, 46, 28, 392
VOLUME_STEP = 5
_SWITCH = (False, True)
_SPEEDS = (0.5, 0.75, 1.0, 1.5, 2.0, 3.0)


class Row(NamedTuple):
    name: str
    label: str
    note: str
    # With none, it is a volume.
    values: Sequence[float] = ()
    # How a value is written, if it is a number.
    form: str = ""


_SECTIONS = {
    "Sound": (
        Row("volume", "Volume", "Everything that you hear"),
        Row("effects_volume", "Effects", "Hits, moves, dice and menus"),
        Row("stings_volume", "Stings", "The short tunes for a win, a loss and a Finisher"),
        Row("music_volume", "Music", "The quiet loops. They are silent while you present"),
    ),
    "Display": (
        Row("fullscreen", "Full screen", "Fill the whole display", _SWITCH),
        Row(
            "ui_scale", "UI scale", "100% fills the window. More grows the window, if the desktop has room",
            (0.7, 0.8, 0.9, 1.0, 1.1, 1.2, 1.5), "{:.0%}",
        ),
        Row("coordinates", "Coordinates", "Letters and numbers along the board, as in C4", _SWITCH),
    ),
    "Motion": (
        Row("animation_speed", "Animation speed", "How fast a turn plays", _SPEEDS, "×{:g}"),
        Row("reduced_motion", "Reduced motion", "No shake, flashes, particles or fades", _SWITCH),
    ),
}  # fmt: skip
_ROWS = {row.name: row for rows in _SECTIONS.values() for row in rows}


def paint_frame(canvas: Canvas, rect: FRect, title: str, icon: str, scene: Scene) -> None:
    canvas.panel(rect, GOLD, cut=0)
    canvas.icon(icon, rect.x + 36, rect.y + 31, 22, GOLD)
    canvas.text(title, rect.x + 58, rect.y + 31, 24, TEXT, "display")
    done = Command("close", "Done", lambda: scene.app.close(scene), ("escape",))
    button(canvas, FRect(rect.right - 144, rect.y + 14, 120, 34), done, True, 16)
    for y in (rect.y + 60, rect.bottom - 62):
        canvas.fill(FRect(rect.x + 24, y, rect.width - 48, 1), EDGE)


def trouble(app: AppHost) -> str:
    """Why changes are not being saved, if they are not."""
    return legible(app.settings_file.trouble) if app.settings_file else ""


class SettingsScene(AppScene):
    backdrop = "dimmed"

    def __init__(self, app: AppHost) -> None:
        super().__init__(app)
        self.focus = "volume"
        self._is_sliding = False

    def controls(self) -> Sequence[Passage]:
        return [Passage("Change the setting that has the focus", lead="← →")]

    def _refusal(self, name: str, value: float) -> str:
        if name != "ui_scale" or display.size_for_scale(self.app.window, value):
            return ""
        full = "full screen" if settings.current.fullscreen else "desktop"
        return f"the {full} has no room for the screens at {value:.0%}"

    def _set(self, name: str, value: float) -> None:
        now = settings.current
        if value == getattr(now, name):
            return
        if name == "fullscreen":
            self.app.toggle_fullscreen()
            return
        if name == "ui_scale":
            display.resize_for_scale(self.app.window, value)
            self.app.lay_out_again()
        setattr(now, name, value)
        if not self._is_sliding:
            self.app.save_settings()

    def _choice(self, row: Row, value: float, rect: FRect) -> Target:
        run, refusal = partial(self._set, row.name, value), self._refusal(row.name, value)
        return Target(f"{row.name}:{value}", rect, run, refusal=refusal, focusable=False)

    def _step(self, row: Row, way: int) -> None:
        now = getattr(settings.current, row.name)
        values = row.values or range(0, 101, VOLUME_STEP)
        if onward := [value for value in values if (value - now) * way > 0]:
            self.press(self._choice(row, onward[0 if way > 0 else -1], FRect()))

    def _cycle(self, row: Row) -> None:
        now = getattr(settings.current, row.name)
        possible = [value for value in row.values if not self._refusal(row.name, value)]
        self._set(row.name, next((value for value in possible if value > now), possible[0]))

    def _slide(self, name: str, track: FRect, point: Point) -> None:
        self._is_sliding, self.focus = True, name
        steps = round((point[0] - track.x) / track.width * 100 / VOLUME_STEP)
        self._set(name, max(0, min(100, steps * VOLUME_STEP)))

    def _sample(self, name: str | None) -> None:
        # The music is its own sample.
        if name != "music_volume":
            sound.play("win" if name == "stings_volume" else "success")

    def _reset(self) -> None:
        for name in _ROWS:
            self._set(name, getattr(settings.Settings(), name))

    def on_release(self, point: Point, button: int) -> None:
        super().on_release(point, button)
        if self._is_sliding:
            self._is_sliding = False
            self.app.save_settings()
            self._sample(self.focus)

    def move_focus(self, dx: int, dy: int) -> None:
        if dx and self.focus in _ROWS:
            self._step(_ROWS[self.focus], dx)
        else:
            self._cycle_focus(dx or dy)

    def paint(self, canvas: Canvas) -> None:
        rect = canvas.centred(WIDTH, HEIGHT)
        key = repr(settings.current), trouble(self.app)
        canvas.baked(self.regions, "settings", rect, key, partial(self._paint, rect), floating=True)

    def _paint(self, rect: FRect, canvas: Canvas) -> None:
        paint_frame(canvas, rect, "SETTINGS", "sliders", self)
        at = FRect(rect.x + 24, rect.y + 66, rect.width - 48, ROW - 4)
        for title, rows in (*_SECTIONS.items(), ("Keys", ())):
            canvas.text(title.upper(), at.x, at.y + HEADING / 2 - 2, 14, GOLD, "display")
            at.y += HEADING - 4
            for row in rows:
                self._paint_row(canvas, at.copy(), row)
                at.y += ROW
        moved = len(settings.current.keys)
        _paint_label(canvas, at, "Key bindings", f"{moved} keys are moved" if moved else "The standard keys")
        canvas.targets.append(Target("keys", at, self.app.router.key_bindings))
        canvas.text("Change the keys", at.right - 40, at.centery, 16, TEXT, "medium", 1)
        canvas.icon("keyboard", at.right - 22, at.centery, 18, GOLD)
        words = trouble(self.app) or "Changes take effect at once, and last."
        color, room = ALARM if trouble(self.app) else DIM, rect.width - 260
        canvas.centred_paragraph(words, at.x, rect.bottom - 31, room, 14, color, 3)
        reset = Command("reset", "Standard settings", self._reset, icon="undo", tip="All but the keys")
        button(canvas, FRect(rect.right - 204, rect.bottom - 48, 180, 34), reset)

    def _paint_row(self, canvas: Canvas, rect: FRect, row: Row) -> None:
        _paint_label(canvas, rect, row.label, row.note)
        value = getattr(settings.current, row.name)
        press = partial(self._cycle, row) if row.values else partial(self._sample, row.name)
        canvas.targets.append(Target(row.name, rect, press))
        area = FRect(rect.right - CONTROL - 10, rect.y + 7, CONTROL, rect.height - 14)
        if not row.values:
            self._paint_slider(canvas, area, row.name, value)
            return
        pitch = min(80, (area.width + 4) / len(row.values))
        for number, each in enumerate(row.values):
            cell = FRect(area.right + 4 - (len(row.values) - number) * pitch, area.y, pitch - 4, area.height)
            target, lit = self._choice(row, each, cell), each == value
            canvas.box(cell, GOLD if lit else PANEL if target.refusal else BUTTON, GOLD if lit else EDGE, 4)
            text = row.form.format(each) or ("On" if each else "Off")
            color = INK if lit else FAINT if target.refusal else TEXT
            canvas.text(text, *cell.center, 15, color, "display" if lit else "medium", 0.5)
            canvas.targets.append(target)

    def _paint_slider(self, canvas: Canvas, area: FRect, name: str, value: int) -> None:
        track = FRect(area.x + 10, area.centery - 3, area.width - 76, 6)
        canvas.box(track, BACKGROUND, EDGE)
        if value:
            canvas.box(FRect(track.topleft, (track.width * value / 100, 6)), GOLD)
        canvas.disc(track.x + track.width * value / 100, track.centery, 9, TEXT, INK)
        canvas.text(f"{value}%" if value else "Off", area.right - 4, area.centery, 16, TEXT, "display", 1)
        drag = partial(self._slide, name, track)
        canvas.targets.append(Target(f"{name}:slider", track.inflate(24, 30), focusable=False, drag=drag))


def _paint_label(canvas: Canvas, rect: FRect, label: str, note: str) -> None:
    canvas.box(rect, BACKGROUND, radius=5, opacity=0.5)
    canvas.text(label, rect.x + 14, rect.y + 13, 16, TEXT, "medium")
    canvas.text(note, rect.x + 14, rect.y + 31, 13, DIM, room=rect.width - CONTROL - 32)
