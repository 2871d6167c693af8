"""Buttons, bars, portraits and the other parts that screens are built from."""

from collections.abc import Callable
from dataclasses import dataclass

from pygame import FRect

from game.ui.kit import figures, raster
from game.ui.kit.canvas import Canvas, Target, leading
from game.ui.kit.fonts import Face
from game.ui.kit.keys import label as key_label
from game.ui.kit.keys import relabelled, reworded
from game.ui.kit.palette import (
    BACKGROUND,
    BUTTON,
    DIM,
    EDGE,
    FAINT,
    GOLD,
    INK,
    PANEL,
    RAISED,
    SP,
    TEXT,
    mix,
)
from game.ui.kit.writing import Written, note, noting

_TROUGH = "#070910"
TIP_WIDTH = 300


@dataclass
class CommandTarget(Target):
    """A target that keeps its command, for the page of controls."""

    command: "Command | None" = None


@dataclass(frozen=True)
class Command:
    """Something the user can do. A button, a menu row and a key all run the same one."""

    id: str
    label: str
    run: Callable[[], object]
    keys: tuple[str, ...] = ()
    icon: str = ""
    tip: str = ""
    refusal: str = ""
    # What to print on the key cap, when it is not the first key.
    hint: str = ""
    # Quarter turns of the icon, in degrees.
    turn: int = 0

    @property
    def key_name(self) -> str:
        """The standard key. A key cap or a tooltip shows it as it is bound."""
        return self.hint or key_label("".join(self.keys[:1]))

    def target(self, rect: FRect) -> Target:
        return CommandTarget(self.id, rect, self.run, self.keys, self.tip, self.refusal, command=self)


def keycap(canvas: Canvas, label: str, right: float, y: float, color: str = DIM) -> float:
    """A standard key's name, as it is bound, in a small frame that ends at `right`. Returns its width."""
    if not label:
        return 0
    label = relabelled(label)
    width = max(18, round(canvas.measure(label, 12, "medium")) + 10)
    canvas.box(FRect(right - width, y - 9, width, 18), BACKGROUND, EDGE, opacity=0.85)
    canvas.text(label, right - width / 2, y, 12, color, "medium", 0.5)
    return width


def button(canvas: Canvas, rect: FRect, command: Command, primary: bool = False, size: float = 14) -> None:
    primary = primary and not command.refusal
    if primary:
        canvas.panel(rect, "#ffe9a8", "#ffd970", "#d9901f", 7)
    else:
        canvas.panel(
            rect, EDGE, PANEL if command.refusal else BUTTON, PANEL if command.refusal else RAISED, 7
        )
    color = INK if primary else FAINT if command.refusal else TEXT
    margin = 14 if rect.width > 130 else 9
    x = rect.x + margin
    if command.icon:
        canvas.icon(command.icon, x + size / 2, rect.centery, size, color, command.turn)
        x += size + margin / 2 + 1
    cap = keycap(canvas, command.key_name, rect.right - margin + 2, rect.centery, TEXT if primary else DIM)
    face: Face = "display" if primary or size > 16 else "medium"
    canvas.text(command.label, x, rect.centery, size, color, face, room=rect.right - margin - cap - x)
    canvas.targets.append(command.target(rect))


def _paint_icon_button(canvas: Canvas, rect: FRect, icon: str, turn: int, greyed: bool) -> None:
    canvas.box(rect, PANEL if greyed else BUTTON, EDGE, 4, opacity=0.92)
    canvas.icon(icon, *rect.center, min(16, rect.height - 6), FAINT if greyed else TEXT, turn)


def icon_button(canvas: Canvas, rect: FRect, command: Command) -> None:
    canvas.stamp(_paint_icon_button, rect, command.icon, command.turn, bool(command.refusal))
    target = command.target(rect)
    target.tip = target.tip or (
        f"{command.label} ({command.key_name})" if command.key_name else command.label
    )
    canvas.targets.append(target)


def pill(
    canvas: Canvas, text: str, x: float, y: float, fill: str, edge: str, size: float = 13, icon: str = "",
    color: str = TEXT,
) -> None:  # fmt: skip
    """A rounded label centred on a point."""
    height = round(size * 1.45)
    inner = canvas.measure(text, size, "display") + (size if icon else 0)
    width = max(height, round(inner + size * 0.9))
    rect = FRect(x - width / 2, y - height / 2, width, height)
    canvas.stamp(_paint_pill, rect, text, inner, fill, edge, size, icon, color)


def _paint_pill(
    canvas: Canvas,
    rect: FRect,
    text: str,
    inner: float,
    fill: str,
    edge: str,
    size: float,
    icon: str,
    color: str,
) -> None:
    canvas.box(rect, fill, edge, rect.height / 2, 1.5)
    if icon:
        x = rect.centerx - inner / 2 + size * (0.4 if text else 0.5)
        canvas.icon(icon, x, rect.centery, size * 0.9, color)
    with noting(canvas.surface.subsurface(canvas.surface.get_rect())) as words:
        canvas.text(text, rect.centerx + inner / 2, rect.centery, size, color, "display", 1)
    note(canvas.surface, [Written(each.text, canvas.pixels(rect), is_pill=True) for each in words])


def bar(
    canvas: Canvas, rect: FRect, value: float, maximum: int, color: str, loss: float = 0, fresh: float = 0
) -> None:
    """`loss` is hatched as a forecast; `fresh` is what was just lost, still draining away."""
    canvas.stamp(_paint_bar, rect, value, maximum, color, loss, round(fresh))


def _paint_bar(
    canvas: Canvas, rect: FRect, value: float, maximum: int, color: str, loss: float, fresh: float
) -> None:
    canvas.fill(rect, _TROUGH)
    inner = rect.inflate(-2, -2)
    per_point = inner.width / max(1, maximum)
    kept = max(1, (value - loss) * per_point) if value > loss else 0
    canvas.fill(FRect(inner.x, inner.y, kept, inner.height), color)
    canvas.fill(FRect(inner.x, inner.y, kept, inner.height * 0.4), mix(color, "#ffffff", 0.25))
    if fresh > 0:
        canvas.fill(
            FRect(inner.x + kept, inner.y, min(fresh * per_point, inner.width - kept), inner.height), TEXT
        )
    if loss > 0:
        hatch = "".join(f"M{x} {inner.height}l3 {-inner.height}" for x in range(0, round(inner.width), 4))
        with canvas.clipped(FRect(inner.x + kept, inner.y, loss * per_point, inner.height)):
            canvas.fill(inner, "#6b2530")
            canvas.shape(raster.stroke(hatch, "#ffd9c9", 1.2), inner)
    if per_point > 0.9 and rect.height >= 8:
        for tenth in range(10, int(value - loss), 10):
            canvas.fill(
                FRect(inner.x + tenth * per_point, inner.y, 1, inner.height), mix(color, _TROUGH, 0.5)
            )


def portrait(
    canvas: Canvas, figure: str, side: str, rect: FRect, edge: str = EDGE, faded: bool = False
) -> None:
    backing = "#24505c" if side == "player" else "#5a2a30"
    canvas.put(figures.portrait(figure, canvas.px(rect.width), backing, faded), rect.x, rect.y)
    canvas.box(rect.inflate(2, 2), edge=edge, radius=2, line=1.5)


def shadow(canvas: Canvas, x: float, y: float, radius: float, ring: str = "none") -> None:
    canvas.stamp(
        _paint_oval, FRect(x - radius - 2, y - radius / 3.2 - 2, 2 * radius + 4, radius / 1.6 + 4), ring
    )


def _paint_oval(canvas: Canvas, rect: FRect, ring: str) -> None:
    x, y = rect.center
    oval = f'<ellipse cx="{x}" cy="{y}" rx="{x - 2}" ry="{y - 2}"'
    canvas.shape(f'{oval} fill="#05060c" fill-opacity="0.45" stroke="{ring}" stroke-width="2"/>', rect)


def tooltip(canvas: Canvas, text: str, beside: FRect, note: str = "") -> None:
    """The first of several lines is a heading."""
    heading, *rest = reworded(text).split("\n")
    lines = [(line, GOLD if rest else TEXT) for line in canvas.wrap(heading, TIP_WIDTH)]
    lines += [(line, TEXT) for paragraph in rest for line in canvas.wrap(paragraph, TIP_WIDTH)][:24]
    if note:
        lines.append((reworded(note), SP))
    width = min(TIP_WIDTH, max(canvas.measure(line) for line, _ in lines)) + 20
    rect = FRect(0, 0, round(width), len(lines) * leading(14) + 14)
    if beside.height > 44:
        rect.topleft = beside.right + 8, beside.y
        if rect.right > canvas.rect.right - 4:
            rect.right = beside.x - 8
    else:
        rect.midbottom = beside.centerx, beside.y - 6
        if rect.y < 4:
            rect.y = beside.bottom + 6
    rect.clamp_ip(canvas.rect.inflate(-8, -8))
    canvas.fill(rect, FAINT)
    canvas.fill(rect.inflate(-2, -2), BACKGROUND)
    for number, (line, color) in enumerate(lines):
        canvas.text(line, rect.x + 10, rect.y + 7 + (number + 0.5) * leading(14), 14, color, room=TIP_WIDTH)


class Scroll:
    """A window of `shown` items onto `total`."""

    def __init__(self) -> None:
        self.first = 0
        self.shown = self.total = 0

    def fit(self, shown: int, total: int) -> range:
        self.shown, self.total = shown, total
        self.by(0)
        return range(self.first, min(total, self.first + shown))

    def rows(self, area: FRect, pitch: float, total: int, gap: float = 0) -> list[tuple[int, FRect]]:
        """Fit a list into an area. Gives the number and the place of each row that shows."""
        return [
            (number, FRect(area.x, area.y + place * pitch, area.width, pitch - gap))
            for place, number in enumerate(self.fit(int(area.height // pitch), total))
        ]

    def by(self, items: int) -> None:
        self.first = max(0, min(self.first + items, self.total - self.shown))

    def page(self, key: str) -> None:
        """For Page Up and Page Down; any other key does nothing."""
        self.by({"page up": -1, "page down": 1}.get(key, 0) * max(1, self.shown - 1))

    def reveal(self, item: int) -> None:
        self.first = max(0, min(item, max(self.first, item - self.shown + 1)))

    def draw(self, canvas: Canvas, name: str, track: FRect) -> None:
        """A scroll bar that can be dragged, if there is anything to scroll."""
        if self.total <= self.shown:
            return
        axis = int(track.height > track.width)
        thumb = track.copy()
        thumb[axis] += track[axis + 2] * self.first / self.total
        thumb[axis + 2] = max(4, track[axis + 2] * self.shown / self.total)
        canvas.fill(track, BACKGROUND)
        canvas.fill(thumb.clamp(track), DIM)

        def drag(point: tuple[float, float]) -> None:
            self.by(
                round((point[axis] - track[axis]) / track[axis + 2] * self.total - self.shown / 2)
                - self.first
            )

        canvas.targets.append(Target(name, track.inflate(6, 6), focusable=False, drag=drag))
