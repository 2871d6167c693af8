"""The screen that moves keys: choose a key's cap, then press the key that is to do its work."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from game import settings
from game.ui.host import AppHost, AppScene
from game.ui.kit import keys
from game.ui.kit.canvas import Canvas, Target
from game.ui.kit.notice import Notice
from game.ui.kit.page import Passage
from game.ui.kit.palette import ALARM, ALLY, BACKGROUND, BUTTON, DIM, EDGE, GOLD, TEXT
from game.ui.kit.scrolling import ScrollingScene
from game.ui.kit.widgets import Command, button
from game.ui.screens.settings.screen import paint_frame, trouble
from game.ui.screens.settings.uses import Use, uses_by_place, work_of

WIDTH, HEIGHT, SIDE, ROW = 1100, 652, 190, 43
MOVED, MOST_USES = "Moved keys", 7
_MODIFIERS = ("shift", "ctrl", "alt", "meta", "super", "gr", "lock")
_ADVICE = "Choose a key to move it. It moves on every screen. Esc, Enter, Tab, F1 and the arrows stay put."


class KeyCatcher(Notice):
    """Waits for one key that can be moved."""

    takes_any_key = True

    def __init__(
        self, app: AppHost, title: str, told: Sequence[Passage], take: Callable[[str], object]
    ) -> None:
        super().__init__(
            app, title, told, [Command("cancel", "Cancel", lambda: None, ("escape",))], "keyboard"
        )
        self._take, self.focus = take, None

    def on_key(self, key: str) -> None:
        name = key.removeprefix("ctrl+")
        if name == "escape":
            self.dismiss()
        elif keys.is_movable(key):
            self.app.close(self)
            self._take(key)
        elif key in keys.FIXED or name in keys.FIXED:
            self.toast(f"{keys.label(key)} stays as it is, so that every menu and text field always works")
        elif not name.endswith(_MODIFIERS):
            self.toast("that key cannot be used; try a letter, a digit, a sign or a function key")


class KeysScene(ScrollingScene, AppScene):
    backdrop = "dimmed"

    def __init__(self, app: AppHost) -> None:
        super().__init__(app)
        self._places = uses_by_place(app.scenes)
        self._place = next(iter(self._places))
        self._news = ""
        self.focus = f"place:{self._place}"

    def controls(self) -> Sequence[Passage]:
        return [Passage("Scroll the list", lead="PgUp PgDn, wheel")]

    @property
    def _rows(self) -> list[Use]:
        if self._place != MOVED:
            return self._places[self._place]
        return [
            Use(next(iter(work_of(key, self._places)), "Nothing that is listed here"), (key,))
            for key in sorted(settings.current.keys)
        ]

    def _turn_to(self, place: str) -> None:
        self._place, self._scroll.first = place, 0

    def _listed(self, standard: str) -> list[Passage]:
        lines = work_of(standard, self._places)
        if len(lines) > MOST_USES:
            lines[MOST_USES - 1 :] = [f"and {len(lines) - MOST_USES + 1} more"]
        return [Passage(keys.reworded(line), DIM, indent=18) for line in lines]

    def _ask_which(self) -> None:
        told = [Passage("Any key of any screen, even one that is not in these lists.")]
        self.app.open(
            KeyCatcher(self.app, "Press the key to move", told, lambda key: self._ask(keys.meant(key)))
        )

    def _ask(self, standard: str) -> None:
        old, uses = keys.label(keys.bound(standard)), self._listed(standard)
        told = [Passage(f"It will take over from {old} on every screen{':' if uses else '.'}"), *uses]
        self.app.open(
            KeyCatcher(self.app, f"Press a new key for {old}", told, partial(self._offer, standard))
        )

    def _offer(self, standard: str, key: str) -> None:
        old, new = keys.label(keys.bound(standard)), keys.label(key)
        if old == new:
            return
        bindings = keys.rebound(settings.current.keys, standard, key)
        swap = partial(self._bind, bindings, f"{new} and {old} have changed places.")
        if uses := self._listed(keys.meant(key)):
            told = [
                Passage(f"{new} already does this:"),
                *uses,
                Passage(f"If you swap them, {old} will do it."),
            ]
            answers = [
                Command("swap", "Swap them", swap, ("return",), "swap"),
                Command("cancel", "Cancel", lambda: None, ("escape",)),
            ]
            self.app.open(Notice(self.app, f"{new} is in use", told, answers))
        else:
            swap()

    def _bind(self, bindings: dict[str, str], news: str) -> None:
        settings.current.keys, self._news = bindings, news
        self.app.save_settings()
        self.app.lay_out_again()

    def paint(self, canvas: Canvas) -> None:
        rect = canvas.centred(WIDTH, HEIGHT)
        key = self._place, self._scroll.first, self._news
        # Never out of date, as the focus moves by what it shows.
        canvas.baked(self.regions, "keys", rect, key, partial(self._paint, rect), floating=True, at_once=True)

    def _paint(self, rect: FRect, canvas: Canvas) -> None:
        paint_frame(canvas, rect, "KEYS", "keyboard", self)
        canvas.text(_ADVICE, rect.x + 24 + SIDE + 16, rect.y + 32, 15, DIM, room=rect.width - SIDE - 200)
        places = [*self._places, MOVED]
        pitch = min(ROW, (rect.height - 140) / len(places))
        for number, place in enumerate(places):
            command = Command(f"place:{place}", place, partial(self._turn_to, place))
            tab = FRect(rect.x + 24, rect.y + 72 + number * pitch, SIDE, pitch - 5)
            button(canvas, tab, command, place == self._place, 16)
        area = FRect(rect.x + 40 + SIDE, rect.y + 72, rect.width - SIDE - 76, rect.height - 136)
        rows = self._rows
        for number, row in self._scroll.rows(area, ROW, len(rows), 5):
            self._paint_row(canvas, row, number, rows[number])
        if not rows:
            canvas.text("Every key is in its standard place.", *area.center, 16, DIM, align=0.5)
        self._scroll.draw(canvas, "scroll", FRect(area.right + 6, area.y, 6, area.height - 5))
        words, color = (trouble(self.app), ALARM) if trouble(self.app) else (self._news, ALLY)
        canvas.centred_paragraph(words, rect.x + 24, rect.bottom - 31, 660, 14, color, 3)
        other = Command("other", "Move another key", self._ask_which, icon="swap")
        button(canvas, FRect(rect.right - 382, rect.bottom - 48, 180, 34), other)
        reset = Command(
            "reset", "Standard keys", partial(self._bind, {}, "Every key is back in its standard place."),
            icon="undo", refusal="" if settings.current.keys else "no key has been moved",
        )  # fmt: skip
        button(canvas, FRect(rect.right - 194, rect.bottom - 48, 170, 34), reset)

    def _paint_row(self, canvas: Canvas, rect: FRect, number: int, use: Use) -> None:
        canvas.box(rect, BACKGROUND, radius=5, opacity=0.5)
        labels = [keys.label(keys.bound(key)) for key in use.keys]
        widths = [max(28, round(canvas.measure(label, 15, "medium")) + 16) for label in labels]
        x = left = rect.right - sum(widths) - 5 * len(widths)
        for key, label, width in zip(use.keys, labels, widths, strict=True):
            cap, is_moved = FRect(x, rect.y + 5, width, rect.height - 10), keys.bound(key) != key
            canvas.box(cap, BUTTON, GOLD if is_moved else EDGE, 4, 2 if is_moved else 1)
            canvas.text(label, *cap.center, 15, GOLD if is_moved else TEXT, "medium", 0.5)
            ask = partial(self._ask, keys.unshifted(key))
            canvas.targets.append(Target(f"key:{number}:{key}", cap, ask))
            x += width + 5
        if was := [keys.label(key) for key in use.keys if keys.bound(key) != key]:
            left -= (
                canvas.text(f"was {' '.join(was)}", left - 8, rect.centery, 13, GOLD, align=1, room=150) + 8
            )
        text, room = keys.reworded(use.text), left - rect.x - 26
        canvas.centred_paragraph(text, rect.x + 14, rect.centery, room, 14, TEXT, 2)

    def move_focus(self, dx: int, dy: int) -> None:
        kind, _, rest = (self.focus or "").partition(":")
        rows = self._rows
        if kind == "key" and dy and 0 <= (number := int(rest.partition(":")[0]) + dy) < len(rows):
            self._scroll.reveal(number)
            self.focus = f"key:{number}:{rows[number].keys[0]}"
        elif kind == "place" and dx > 0 and rows:
            self.focus = f"key:{self._scroll.first}:{rows[self._scroll.first].keys[0]}"
        else:
            super().move_focus(dx, dy)
            reached, _, place = (self.focus or "").partition(":")
            if reached == kind == "place":
                self._turn_to(place)
            elif reached == "place":
                self.focus = f"place:{self._place}"
