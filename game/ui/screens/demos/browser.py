"""A screen of demos' cards, by tab or by search."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

import pygame
from pygame import FRect

from game.ui.host import AppHost, AppScene
from game.ui.kit.canvas import Canvas, Point, Target
from game.ui.kit.page import Passage
from game.ui.kit.palette import ALLY, BACKGROUND, DIM, EDGE, FAINT, GOLD, INK, TEXT
from game.ui.kit.scene import ARROWS
from game.ui.kit.widgets import Command, Scroll, button, icon_button, keycap, pill
from game.ui.screens.demos.cards import Card, search
from game.ui.screens.demos.thumbnails import Thumbnails
from game.ui.screens.shared.heading import WIDTH, paint_heading
from game.ui.window.frame_rate import FPS
from systems.core.text import capitalized

COLUMNS, ROW, GAP, TOP, FOOT = 4, 174, 10, 106, 92
MOST_TYPED = 60


class Browser(AppScene):
    """A subclass says what choosing a card does, and may add buttons."""

    def __init__(
        self, app: AppHost, title: str, tabs: Mapping[str, str], cards: Sequence[Card], tab: str,
        go_back: Callable[[], object],
    ) -> None:  # fmt: skip
        super().__init__(app)
        self._title, self._tabs, self.cards, self._go_back = title, tabs, cards, go_back
        self._scroll, self._thumbnails = Scroll(), Thumbnails(app)
        self.show_tab(tab if tab in tabs else next(iter(tabs)))

    def choose(self, card: Card) -> None:
        raise NotImplementedError

    def paint_corner(self, canvas: Canvas, rect: FRect, card: Card) -> None:
        pass

    def paint_buttons(self, canvas: Canvas, foot: FRect) -> None:
        pass

    def show_tab(self, tab: str) -> None:
        self.tab, self.takes_text = tab, False
        self._list("")

    def _list(self, query: str) -> None:
        self.query, self._scroll.first = query, 0
        self.listed = search(self.cards, query) if query else [c for c in self.cards if self.tab in c.tabs]
        self.chosen = next(iter(self.listed), None)
        self.focus = self.chosen.id if self.chosen and not self.takes_text else None

    @property
    def frame_rate(self) -> int:
        return FPS if self._thumbnails.is_busy else 0

    @property
    def is_arriving(self) -> bool:
        return self._thumbnails.is_busy

    def leave(self) -> None:
        self._thumbnails.stop()

    def paint(self, canvas: Canvas) -> None:
        heading = partial(paint_heading, title=self._title, go_back=self._back)
        canvas.baked(self.regions, "backdrop", canvas.rect, None, heading)
        left, listed = canvas.rect.centerx - WIDTH / 2, self.listed
        self._paint_search(canvas, FRect(left + 310, 21, 612, 34))
        pitch = (WIDTH + 6) / len(self._tabs)
        for number, (tab, title) in enumerate(self._tabs.items()):
            command = Command(f"rules:{tab}", title, partial(self.show_tab, tab), (str(number + 1),))
            is_open = tab == self.tab and not self.query
            button(canvas, FRect(left + number * pitch, 64, pitch - 6, 32), command, is_open, 16)
        rows = self._scroll.fit(int((canvas.rect.height - TOP - FOOT) // ROW), -(-len(listed) // COLUMNS))
        shown, pitch = listed[rows.start * COLUMNS : rows.stop * COLUMNS], (WIDTH + GAP) / COLUMNS
        for place, card in enumerate(shown):
            rect = FRect(left + place % COLUMNS * pitch, TOP + place // COLUMNS * ROW, pitch - GAP, ROW - GAP)
            picture = FRect(rect.x + 3, rect.y + 3, rect.width - 6, rect.height - 48)
            thumbnail = self._thumbnails.get(card, (canvas.px(picture.width), canvas.px(picture.height)))
            paint = partial(_paint_card, rect=rect, card=card, picture=picture, thumbnail=thumbnail)
            canvas.baked(self.regions, card.id, rect, thumbnail, paint, floating=True)
            canvas.targets.append(Target(card.id, rect, partial(self.choose, card)))
            self.paint_corner(canvas, FRect(rect.right - 36, rect.y + 8, 28, 28), card)
        for name in self.regions.keys() - {"backdrop", *(card.id for card in shown)}:
            del self.regions[name]
        self._scroll.draw(canvas, "scroll", FRect(left + WIDTH + 6, TOP, 6, len(rows) * ROW - GAP))
        self._paint_foot(canvas, FRect(left, canvas.rect.bottom - FOOT, WIDTH, FOOT - 10))

    def _paint_search(self, canvas: Canvas, rect: FRect) -> None:
        canvas.box(rect, BACKGROUND, GOLD if self.takes_text else EDGE, 5, 1.5)
        command = Command("search", "Search", self._start_typing, ("/", "ctrl+f"))
        canvas.targets.append(command.target(rect))
        x, y, typed = rect.x + 12, rect.centery, self.query + self.composition
        if not typed:
            canvas.text("Search every demo, by name or by what it teaches", x + 6, y, 17, FAINT)
        width = canvas.text(typed, x, y, 17, room=rect.width - 130) if typed else 0
        if self.takes_text:
            self.paint_caret(canvas, x + width, y, 17)
        if self.query:
            canvas.text(f"{len(self.listed)} found", rect.right - 40, y, 14, DIM, align=1)
            clear = Command("unsearch", "Clear the search", partial(self.show_tab, self.tab), icon="close")
            icon_button(canvas, FRect(rect.right - 30, y - 12, 24, 24), clear)
        else:
            keycap(canvas, "/", rect.right - 10, y)

    def _paint_foot(self, canvas: Canvas, rect: FRect) -> None:
        canvas.panel(rect)
        title, text = "NOTHING FOUND", "Try one word, such as push, queue or critical."
        if card := self.chosen:
            title, text = card.about.title.upper(), card.about.text
        x = rect.x + 30 + canvas.text(title, rect.x + 18, rect.y + 21, 19, GOLD, "display", room=500)
        if card and len(card.tabs) == 1:
            canvas.text(self._tabs[card.tabs[0]].upper(), x, rect.y + 22, 14, ALLY, "display")
        canvas.paragraph(text, rect.x + 18, rect.y + 36, 650, 16, most=2)
        self.paint_buttons(canvas, rect)

    def _back(self) -> None:
        if self.query or self.takes_text:
            self.show_tab(self.tab)
        else:
            self._go_back()

    def _start_typing(self) -> None:
        self.takes_text, self.focus = True, None

    def controls(self) -> Sequence[Passage]:
        return (Passage("Move among the cards · choose one", lead="Arrows · Enter"),)

    def on_text(self, text: str) -> None:
        if self.takes_text:
            self._list((self.query + "".join(filter(str.isprintable, text))).lstrip(" /")[:MOST_TYPED])

    def on_key(self, key: str) -> None:
        if not self.takes_text:
            super().on_key(key)
        elif key == "escape":
            self._back()
        elif key in ("backspace", "ctrl+backspace"):
            self._list(self.query[:-1] if key == "backspace" else "")
        elif key == "ctrl+v":
            self.on_text(pygame.scrap.get_text())
        elif key in ("return", "down", "tab"):
            self.takes_text, self._pointing = False, False
            self.focus = self.chosen.id if self.chosen else None
            if key == "return" and self.chosen:
                self.choose(self.chosen)

    def on_press(self, point: Point, button: int) -> None:
        self.takes_text = False
        super().on_press(point, button)

    def on_shortcut(self, key: str) -> bool:
        card, listed = self.chosen, self.listed
        if not (card and key in ARROWS and self.focus == card.id):
            return super().on_shortcut(key)
        across, down = ARROWS[key]
        place = max(0, min(len(listed) - 1, listed.index(card) + across + down * COLUMNS))
        self.chosen, self.focus = listed[place], listed[place].id
        self._scroll.reveal(place // COLUMNS)
        return True

    def update(self, seconds: float) -> None:
        super().update(seconds)
        attended = self.attended if self._pointing else self.focus
        self.chosen = next((card for card in self.listed if card.id == attended), self.chosen)
        if self.chosen and (self.focus or "").startswith(("demo:", "talk:")):
            self.focus = self.chosen.id
        # A key that is waiting goes first.
        if not pygame.event.peek((pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN, pygame.MOUSEWHEEL)):
            self._thumbnails.work()

    def on_wheel(self, across: int, down: int) -> None:
        self._scroll.by(down)


def _paint_card(
    canvas: Canvas, rect: FRect, card: Card, picture: FRect, thumbnail: pygame.Surface | None
) -> None:
    canvas.panel(rect, cut=0)
    canvas.fill(picture, BACKGROUND)
    if thumbnail:
        canvas.put(thumbnail, *picture.topleft)
    if isinstance(card.source, Path):
        pill(canvas, "Yours", picture.x + 42, picture.y + 18, INK, ALLY, 14, "person", ALLY)
    topics, x, room = card.topics, rect.x + 10, rect.width - 20
    lists = (capitalized(", ".join(topics[:count])) for count in range(len(topics), 0, -1))
    canvas.text(card.about.title.upper(), x, rect.bottom - 32, 16, TEXT, "display", room=room)
    canvas.text(canvas.fitting(lists, room), x, rect.bottom - 13, 14, DIM, room=room)
