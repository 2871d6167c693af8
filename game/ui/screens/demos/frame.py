"""The frame round a demo: its caption beneath, and its arithmetic and knobs beside."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from pygame import FRect

from game.demos.knobs import value_names
from game.ui.battle.views import view_module
from game.ui.kit.canvas import Canvas, Target, leading
from game.ui.kit.palette import ALLY, DIM, EDGE, GOLD, PANEL, TEXT
from game.ui.kit.toggles import chip
from game.ui.kit.widgets import Command, button, icon_button, keycap
from game.ui.screens.demos.playback import DemoPlayback
from game.ui.screens.shared.framing import Frame
from game.ui.slides.sums import PITCH, paint_sums, rows_of, rows_shown


def _evened(canvas: Canvas, text: str, room: float, size: float) -> float:
    """A width that takes no more lines, and leaves no word alone on the last."""
    lines = canvas.wrap(text, room, size)
    if len(lines) > 1 and len(lines[-1]) < len(lines[0]) / 4:
        narrower = (room * share for share in (0.7, 0.8, 0.9))
        return next((each for each in narrower if len(canvas.wrap(text, each, size)) == len(lines)), room)
    return room


class DemoFrame(Frame):
    # The side's width, the foot's height, and the sizes of type for the caption and for the side.
    SIDE, FOOT, CAPTION, TYPE = 304, 171, 26, 16

    def __init__(self, player: DemoPlayback) -> None:
        super().__init__(player.app)
        self._player = player

    def opening(self, screen: FRect) -> FRect:
        return FRect(0, 0, screen.width - self.SIDE, screen.height - self.FOOT)

    def commands(self) -> Sequence[Command]:
        """The scene has the keys, so that a page opened over it keeps its own."""
        return ()

    def on_wheel(self, across: int, down: int) -> None:
        if down:
            self._player.go_to(max(0, self._player.scene.at + (1 if down > 0 else -1)))

    def paint_frame(self, canvas: Canvas, viewport: FRect) -> None:
        player, scene = self._player, self._player.scene
        foot = FRect(0, viewport.bottom, viewport.width, self.FOOT)
        side = FRect(viewport.right, 0, self.SIDE, canvas.rect.height)
        key = scene, scene.at, player.advances, player.loops
        canvas.baked(self.regions, "foot", foot, key, partial(self._paint_foot, rect=foot))
        shown = scene.held is None, rows_shown(scene.step, scene.held)
        canvas.baked(self.regions, "side", side, (key, shown), partial(self._paint_side, rect=side))
        if player.advances and scene.held:
            share = min(1, scene.held / player.reading_time)
            canvas.fill(FRect(foot.x, foot.y, foot.width * share, 3), GOLD)

    def _paint_foot(self, canvas: Canvas, rect: FRect) -> None:
        player, scene = self._player, self._player.scene
        canvas.fill(rect, PANEL)
        canvas.fill(FRect(rect.x, rect.y, rect.width, 2), EDGE)
        words = FRect(rect.x + 28, rect.y + 8, rect.width - 56, rect.height - 56)
        for size in range(self.CAPTION, 11, -1):
            if (tall := len(canvas.wrap(scene.step.text, words.width, size)) * leading(size)) <= words.height:
                break
        room = _evened(canvas, scene.step.text, words.width, size)
        canvas.paragraph(scene.step.text, words.x, words.centery - tall / 2, room, size)
        y, right = rect.bottom - 26, rect.right - 20
        if not player.is_filmed:
            switches = player.switches()
            for name, is_on in (("loop", player.loops), ("auto", player.advances)):
                right -= 108
                button(canvas, FRect(right, y - 15, 102, 30), switches[name], is_on)
        used = canvas.text(f"{scene.at + 1} / {len(scene.steps)}", words.x, y, 18, GOLD, "display")
        left = words.x + max(used + 14, 76)
        pitch = min(46, (right - 16 - left) / len(scene.steps))
        for number in range(len(scene.steps)):
            cell = FRect(left + number * pitch, y - 12, pitch * 0.88, 24)
            color = GOLD if number == scene.at else DIM if number < scene.at else EDGE
            canvas.fill(cell.inflate(0, -8 if number == scene.at else -18), color)
            canvas.targets.append(Target(f"caption:{number}", cell, partial(player.go_to, number)))

    def _paint_side(self, canvas: Canvas, rect: FRect) -> None:
        canvas.fill(rect, PANEL)
        canvas.fill(FRect(rect.x, rect.y, 2, rect.height), EDGE)
        inner = FRect(rect.x + 16, rect.y + 10, rect.width - 30, rect.height - 22)
        top = self._paint_title(canvas, inner)
        bottom = inner.bottom if self._player.is_filmed else self._paint_buttons(canvas, inner)
        for knob in reversed(range(len(self._player.setting))):
            bottom -= self.TYPE * 4
            self._paint_knob(canvas, FRect(inner.x, bottom, inner.width, self.TYPE * 4 - 8), knob)
        for y in (top, bottom - 8):
            canvas.fill(FRect(inner.x, y, inner.width, 1), EDGE)
        self._paint_event(canvas, FRect(inner.x, top + 10, inner.width, bottom - top - 24))

    def _paint_title(self, canvas: Canvas, rect: FRect) -> float:
        """Returns where it ends."""
        player, size = self._player, self.TYPE + 6
        where = view_module(player.scenario.rules).TITLE.upper()
        if len(player.playlist) > 1:
            where += f" · {player.place + 1}/{len(player.playlist)}"
        canvas.text(where, rect.x, rect.y + 14, 14, ALLY, "display", room=rect.width - 100)
        names = ("leave", "later", "earlier")[: 3 if len(player.playlist) > 1 else 1]
        for number, name in enumerate(() if player.is_filmed else names):
            icon_button(canvas, FRect(rect.right - 28 - 32 * number, rect.y, 28, 28), player.switches()[name])
        y = rect.y + 34
        for line in canvas.wrap(player.scenario.title.upper(), rect.width, size, "display")[:3]:
            canvas.text(line, rect.x, y + size * 0.6, size, GOLD, "display", room=rect.width + 4)
            y += size * 1.15
        return y + 8

    def _paint_buttons(self, canvas: Canvas, rect: FRect) -> float:
        """Returns where they begin."""
        switches, half = self._player.switches(), rect.width / 2
        button(canvas, FRect(rect.x, rect.bottom - 36, half - 3, 36), switches["try"], True)
        present = replace(switches["present"], icon="")
        button(canvas, FRect(rect.centerx + 3, rect.bottom - 36, half - 3, 36), present)
        return rect.bottom - 42

    def _paint_knob(self, canvas: Canvas, rect: FRect, number: int) -> None:
        """Every value in a row if they fit, and otherwise the chosen one between arrows."""
        player, size = self._player, self.TYPE - 1
        knob, chosen = player.demo.knobs.all[number], player.setting[number]
        names, y = value_names(knob), rect.y + size * 0.7
        canvas.text(knob.label, rect.x, y, size, DIM, "medium", room=rect.width - 26)
        if not player.is_filmed:
            keycap(canvas, str(number + 1), rect.right, y)
        row = FRect(rect.x, rect.y + size * 1.6, rect.width + 3, rect.height - size * 1.6)
        widths = [canvas.measure(name, size, "medium") + 13 for name in names]
        cells = [
            (name, place, width + (row.width - sum(widths)) / len(names))
            for place, (name, width) in enumerate(zip(names, widths, strict=True))
        ]
        if sum(widths) > row.width:
            before, after = (chosen - 1) % len(names), (chosen + 1) % len(names)
            cells = [("←", before, 34), (names[chosen], chosen, row.width - 68), ("→", after, 34)]
        x = row.x
        for name, place, width in cells:
            cell = FRect(x, row.y, round(width) - 3, row.height)
            target = Target(f"knob:{number}:{place}:{name}", cell, partial(player.turn_knob, number, place))
            chip(canvas, target, name, place == chosen, size=size)
            x += width

    def _paint_event(self, canvas: Canvas, rect: FRect) -> None:
        scene, size = self._player.scene, self.TYPE
        step, most = scene.step, int(rect.height // leading(size + 1))
        if step.line is None and not rows_of(step):
            canvas.paragraph(
                self._player.scenario.header.text, rect.x, rect.y, rect.width, size + 1, DIM, most
            )
            return
        self._paint_point(canvas, rect)
        if scene.held is not None:
            shown = rows_shown(step, scene.held)
            # What happened, and on a line of its own what it did to the bars.
            tall = 8.0
            for text in re.split(r": (?=[HS]P )", step.line.text if step.line else ""):
                tall += canvas.paragraph(
                    text, rect.x, rect.y + tall - 8, rect.width, size + 1, TEXT, 2 if shown else most
                )
            paint_sums(
                canvas, FRect(rect.x, rect.y + tall, rect.width, rect.height - tall), step, shown, size
            )

    def _paint_point(self, canvas: Canvas, rect: FRect) -> None:
        """What the demo is about stays in sight for a latecomer, unless the arithmetic needs the room."""
        step, text, size = self._player.scene.step, self._player.scenario.header.text, self.TYPE + 1
        told = len(canvas.wrap(step.line.text, rect.width, size)) + 1 if step.line else 0
        top = rect.bottom - len(canvas.wrap(text, rect.width, size)) * leading(size)
        if top > rect.y + told * leading(size) + (len(rows_of(step)) + 1) * self.TYPE * PITCH:
            canvas.paragraph(text, rect.x, top, rect.width, size, DIM)


class PresenterFrame(DemoFrame):
    """The frame in large type, to be read from the back of a room."""

    SIDE, FOOT, CAPTION, TYPE = 384, 216, 40, 22
