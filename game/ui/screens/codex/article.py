"""One entry, laid out: its picture, its words, its numbers and its links."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.load.shipped import BETWEEN, BETWEEN_TITLE
from game.registry import rule_names
from game.ui.battle.views import view_module
from game.ui.kit.canvas import Canvas, Target
from game.ui.kit.figures import Pose
from game.ui.kit.page import Passage
from game.ui.kit.palette import BACKGROUND, BUTTON, DIM, EDGE, GOLD, TEXT, side_color
from game.ui.kit.widgets import Command, Scroll, button, shadow
from game.ui.screens.codex import details
from game.ui.screens.codex.entries import Entry, demos_of, related
from game.ui.screens.codex.looks import emblem, paint_badge
from game.ui.screens.codex.names import TILE

PICTURE, MARGIN, LINE, LEAD, SIZE = 190, 22, 22, 150, 16
MOST_DEMOS, MOST_TILES, MOST_LINKS = 4, 6, 10


def rules_title(rules: str) -> str:
    return BETWEEN_TITLE if rules == BETWEEN else str(view_module(rules).TITLE)


def shelf_name(entry: Entry) -> str:
    if len(entry.rules) == len(rule_names()):
        return "All rule sets"
    return " · ".join(map(rules_title, entry.rules))


class Article:
    def __init__(
        self, entry: Entry, go_to: Callable[[Entry], object], watch: Callable[[str], object]
    ) -> None:
        self.entry, self._go_to, self._watch = entry, go_to, watch
        self.demos = demos_of(entry)[:MOST_DEMOS]
        self.scroll = Scroll()

    def paint(self, canvas: Canvas, rect: FRect) -> None:
        entry = self.entry
        canvas.panel(rect, cut=0)
        self._paint_picture(canvas, FRect(rect.x + MARGIN, rect.y + MARGIN, PICTURE, PICTURE))
        x = rect.x + 2 * MARGIN + PICTURE
        room = rect.right - MARGIN - x
        kind = f"{entry.kind} · {shelf_name(entry)}".upper()
        canvas.text(kind, x, rect.y + 30, 14, DIM, "display", room=room)
        canvas.text(entry.name.upper(), x, rect.y + 60, 30, GOLD, "display", room=room)
        y = rect.y + 88 + canvas.paragraph(entry.text, x, rect.y + 88, room, 18)
        if entry.figure:
            note = "These are its usual numbers. A fight may change them."
            canvas.text(note, x, max(y, rect.y + PICTURE) + 12, 14, DIM, room=room)
        if tiles := details.tiles(entry)[:MOST_TILES]:
            y = max(y + 12, rect.y + MARGIN + PICTURE - 56)
            self._paint_tiles(canvas, FRect(x, y, room, 56), tiles)
            y += 56
        top = max(y, rect.y + MARGIN + PICTURE) + 14
        body = FRect(rect.x + MARGIN, top, rect.width - 2 * MARGIN, rect.bottom - 14 - top)
        body.height -= self._paint_demos(canvas, body)
        body.height -= self._paint_related(canvas, body)
        self._paint_lines(canvas, body)

    def _paint_picture(self, canvas: Canvas, rect: FRect) -> None:
        entry = self.entry
        canvas.box(rect, BACKGROUND, EDGE, 8)
        if entry.kind == TILE:
            paint_badge(canvas, rect.inflate(-16, -16), entry)
            return
        color = side_color(entry.side) if entry.figure else emblem(entry)[1]
        canvas.glow(*rect.center, rect.width / 2 - 2, color, 0.3)
        if entry.figure:
            shadow(canvas, rect.centerx, rect.bottom - 24, 54, color)
            canvas.figure(entry.figure, rect.centerx, rect.bottom - 24, 176, Pose())
        else:
            canvas.icon(emblem(entry)[0], *rect.center, 100, color)

    def _paint_tiles(self, canvas: Canvas, strip: FRect, tiles: list[tuple[str, str]]) -> None:
        pitch = min(132, (strip.width + 6) / len(tiles))
        for number, (label, value) in enumerate(tiles):
            tile = FRect(strip.x + number * pitch, strip.y, pitch - 6, strip.height)
            canvas.box(tile, BACKGROUND, EDGE, 5)
            canvas.text(value, tile.centerx, tile.y + 21, 20, TEXT, "display", 0.5, tile.width - 10)
            canvas.text(label.upper(), tile.centerx, tile.y + 43, 12, DIM, "medium", 0.5, tile.width - 8)

    def _paint_demos(self, canvas: Canvas, body: FRect) -> float:
        """At the foot of `body`. Returns the height taken."""
        height, pitch = 42 * ((len(self.demos) + 1) // 2), (body.width - 84 + 6) / 2
        for number, demo in enumerate(self.demos):
            rect = FRect(body.x + 84 + number % 2 * pitch, body.bottom - height + 6 + number // 2 * 42, 0, 36)
            rect.width, keys = pitch - 6, () if number else ("return",)
            command = Command(f"demo:{demo.name}", demo.title, partial(self._watch, demo.name), keys, "play")
            button(canvas, rect, command, number == 0, 15)
        if height:
            canvas.text("WATCH", body.x, body.bottom - height + 24, 14, DIM, "display")
        return height

    def _paint_related(self, canvas: Canvas, body: FRect) -> float:
        """At the foot of `body`, in up to two rows. Returns the height taken."""
        x, row, chips = body.x + 84, 0, []
        for other in related(self.entry)[:MOST_LINKS]:
            width = round(canvas.measure(other.name, 15, "medium")) + 46
            if x + width > body.right:
                x, row = body.x + 84, row + 1
            if row < 2:
                chips.append((other, FRect(x, row * 38, width, 32)))
            x += width + 6
        height = chips[-1][1].y + 40 if chips else 0
        for other, chip in chips:
            chip.y += body.bottom - height + 8
            canvas.box(chip, BUTTON, EDGE, 5)
            paint_badge(canvas, FRect(chip.x + 4, chip.y + 4, 24, 24), other)
            canvas.text(other.name, chip.x + 36, chip.centery, 15, TEXT, "medium")
            tip = f"{other.name}\n{other.text}" if other.text else ""
            canvas.targets.append(Target(f"see:{other.address}", chip, partial(self._go_to, other), tip=tip))
        if chips:
            canvas.text("SEE ALSO", body.x, body.bottom - height + 24, 14, DIM, "display")
        return height

    def _paint_lines(self, canvas: Canvas, body: FRect) -> None:
        lines: list[Passage] = []
        for passage in details.passages(self.entry):
            indent = LEAD if passage.lead else 0
            for number, text in enumerate(canvas.wrap(passage.text, body.width - indent - 14, SIZE)):
                lines.append(passage._replace(text=text, indent=indent, lead="" if number else passage.lead))
        if lines:
            canvas.fill(FRect(body.x, body.y, body.width, 1), EDGE)
        for place, number in enumerate(self.scroll.fit(int((body.height - 10) // LINE), len(lines))):
            line, y = lines[number], body.y + 10 + (place + 0.5) * LINE
            canvas.text(line.lead, body.x, y, SIZE, DIM, "medium", room=LEAD - 10)
            canvas.text(line.text, body.x + line.indent, y, SIZE, line.color, line.face)
        self.scroll.draw(canvas, "article-scroll", FRect(body.right + 4, body.y + 10, 6, body.height - 14))
